"""Lakes, rivers, chasms and lava. They eat rock and the edges of rooms, and cross their walls.

A room that one cuts in two gets a bridge or a ford. One that would lose too much is spared.
"""

from collections.abc import Iterator
from random import Random

from thinwall.generation.digging.growing import reach_of, shaped
from thinwall.generation.draft import Draft
from thinwall.generation.shapes.cave import cave
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room

_SMALLEST_BODY, _SMALLEST_BANK = 6, 5  # cells
_TRIES = 3
_WATER = "water"


def pour_waters(draft: Draft, rng: Random) -> Iterator[Step]:
    recipe = draft.recipe
    for rate, terrain, outline, name in (
        (recipe.rivers, "water", _river, "river"),
        (recipe.chasms, "chasm", _rift, "chasm"),
        (recipe.lava, "lava", _pool, "lava pool"),
        (recipe.lakes, "water", _pool, "lake"),
    ):
        wanted, made = draft.how_many(rate, rng), 0
        rooms = draft.grown_rooms() if wanted else []
        for room in rng.sample(rooms, min(len(rooms), _TRIES * wanted)):
            if made < wanted and _pour(
                draft, terrain, *outline(draft, draft.rooms[room.id], rng), rng
            ):
                made += 1
                yield draft.step(f"Opened a {name}")
        draft.note(made, wanted, f"{name}s")


def _pool(draft: Draft, room: Room, rng: Random) -> tuple[Region, Region]:
    """An area, and a pool in it on the room's edge; if it can, where that meets another room."""
    size = max(12, min(240, int(draft.targets.pick_size(rng) * rng.uniform(0.5, 1.1))))
    origin = (room.ground.fringe(draft.floor) or room.ground - room.ground.inner()).pick(rng)
    area = draft.area(Box.at(origin).grown(reach_of(size) + 2))
    free = area.inner().inner()
    return area, shaped(draft, area, free, origin, cave, size, rng)


def _river(draft: Draft, room: Room, rng: Random) -> tuple[Region, Region]:
    length = min(60, 3 * draft.targets.span + rng.randint(4, 14))
    return _ribbon(draft, room.centre, [2] * length, rng)


def _rift(draft: Draft, room: Room, rng: Random) -> tuple[Region, Region]:
    length, widest = min(40, 2 * draft.targets.span + rng.randint(0, 6)), rng.randint(3, 4)
    widths = [min(widest, 1 + min(along, length - 1 - along) // 2) for along in range(length)]
    return _ribbon(draft, room.centre, widths, rng)


def _ribbon(draft: Draft, middle: Cell, widths: list[int], rng: Random) -> tuple[Region, Region]:
    """A wavy band through `middle`, across the map or down it."""
    across, half = rng.random() < 0.5, len(widths) // 2
    slope, aside, sides = rng.uniform(-0.6, 0.6), 0.0, []
    for _ in widths:
        slope = min(max(slope + rng.uniform(-0.4, 0.4), -1), 1)
        sides.append(round(aside := aside + slope))
    cells = []
    for along, (width, before, side) in enumerate(
        zip(widths, [0, *sides], sides, strict=False), -half
    ):
        first = min(before, side) - sides[half] - width // 2
        for step in range(first, first + width + abs(side - before)):
            dx, dy = (along, step) if across else (step, along)
            if draft.box.holds(cell := (middle[0] + dx, middle[1] + dy)):
                cells.append(cell)
    band = Region(cells) | Region([middle])
    area = draft.area(band.box.grown(2))
    return area, area & band


def _pour(draft: Draft, terrain: str, area: Region, wanted: Region, rng: Random) -> bool:
    in_the_way = area.near(area & draft.used, 3) | area & draft.reserved
    wanted = (wanted - in_the_way).within(draft.box.grown(-1))
    wanted = max(wanted.pieces(), key=len, default=wanted)
    crossings: list[Cell] = []
    losses = []
    for room in (draft.rooms[id] for id in sorted(draft.owners(wanted & draft.floor))):
        lost, crossing = _loss(draft, room, wanted, rng)
        wanted = wanted - room.ground | area & lost
        losses.append((room, lost))
        crossings += crossing
    if len(wanted) < _SMALLEST_BODY or not any(lost for _, lost in losses):
        return False
    for room, lost in losses:
        if lost:
            draft.transfer(lost, room, None)
            wanted |= lost
    draft.lay(terrain, wanted)
    ford = terrain == _WATER and rng.random() < 0.3
    draft.lay("shallows" if ford else "bridge", Region(crossings))
    if terrain == _WATER:
        shore = ((area & draft.floor) - draft.used - draft.reserved).near(area & wanted, 2)
        draft.lay("shallows", shore.near(shore.beside(area & wanted).thinned(rng, 2), 2))
    return True


def _loss(draft: Draft, room: Room, wanted: Region, rng: Random) -> tuple[Region, list[Cell]]:
    """The cells that a room gives up, and those that it keeps so as to stay in one piece."""
    whole = draft.area(room.ground.box) & room.ground
    lost = whole & wanted
    main, *others = sorted((whole - lost).pieces(), key=len, reverse=True) or [Region()]
    banks = [bank for bank in others if len(bank) >= _SMALLEST_BANK or bank & draft.used]
    lost = whole - main
    for bank in banks:
        lost -= bank
    if len(main) < 8 or 2 * len(lost) > len(whole) or len(banks) > 2:
        return Region(), []
    crossing = Region()
    for bank in banks:
        crossing |= lost.among(whole.path(main, bank, len(whole), rng))
    return lost - crossing, list(crossing)
