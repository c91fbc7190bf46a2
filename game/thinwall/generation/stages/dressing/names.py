"""Number the rooms in the order of walking, hallways last, and name and describe each."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from thinwall.generation.build import Build
from thinwall.generation.notes import RoomNames, UsersRooms
from thinwall.generation.recipes.vault import shipped_vaults
from thinwall.geometry.grid import DIRECTIONS, towards
from thinwall.level.editing.edits import Renumber
from thinwall.level.editing.steps import Step
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.room import ROCK
from thinwall.level.model.things import Thing
from thinwall.level.rules.moves import can_take, locked
from thinwall.level.words.listing import plain_among
from thinwall.level.words.naming import Namer
from thinwall.level.words.writer import RoomContents, Writer


def choose_room_names(build: Build, rng: Random) -> Iterator[Step]:
    """Choose what each grown room was built for, so that it can be furnished to suit."""
    namer = Namer(rng, build.targets.place, build.targets.share)
    namer.reserve(room.name for room in build.rooms.values())
    rooms = [room for room in build.grown_rooms() if not room.name]
    build.note(RoomNames).update((room.id, namer.name(room)) for room in rooms)
    yield from ()


def number_name_and_describe_rooms(build: Build, rng: Random) -> Iterator[Step]:
    """Renumber the rooms in walking order, hallways last, word each, and title the level."""
    writer = Writer(build.recipe.theme, rng, Namer(rng, build.targets.place, build.targets.share))
    terrain = _terrain_in_or_beside_rooms(build)
    things = _things_by_room(build)
    hallways = {id for id, room in build.rooms.items() if room.hallway}
    plain = plain_among(hallways, list(things), build.graph)  # a key gives those no number
    walked = (build.rooms[id] for id in _order_of_walking(build, things))
    before = sorted(walked, key=lambda room: (room.id in plain, room.hallway))
    ids = {room.id: number for number, room in enumerate(before, 1)}
    chosen = build.note(RoomNames)
    writer.namer.reserve([*(room.name for room in before), *(name for name, _ in chosen.values())])
    described = build.note(UsersRooms).described
    after = []
    for room in before:
        shipped = shipped_vaults().get(room.vault) if room.vault else None
        is_ours = shipped and shipped.description == room.description and room.id not in described
        contents = RoomContents(terrain[room.id], things[room.id])
        if is_ours:
            wording = writer.wording_for_vault(room, contents)
        else:
            wording = writer.wording_for(room, contents, chosen.get(room.id))
        after.append(room.worded(wording, id=ids[room.id], host=room.host and ids[room.host]))
    laid = [name for name, ground in build.terrain.items() if ground]
    build.title = build.recipe.title or writer.title(laid)
    build.make(Renumber(tuple(before), tuple(after)))
    yield from ()


def _terrain_in_or_beside_rooms(build: Build) -> dict[int, list[str]]:
    found: dict[int, list[str]] = defaultdict(list)
    for name, kind in TERRAIN.items():
        if ground := build.terrain.get(name):
            for id in build.owners(ground.fringe(build.floor) if kind.open else ground):
                found[id].append(name)
    return found


def _things_by_room(build: Build) -> dict[int, list[Thing]]:
    """Return each room's things. A solid thing counts for a room beside it."""
    found: dict[int, list[Thing]] = defaultdict(list)
    for thing in build.things.values():
        sides = (build.owner(towards(thing.at, way)) for way in DIRECTIONS)
        found[build.owner(thing.at) or next(filter(None, sides), ROCK)].append(thing)
    return found


def _order_of_walking(build: Build, contents: dict[int, list[Thing]]) -> list[int]:
    """Return the rooms' ids, depth first from the start."""
    # A locked way waits for its key, and a secret shortcut until there is no other way.
    graph = build.graph
    order: dict[int, None] = {}
    stack = [build.owner(build.targets.start)]
    held: set[str | None] = set()
    still_locked = locked(held)
    waiting: dict[str | None, list[int]] = defaultdict(list)
    unlocked: list[int] = []
    hidden: list[int] = []
    while stack or unlocked or hidden:
        if (id := (stack or unlocked or hidden).pop()) in order:
            continue
        order[id] = None
        for thing in contents[id]:
            if thing.opens:
                held.add(thing.opens)
                unlocked += waiting.pop(thing.opens, ())
        onward = []
        for way in graph.ways_from(id):
            if way.onward in order or not can_take(graph, way, shut=()):
                continue
            passage = graph.passages[way.id]
            if passage.lock and passage in still_locked:
                waiting[passage.lock].append(way.onward)
            elif passage.lock:
                unlocked.append(way.onward)
            elif not passage.traits.secret or build.rooms[way.onward].secret:
                onward.append(way.onward)
            else:
                hidden.append(way.onward)
        stack += sorted(onward, key=lambda room: -len(graph.ways_from(room)))  # dead ends first
    return list(order)
