"""Solving a chamber by search, and rule 16."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from thinwall.geometry.grid import Cell
from thinwall.level.model.chamber import Chamber
from thinwall.level.model.layout import FinishedLayout
from thinwall.level.proof.problem import Problem, UnsolvableChamber
from thinwall.level.rules.pushing import Arrangement, Board, Push, board_of, shifted

MOST_STATES, MOST_PIECES, MOST_CELLS = 60_000, 12, 1024


class PushState(NamedTuple):
    pieces: Arrangement
    reach: int
    """The mask of the cells that the player can walk to."""
    pushes: int = 0
    last: Push | None = None
    before: "PushState | None" = None


class TooHard(Exception):
    """The search has met more states than it may."""


def search(
    board: Board,
    pieces: Arrangement,
    player: int,
    go_on: Callable[[PushState], object],
    same_as: Callable[[Arrangement], Hashable] = tuple,
) -> Iterator[PushState]:
    """Yield each state that pushes lead to, fewest first, going on from those `go_on` accepts."""
    queue = deque([PushState(pieces, board.reach(pieces, player))])
    met = {same_as(pieces): queue[0].reach}
    while queue:
        node = queue.popleft()
        yield node
        if go_on(node):
            for push in board.pushes(node.pieces, node.reach):
                name = same_as(push.after)
                reached = met.get(name, 0)
                if not reached & push.piece:
                    reach = board.reach(push.after, push.piece)
                    met[name] = reached | reach
                    queue.append(PushState(push.after, reach, node.pushes + 1, push, node))


def solution(chamber: Chamber, pieces: Arrangement, player: Cell) -> tuple[Push, ...] | None:
    """Return the fewest pushes that solve a chamber and leave its doorways free, or None."""
    board = board_of(chamber)
    with suppress(TooHard):
        return _cached_solution(chamber, pieces, board.reach(pieces, board.bit(player)))
    return None


@lru_cache(maxsize=64)
def _cached_solution(
    chamber: Chamber, pieces: Arrangement, reach: int, may_block: bool = False
) -> tuple[Push, ...] | None:
    """Return the fewest pushes, or None, or raise `TooHard`. `may_block` allows barred doorways."""
    board = board_of(chamber)
    alive = _mask_of_cells_pushable_to_plates(board)

    def same_as(pieces: Arrangement) -> Hashable:
        return frozenset(zip(pieces, board.slants, board.rollers, strict=True))

    def go_on(node: PushState) -> bool:
        return sum(bit > 0 and bit & alive > 0 for bit in node.pieces) >= board.plates.bit_count()

    for number, node in enumerate(search(board, pieces, reach, go_on, same_as)):
        if (may_block or not board.needed & ~node.reach) and board.is_solved(node.pieces):
            return _pushes_to(node)
        if number > MOST_STATES:
            raise TooHard
    return None


def _pushes_to(node: PushState) -> tuple[Push, ...]:
    pushes = []
    while node.last and node.before:
        pushes.append(node.last)
        node = node.before
    return tuple(reversed(pushes))


def states_before(chamber: Chamber, pieces: Arrangement) -> list[tuple[Cell, Arrangement]]:
    """Return where the player and the pieces stand before each of the fewest pushes to `pieces`."""
    board = board_of(chamber)
    nodes = search(board, board.first, board.bit(chamber.needed[0]), lambda _: True)
    found = next((it for it in islice(nodes, MOST_STATES) if it.pieces == pieces), None)
    pushes = _pushes_to(found) if found else ()
    earlier = board.first, *(push.after for push in pushes)
    return [(board.cell(push.behind), it) for push, it in zip(pushes, earlier, strict=False)]


def _mask_of_cells_pushable_to_plates(board: Board) -> int:
    ground = board.floor | board.holes
    alive = board.plates
    before = 0
    while alive != before:
        before = alive
        for step in board.steps:
            alive |= shifted(alive, step) & ground & shifted(ground, -step)
    return alive


def check_chambers_can_be_solved(level: FinishedLayout) -> Iterator[Problem]:
    for chamber in level.chambers.values():
        if fault := _fault_of(chamber):
            cells = [thing.at for thing in (*chamber.pieces, *chamber.goals)]
            words = f"the chamber in room {chamber.room} {fault}."
            yield UnsolvableChamber.of(16, words, cells, room=chamber.room)


def _fault_of(chamber: Chamber) -> str:
    """Return what is wrong with a chamber, as the end of a sentence, or "" if nothing is."""
    if len(chamber.pieces) > MOST_PIECES or chamber.box.width * chamber.box.height > MOST_CELLS:
        return f"is over the limit of {MOST_PIECES} pieces, or of {MOST_CELLS} cells"
    if len({goal.opens for goal in chamber.goals}) > 1:
        return "opens more than one lock"
    board = board_of(chamber)
    entry = next(iter(chamber.needed), None)
    if len(set(board.first)) < len(board.first):
        return "has two pieces on one cell"
    if entry is None or board.needed & ~(reach := board.reach(board.first, board.bit(entry))):
        return "has a piece in the way of a doorway, the stairs or a key"
    try:
        if _cached_solution(chamber, board.first, reach) is not None:
            return ""
        if _cached_solution(chamber, board.first, reach, may_block=True) is None:
            return "cannot be solved"
        return "has, once it is solved, a piece in the way of a doorway, the stairs or a key"
    except TooHard:
        return "has too many ways to push its pieces to be proven"
