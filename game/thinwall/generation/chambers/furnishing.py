"""Give each chamber its puzzle, and wall off what it guards."""

from collections.abc import Iterator
from itertools import product
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.chambers.design import Design, design
from thinwall.generation.chambers.layouts import PuzzleSite
from thinwall.generation.chambers.notes import Chambers
from thinwall.generation.recipes.puzzles import puzzle_named
from thinwall.geometry.grid import Box, Cell
from thinwall.geometry.region import Region
from thinwall.level.editing.edits import SetRoom, SetThing
from thinwall.level.editing.steps import Step
from thinwall.level.model.chamber import STRONGROOM, OuterLamp, outer_lamps_at
from thinwall.level.model.kinds import PLATE, THINGS, TREASURE
from thinwall.level.model.locks import CHAMBER_COLOURS, unused_lock
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing
from thinwall.system.resources import table

_LAMP = next(name for name, kind in THINGS.items() if kind.shines)
_EYE = next(name for name, kind in THINGS.items() if kind.catches)
_SANCTUM, _LAMP_ROOM = 2, 2  # cells from the stairs, or from the lamp, to the room's far wall


def make_chamber_puzzles(build: Build, rng: Random) -> Iterator[Step]:
    """Name each chamber and install its puzzle; if none fits, put a lever and note a shortfall."""
    themes = table("chambers")["themes"]
    theme = themes.get(build.recipe.theme, themes["caverns"])
    names = rng.sample(theme["names"], len(theme["names"]))
    for number, (id, puzzle) in enumerate(build.note(Chambers).puzzles.items()):
        lock = build.note(Chambers).planned_locks.get(id) or _wall_off_the_strongroom(build, id)
        outer_lamp = None if id in build.note(Chambers).planned_locks else _wall_off_lamp(build, id)
        room = build.rooms[id]
        name = room.name or (names[number] if number < len(names) else "")
        build.make(SetRoom(room, room.but(name=name)))
        site = _puzzle_site_in(build, room)._replace(outer_lamp=outer_lamp)
        if found := design(puzzle_named(puzzle), site, rng):
            _install(build, room, found, lock, theme["obstacle"], theme["hole"])
            yield build.step(f"Made a chamber that takes {found.pushes} pushes")
        else:
            build.place([Thing("lever", (site.floor - site.kept or site.floor).centre, lock)], room)
            build.shortfalls.append(f"No puzzle fitted in {name!r}, so a lever stands for it.")
    if build.note(Chambers).puzzles and (side := build.widths.least) > 1:
        build.shortfalls.append(f"A body of {side} by {side} cells cannot get across a chamber.")


def _wall_off_the_strongroom(build: Build, id: int) -> str:
    """Put a chamber's prize in plain sight behind a portcullis, and return the lock's name."""
    room = build.rooms[id]
    is_sanctum = build.targets.exit in room.ground
    prize = build.targets.exit if is_sanctum else (room.ground & build.claims.key_places).first
    ground = room.ground.within(Box.at(prize).grown(_SANCTUM if is_sanctum else 1))
    strongroom = build.add_room(
        ground, "rectangle", "lair" if is_sanctum else "room", giver=room, vault=STRONGROOM
    )
    edges = build.rooms[id].ground.edges_to(ground)
    way = build.open(*sorted(edges)[len(edges) // 2], "arch")
    lock = unused_lock(CHAMBER_COLOURS, build.openers)
    build.alter(way, lock=lock)
    if is_sanctum:
        _furnish_sanctum(build, strongroom, prize)
    elif not any(map(build.things_at, ground)):
        build.place([Thing(TREASURE.name, prize)], strongroom)
    return lock


def _furnish_sanctum(build: Build, room: Room, middle: Cell) -> None:
    """Stand four braziers round the middle of a square room, with a rug between them."""
    x, y = middle
    braziers = Region(product((x - 1, x + 1), (y - 1, y + 1)))
    build.lay("rug", room.ground.within(Box.at(middle).grown(1)) - braziers)
    build.place([Thing("brazier", cell) for cell in braziers], room)


def _wall_off_lamp(build: Build, id: int) -> OuterLamp | None:
    """Put the lamp that a chamber's site is drawn with, if any, behind a door of its own."""
    room = build.rooms[id]
    around = build.area(room.ground.box.grown(1)).beside(room.ground)
    lamp = next((at for at in around if any(it.traits.shines for it in build.things_at(at))), None)
    if not lamp:
        return None
    ground = room.ground.within(Box.at(lamp).grown(_LAMP_ROOM))
    build.add_room(ground, "rectangle", giver=room, vault="lamp room", name="Lamp Room")
    edges = sorted(build.rooms[id].ground.edges_to(ground))
    door = edges[len(edges) // 2]
    build.open(*door, "door")
    return next(outer_lamps_at(build, door.a, [lamp]))


def _puzzle_site_in(build: Build, room: Room) -> PuzzleSite:
    area = build.area(room.ground.box.grown(2))
    floor = area & room.ground
    others = (area & build.floor) - floor
    ways = [way.cell for way in build.graph.ways_from(room.id)]
    needed = [
        *ways,
        *(cell for cell in floor if build.things_at(cell)),
        *floor & build.claims.stairs,
    ]
    solids = area.among(cell for cell in area - build.floor if build.things_at(cell))
    niches = area.beside(floor) - floor - area.near(others | area & build.open_terrain) - solids
    kept = area.among(needed) | floor.beside(others)
    return PuzzleSite(floor, needed, kept, niches.within(build.box.grown(-1)))


def _install(build: Build, room: Room, found: Design, lock: str, obstacle: str, hole: str) -> None:
    """Put a design into its room. Obstacles by the walls are rock, and others are `obstacle`."""
    chamber, obstacles = found.layout
    fitted = [Thing(_LAMP, cell) for cell in found.lamp_and_eye[:1] if not chamber.outer_lamps]
    fitted += [Thing(_EYE, cell, lock) for cell in found.lamp_and_eye[1:]]
    holes, fittings = Region(chamber.holes), Region(thing.at for thing in fitted)
    build.transfer(holes | obstacles, room, None)
    build.lay(hole, holes)
    things = [Thing(obstacle, cell) for cell in (obstacles & room.ground.inner()) - fittings]
    things += [Thing(PLATE.name, cell, lock) for cell in found.plates]
    for thing in (*things, *fitted, *chamber.pieces):
        build.make(SetThing(build.next_thing_id, None, thing))
    build.claims.used |= room.ground | fittings
    build.claims.closed |= room.ground
