"""Levels from drawings, and checks that share no code with the package."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from math import ceil, floor
from pathlib import Path
from textwrap import dedent

from thinwall import Passage, Room, Thing
from thinwall.common.frozen import FrozenMap
from thinwall.geometry.region import Region
from thinwall.level.editing.editable_map import EditableMap
from thinwall.level.editing.edits import SetEnds, SetRoom, Transfer
from thinwall.level.model.things import treasure_in
from thinwall.level.proof.solve import lock_places, walk_to_solve_chamber
from thinwall.level.rules.routes import route

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests/fixtures"
STYLES = ("caverns", "gauntlet", "halls", "islands", "packed", "warren")
KINDS = {"'": "arch", "D": "door", "S": "secret"}
OPEN = {"~": "water", ":": "chasm", "%": "lava"}


def level_of(
    cells,
    passages=(),
    things=(),
    start=None,
    exit=None,
    hallways="",
    secrets="",
    hosts=None,
    side=8,
):
    """Make a level from {cell: letter}. Room a has id 1, b has 2, and so on."""

    def id_of(letter):
        return ord(letter) - ord("a") + 1

    width, height = (max(side, 1 + max(cell[axis] for cell in cells)) for axis in (0, 1))
    roles = dict.fromkeys(hallways, "hallway") | dict.fromkeys(secrets, "secret")
    editable = EditableMap(width, height)
    for letter in sorted(set(cells.values())):
        host = id_of(hosts[letter]) if letter in (hosts or ()) else None
        editable.apply(
            SetRoom(None, Room(id_of(letter), "cave", roles.get(letter, "room"), host=host))
        )
        ground = Region(cell for cell in cells if cells[cell] == letter)
        editable.apply(Transfer(ground, 0, id_of(letter)))
    plain = sorted(cell for cell, letter in cells.items() if letter not in roles)
    editable.apply(SetEnds(None, (start or plain[0], exit or plain[-1])))
    level = editable.level(seed="drawn", style="caverns", theme="caverns", generator=1)
    return replace(level, passages=tuple(passages), things=(*treasure_in(level.rooms), *things))


def drawn(drawing, gates=(), things=(), **details):
    """Make a level from a drawing.

    On a cell, a letter is a room and the glyph of open terrain is that. On an edge, ' D S are
    passages, a digit is a door with that lock, P an arch with the lock "p", and an arrow a drop.
    """
    cells, terrain, passages = {}, {}, [Passage(a, b, "gate") for a, b in gates]
    for row, line in enumerate(dedent(drawing).strip("\n").splitlines()):
        for column, mark in enumerate(line):
            ends = ((column - 1) // 2, (row - 1) // 2), (column // 2, row // 2)
            if row % 2 and column % 2:
                if mark.islower() or mark in OPEN:
                    (cells if mark.islower() else terrain)[ends[1]] = OPEN.get(mark, mark)
            elif mark in KINDS:
                passages.append(Passage(*ends, KINDS[mark]))
            elif mark.isdigit() or mark == "P":
                passages.append(Passage(*ends, "arch" if mark == "P" else "door", mark.lower()))
            elif mark in "<>^v":
                passages.append(Passage(*ends[:: 1 if mark in ">v" else -1], "arch", one_way=True))
    terrain |= details.pop("terrain", {})
    level = level_of(cells, passages, things, **details)
    kinds = {
        name: Region(cell for cell in terrain if terrain[cell] == name) for name in terrain.values()
    }
    return replace(level, terrain=FrozenMap(kinds))


def key(lock, x, y, kind="key"):
    return Thing(kind, (x, y), lock)


def beside(cell):
    x, y = cell
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


def explore(start, may_step, gates=()):
    """Return the cells that can be reached, and the edges that are crossed between them."""
    leaps = dict(gates) | {b: a for a, b in gates}
    cells, edges, stack = {start}, set(), [start]
    while stack:
        cell = stack.pop()
        steps = [near for near in beside(cell) if may_step(cell, near)]
        edges |= {frozenset((cell, near)) for near in steps}
        for near in [*steps, leaps.get(cell, cell)]:
            assert -1 <= min(near) <= max(near) <= 2100, "the walk has left the map"
            if near not in cells:
                cells.add(near)
                stack.append(near)
    return cells, edges


def gates_of(level):
    return [(way.a, way.b) for way in level.passages if way.kind == "gate"]


def explore_level(level):
    return explore(level.start, level.can_step, gates_of(level))


def solids(level):
    return {thing.at for thing in level.things if thing.traits.solid}


def open_cells(level):
    return {cell for name in OPEN.values() for cell in level.terrain.get(name, ())}


def climbs(level):
    """Return the steps that would go up a drop."""
    return {(way.b, way.a) for way in level.passages if way.one_way}


def masonry(level):
    """Return the built edges: `walls` but for brinks and furniture, and round open terrain."""
    wide, solid = open_cells(level), solids(level)
    secret = {cell for room in level.rooms if room.secret for cell in room.cells}

    def rock(cell):
        return not level.room_at(cell) and cell not in wide and cell not in solid

    built = {wall for wall in map(frozenset, level.walls()) if not wall & (wide | solid)}
    for cell in wide | solid:
        for near in beside(cell):
            if cell in wide and not level.box.holds(near):  # a sea runs on past the map's edge
                continue
            seats = {level.seat(cell), level.seat(near)}
            if rock(near) or (len(seats) > 1 and (near in secret or not {cell, near} & wide)):
                built.add(frozenset((cell, near)))
    return built


def edges_along(points):
    """Yield the pairs of cells side by side whose middles a line passes between."""
    for start, end in pairwise(points):
        for flip in (1, -1):
            (u0, v0), (u1, v1) = start[::flip], end[::flip]
            for v in range(ceil(min(v0, v1) - 0.5), ceil(max(v0, v1) - 0.5)):
                u = floor(u0 + (u1 - u0) * (v + 0.5 - v0) / (v1 - v0) - 0.5)
                yield frozenset(((u, v)[::flip], (u + 1, v)[::flip]))


def thinwall_command(*arguments, **options):
    command = [sys.executable, "-X", "utf8", "-m", "thinwall", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
    done.stderr = without_progress(done.stderr)
    return done


def without_progress(errors):
    """Whether an export shows its progress depends on how busy the machine is."""
    return re.sub(r"(?m)^(Digging|Writing) \d+%\n", "", errors)


def below(source):
    return source.below(source.level())


def traced(name):
    events = map(json.loads, Path("trace.jsonl").read_text().splitlines())
    return [event for event in events if event["event"] == name]


def assert_one_line(done, code, *words):
    assert done.returncode == code, done.stderr
    assert len(without_progress(done.stderr).splitlines()) == 1, done.stderr
    for word in words:
        assert word in done.stderr


def without_secrets(level):
    """Return the level that would be there if its secret rooms had never been made."""
    rooms = tuple(room for room in level.rooms if not room.secret)
    assert rooms != level.rooms
    passages = tuple(way for way in level.passages if way.kind != "secret")
    things = tuple(
        thing for thing in level.things if level.seat(thing.at) not in level.scenery.secret
    )
    return replace(level, rooms=rooms, passages=passages, things=things)


def legs_to(walk, cell):
    """Routes for the caller to walk in turn, which open whatever locks are in the way."""
    for _ in range(100):
        if walk.position == cell:
            return
        keys = {at for at, lock in lock_places(walk.level).items() if lock not in walk.held}
        ways = (route(walk.level, walk.state, goal, walk.locked) for goal in ({cell}, keys))
        yield walk_to_solve_chamber(walk.level, walk.state) or next(filter(None, ways))[1:]
    raise AssertionError("it never gets there")


def walk_to(walk, cell):
    for leg in legs_to(walk, cell):
        for onward in leg:
            walk.follow(onward)


def resize(window, width, height):
    """Wait for the X server too, or its report of an earlier size could come later."""
    from pyglet.libs.x11 import xlib

    window.set_size(width, height)
    xlib.XSync(window._x_display, False)
    window.dispatch_events()
