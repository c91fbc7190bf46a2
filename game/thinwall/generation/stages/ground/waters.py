"""Lakes, rivers, chasms and lava. They eat rock and the edges of rooms, and cross their walls.

A room that one cuts in two gets a bridge or a ford. One that would lose too much is spared.
"""

from collections.abc import Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.digging.growing import grow_shape, reach_of
from thinwall.generation.shapes.cave import cave
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Step
from thinwall.level.model.room import Room

_SMALLEST_BODY, _SMALLEST_BANK = 6, 5  # cells
_TRIES = 3


def pour_open_terrain(build: Build, rng: Random) -> Iterator[Step]:
    """Pour the recipe's rivers, chasms, lava pools and lakes, noting it if far too few fit."""
    recipe = build.recipe
    for rate, terrain, outline, name in (
        (recipe.rivers, "water", _river_area_and_cells, "river"),
        (recipe.chasms, "chasm", _chasm_area_and_cells, "chasm"),
        (recipe.lava, "lava", _pool, "lava pool"),
        (recipe.lakes, "water", _pool, "lake"),
    ):
        wanted = build.how_many(rate, rng)
        made = 0
        rooms = build.grown_rooms() if wanted else []
        for room in rng.sample(rooms, min(len(rooms), _TRIES * wanted)):
            if made < wanted and pour(
                build, terrain, *outline(build, build.rooms[room.id], rng), rng
            ):
                made += 1
                yield build.step(f"Opened a {name}")
        build.report_count(made, wanted, f"{name}s")


def _pool(build: Build, room: Room, rng: Random) -> tuple[Region, Region]:
    """Return an area, and a pool in it on the room's edge, by another room if it touches one."""
    size = max(12, min(240, int(build.targets.pick_size(rng) * rng.uniform(0.5, 1.1))))
    origin = (room.ground.fringe(build.floor) or room.ground - room.ground.inner()).pick(rng)
    area = build.area(Box.at(origin).grown(reach_of(size) + 2))
    free = area.inner().inner()
    return area, grow_shape(build, area, free, origin, cave, size, rng)


def _river_area_and_cells(build: Build, room: Room, rng: Random) -> tuple[Region, Region]:
    length = min(60, 3 * build.targets.span + rng.randint(4, 14))
    return _ribbon(build, room.centre, [2] * length, rng)


def _chasm_area_and_cells(build: Build, room: Room, rng: Random) -> tuple[Region, Region]:
    length = min(40, 2 * build.targets.span + rng.randint(0, 6))
    widest = rng.randint(3, 4)
    widths = [min(widest, 1 + min(along, length - 1 - along) // 2) for along in range(length)]
    return _ribbon(build, room.centre, widths, rng)


def _ribbon(build: Build, middle: Cell, widths: list[int], rng: Random) -> tuple[Region, Region]:
    """Return an area, and a wavy band in it through `middle`, across the map or down it."""
    across = rng.random() < 0.5
    half = len(widths) // 2
    slope = rng.uniform(-0.6, 0.6)
    aside = 0.0
    sides = []
    for _ in widths:
        slope = min(max(slope + rng.uniform(-0.4, 0.4), -1), 1)
        aside += slope
        sides.append(round(aside))
    cells = []
    for along, (width, before, side) in enumerate(
        zip(widths, [0, *sides], sides, strict=False), -half
    ):
        first = min(before, side) - sides[half] - width // 2
        for step in range(first, first + width + abs(side - before)):
            dx, dy = (along, step) if across else (step, along)
            if build.box.holds(cell := (middle[0] + dx, middle[1] + dy)):
                cells.append(cell)
    band = Region(cells) | Region([middle])
    area = build.area(band.box.grown(2))
    return area, area & band


def pour(build: Build, terrain: str, area: Region, wanted: Region, rng: Random) -> bool:
    """Lay open terrain on what it can of `wanted`, with crossings and shores. Tell if it did."""
    in_the_way = area.near(area & build.claims.used, 3) | area & build.claims.reserved
    wanted = (wanted - in_the_way).within(build.box.grown(-1))
    wanted = max(wanted.pieces(), key=len, default=wanted)
    crossings: list[Cell] = []
    losses = []
    for room in (build.rooms[id] for id in sorted(build.owners(wanted & build.floor))):
        lost, crossing = _loss(build, room, wanted, rng)
        wanted = wanted - room.ground | area & lost
        losses.append((room, lost))
        crossings += crossing
    if len(wanted) < _SMALLEST_BODY or not any(lost for _, lost in losses):
        return False
    if any(lost & build.claims.reserved for _, lost in losses):
        return False
    for room, lost in losses:
        if lost:
            build.transfer(lost, room, None)
            wanted |= lost
    build.lay(terrain, wanted)
    ford = terrain == "water" and rng.random() < 0.3
    build.lay("shallows" if ford else "bridge", Region(crossings))
    if terrain == "water":
        shore = ((area & build.floor) - build.claims.used - build.claims.reserved).near(
            area & wanted, 2
        )
        build.lay("shallows", shore.near(shore.beside(area & wanted).thinned(rng, 2), 2))
    return True


def _loss(build: Build, room: Room, wanted: Region, rng: Random) -> tuple[Region, list[Cell]]:
    """Return the cells that a room gives up to `wanted`, and those it keeps as a crossing."""
    whole = build.area(room.ground.box) & room.ground
    lost = whole & wanted
    main, *others = sorted((whole - lost).pieces(), key=len, reverse=True) or [Region()]
    banks = [bank for bank in others if len(bank) >= _SMALLEST_BANK or bank & build.claims.used]
    lost = whole - main
    for bank in banks:
        lost -= bank
    if len(main) < 8 or 2 * len(lost) > len(whole) or len(banks) > 2:
        return Region(), []
    if (width := build.widths.least) > 1:
        roomy = [max(map(len, it.fitting(width).pieces()), default=0) for it in (main, whole)]
        if 3 * roomy[0] <= roomy[1] or not all(bank.fitting(width) for bank in banks):
            return Region(), []
    crossing = Region()
    for bank in banks:
        crossing |= lost.among(whole.path(main, bank, len(whole), rng))
    return lost - crossing, list(crossing)
