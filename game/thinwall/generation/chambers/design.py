"""Making a puzzle: lay out a room at random, try every push, and choose the goal last.

One search finds the fewest pushes to every place where plates, a lamp and an eye could go. So a
layout that makes a poor puzzle for one goal often makes a good one for another.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from thinwall.generation.chambers.layouts import PuzzleLayout, PuzzleSite, random_layout, variants
from thinwall.generation.recipes.puzzles import Puzzle
from thinwall.geometry.grid import Cell
from thinwall.geometry.region import Region
from thinwall.level.proof.pushes import PushState, search
from thinwall.level.rules.pushing import Arrangement, Board, shifted

_TRIES = 1500
_FILLED_BY = 3  # pushes, within which a piece must be able to fill a hole
_STATES = 250  # for each layout and piece. A roomier one is slow, and seldom a better puzzle.
_PATIENCE = 1.5  # times as many states, for ruling out the straight solutions that are left


class Goal(NamedTuple):
    plates: int
    ends: int
    """The mask of the beam's two ends. One is to have the lamp, and the other the eye."""


class Design(NamedTuple):
    layout: PuzzleLayout
    plates: Sequence[Cell]
    lamp_and_eye: tuple[Cell, ...]
    pushes: int


def design(puzzle: Puzzle, site: PuzzleSite, rng: Random) -> Design | None:
    """Try random layouts on `site` until one makes a good `puzzle`. Return None if none does."""
    for _ in range(_TRIES):
        layout = random_layout(puzzle, site, rng)
        if layout and (states := _reachable_states(puzzle, Board(layout.chamber))):
            for variant in variants(layout, puzzle, rng):
                if found := _GoalChooser(puzzle, variant, site).best(states):
                    return found
    return None


class _State(NamedTuple):
    node: PushState
    is_too_easy: bool
    """Whether it needs no filling, or only straight pushes, though the puzzle asks for more."""
    is_of_use: bool
    """Whether it could be the solved state."""
    goes_on: bool


def _reachable_states(puzzle: Puzzle, board: Board) -> list[_State]:
    """Return the states that pushes lead to, whichever are mirrors; none if none is of use."""
    least, most = puzzle.pushes
    budget = _STATES * len(board.first)
    dead = _dead_corners_mask(board)
    states: list[_State] = []
    has_filled = not puzzle.fills
    firsts = list(map(board.cell, board.first))
    away = [
        {board.bit(cell): abs(cell[0] - x) + abs(cell[1] - y) for cell in board.ground}
        for x, y in firsts
    ]
    for node in search(
        board, board.first, board.needed & -board.needed, lambda _: states[-1].goes_on
    ):
        pieces = node.pieces
        sunk = sum(bit < 0 for bit in pieces)
        is_alive = sunk <= puzzle.fills and not any(bit > 0 and bit & dead for bit in pieces)
        moved = sum(steps[abs(bit)] for steps, bit in zip(away, pieces, strict=True))
        is_straight = puzzle.winding and moved == node.pushes
        in_time = len(states) < budget and node.pushes <= most
        # Any short or straight solution would spoil a goal, even one that wastes a piece.
        goes_on = is_straight or node.pushes < least - 1 or (is_alive and in_time)
        is_of_use = in_time and is_alive and node.pushes >= least and sunk == puzzle.fills
        is_of_use = is_of_use and not board.needed & ~node.reach
        states.append(_State(node, is_straight or sunk < puzzle.fills, is_of_use, goes_on))
        has_filled = has_filled or sunk > 0
        if (node.pushes > _FILLED_BY and not has_filled) or len(states) > _PATIENCE * budget:
            return []
    return states if any(it.is_of_use and not it.is_too_easy for it in states) else []


def _dead_corners_mask(board: Board) -> int:
    """Return a mask of the cells from which a piece could never be pushed in any direction."""
    ground = board.floor | board.holes
    movable = 0
    for step in board.steps:
        movable |= shifted(ground, step) & shifted(ground, -step)
    return ground & ~movable


class _GoalChooser:
    def __init__(self, puzzle: Puzzle, layout: PuzzleLayout, site: PuzzleSite) -> None:
        self._puzzle, self._layout = puzzle, layout
        self._board = board = Board(layout.chamber)
        self._for_plates = board.floor & ~board.mask(site.kept) & ~sum(board.first)
        sockets = (layout.obstacles | site.niches).beside(Region(layout.chamber.floor))
        self._for_eyes = board.mask(sockets)
        self._for_lamps = board.mask(sockets.beside_just_one(site.floor - layout.obstacles))
        if site.outer_lamp:  # its beam comes from the cell outside the doorway
            self._for_lamps = board.bit(site.outer_lamp.cells[-1])
            self._for_eyes |= self._for_lamps

    def best(self, states: list[_State]) -> Design | None:
        """Return the design whose goal takes the most pushes, or None if no goal is good."""
        board = self._board
        firsts: dict[Goal, _State] = {}
        spoilt: set[Goal] = set()
        for state in states:
            for goal in self._goals_met(state.node.pieces):
                firsts.setdefault(goal, state)
                if state.is_too_easy:
                    spoilt.add(goal)
        good = [
            (state.node.pushes, goal)
            for goal, state in firsts.items()
            if state.is_of_use and goal not in spoilt and self._uses_all(goal, state.node.pieces)
        ]
        if not good:
            return None
        pushes, (plates, ends) = max(good)
        lamp = ends & self._for_lamps & -(ends & self._for_lamps)
        return Design(
            self._layout,
            sorted(cell for cell in board.ground if board.bit(cell) & plates),
            (board.cell(lamp), board.cell(ends ^ lamp)) if ends else (),
            pushes,
        )

    def _goals_met(self, pieces: Arrangement) -> list[Goal]:
        """Return each choice of plates and beam ends that the pieces satisfy as they stand."""
        standing = [bit for bit in pieces if bit > 0 and bit & self._for_plates]
        if len(standing) < self._puzzle.plates:
            return []
        beams = [ends for ends, _ in self._beams(pieces)] if self._puzzle.mirrors else [0]
        plates = map(sum, combinations(standing, self._puzzle.plates))
        return [Goal(*both) for both in product(plates, beams)]

    def _beams(self, pieces: Arrangement) -> Iterator[tuple[int, list[int]]]:
        """Yield the ends and cells of each possible beam from a lamp by a mirror to an eye."""
        board = self._board
        for mirror, slant in zip(pieces, board.slants, strict=True):
            if slant and mirror > 0:
                for step in (1, -1):
                    one = board.beam(pieces, mirror, -step)
                    if one[-1] & self._for_eyes:
                        other = board.beam(pieces, mirror, board.turned(step, slant))
                        ends = one[-1] ^ other[-1]
                        if other[-1] & self._for_eyes and ends & self._for_lamps:
                            yield ends, one + other

    def _uses_all(self, goal: Goal, pieces: Arrangement) -> bool:
        """Tell whether every piece has moved, and is on a plate, in a hole or in the beam."""
        board = self._board
        lit = {bit for ends, cells in self._beams(pieces) if ends == goal.ends for bit in cells}
        return all(
            now != first and (now in lit if slant else now < 0 or now & goal.plates)
            for first, now, slant in zip(board.first, pieces, board.slants, strict=True)
        )
