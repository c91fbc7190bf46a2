"""Laying out a chamber's floor, water and pieces at random. Its goal is chosen afterwards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from thinwall.generation.recipes.puzzles import Puzzle
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.model.chamber import Chamber, OuterLamp
from thinwall.level.model.kinds import THINGS
from thinwall.level.model.things import Thing

_PLACINGS = 4  # tries at the pieces, for each floor
_PIECES = [kind for kind in THINGS.values() if kind.pushed]


class PuzzleSite(NamedTuple):
    floor: Region
    needed: Sequence[Cell]
    """Its doorways, stairs and keys. The first is the way in."""
    kept: Region
    """The `needed` cells, and all others that must stay bare floor."""
    niches: Region
    """The rock round it where a lamp or an eye could be set."""
    outer_lamp: OuterLamp | None = None


class PuzzleLayout(NamedTuple):
    chamber: Chamber
    obstacles: Region


def random_layout(puzzle: Puzzle, site: PuzzleSite, rng: Random) -> PuzzleLayout | None:
    """Return a random layout of holes, obstacles and blocks, or None if the blocks do not fit."""
    whole, kept = site.floor, site.kept
    holes, near_bank = _channel(whole, kept, rng) if puzzle.fills else (whole - whole, whole)
    floor = whole - holes
    if holes:  # space for one piece to be pushed in, and the next to be pushed across
        x, y = holes.pick(rng)
        across, down = (1, 0) if holes.box.width == 1 else (0, 1)
        kept |= floor.among((x + n * across, y + n * down) for n in range(-2, 3))
    for _ in range(int(len(whole) * puzzle.clutter + rng.random()) if floor - kept else 0):
        fewer = floor - whole.among([(floor - kept).pick(rng)])
        floor = fewer if fewer.in_one_piece and fewer - kept else floor
    outer = (site.outer_lamp,) if site.outer_lamp else ()
    chamber = Chamber(0, frozenset(floor), frozenset(holes), (), tuple(site.needed), outer)
    count = puzzle.plates + puzzle.fills + puzzle.mirrors
    places = near_bank & whole.inner() - site.kept
    bare = PuzzleLayout(chamber, whole - floor - holes)
    block = next(it.name for it in _PIECES if it.rolls == puzzle.rolls and not it.slant)
    tries = (_with_pieces(bare, floor, [block] * count, places, rng) for _ in range(_PLACINGS))
    return next(filter(None, tries), None)


def _with_pieces(
    layout: PuzzleLayout, free: Region, kinds: list[str], places: Region, rng: Random
) -> PuzzleLayout | None:
    """Add these pieces at random `places`. Return None if they do not fit, or cut off floor."""
    pieces = []
    for kind in kinds:
        if not places & free:
            return None
        pieces.append(Thing(kind, (places & free).pick(rng)))
        free -= free.among([pieces[-1].at])
    if not free.in_one_piece:
        return None
    return layout._replace(chamber=replace(layout.chamber, things=tuple(pieces)))


def variants(layout: PuzzleLayout, puzzle: Puzzle, rng: Random) -> Iterator[PuzzleLayout]:
    """Yield the layout with each choice of which pieces are mirrors, and of how they slant."""
    pieces = layout.chamber.pieces
    mirrors = [it.name for it in _PIECES if it.rolls == puzzle.rolls and it.slant]
    slants = product(mirrors, repeat=puzzle.mirrors)
    choices = list(product(combinations(pieces, puzzle.mirrors), slants))
    for chosen, kinds in rng.sample(choices, len(choices)):
        kind_of = dict(zip(chosen, kinds, strict=True))
        things = tuple(Thing(kind_of.get(it, it.kind), it.at) for it in pieces)
        yield layout._replace(chamber=replace(layout.chamber, things=things))


def _channel(site: Region, kept: Region, rng: Random) -> tuple[Region, Region]:
    """Return a random line of holes from one wall almost to the other, and its wider bank.

    The player can go round by the wall. A piece that is pushed against that wall stays there.
    """
    left, top, right, bottom = site.box
    short, low = rng.getrandbits(1), rng.getrandbits(1)
    if rng.getrandbits(1):
        x = left + 2 if low else right - 3
        line = Box(x, top + short, x + 1, bottom - 1 + short)
        bank = Box(x + 1, top, right, bottom) if low else Box(left, top, x, bottom)
    else:
        y = top + 2 if low else bottom - 3
        line = Box(left + short, y, right - 1 + short, y + 1)
        bank = Box(left, y + 1, right, bottom) if low else Box(left, top, right, y)
    return site.within(line) - kept, site.within(bank)
