"""Levels from drawings, and checks that share no code with the package."""

import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from textwrap import dedent

from thinwall import Level, Passage, Room
from thinwall.cavern.level import from_rows
from thinwall.geometry.patch import Patch

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests/fixtures"
STYLES = ("caverns", "gauntlet", "halls", "islands", "packed", "warren")
KINDS = {"'": "arch", "D": "door", "S": "secret"}


def level_of(
    cells, passages=(), start=None, exit=None, hallways="", secrets="", hosts=None, side=8
):
    """A level from {cell: letter}. Room a has id 1, b has 2, and so on."""

    def id_of(letter):
        return ord(letter) - ord("a") + 1

    width, height = (max(side, 1 + max(cell[axis] for cell in cells)) for axis in (0, 1))
    rows = [[id_of(cells.get((x, y), "`")) for x in range(width)] for y in range(height)]
    roles = dict.fromkeys(hallways, "hallway") | dict.fromkeys(secrets, "secret")
    nests = {nest: id_of(host) for nest, host in (hosts or {}).items()}
    rooms = [
        Room(id_of(letter), "cave", roles.get(letter, "room"), Patch(), nests.get(letter))
        for letter in set(cells.values())
    ]
    plain = sorted(cell for cell, letter in cells.items() if letter not in roles)
    ends = start or plain[0], exit or plain[-1]
    layout = width, height, *from_rows(rows, rooms), tuple(passages)
    return Level(*layout, *ends, "drawn", "caverns", "caverns", 1)


def drawn(drawing, gates=(), **details):
    """A level from a drawing: letters are rooms, and ' D S on an edge are passages."""
    cells, passages = {}, [Passage(a, b, "gate") for a, b in gates]
    for row, line in enumerate(dedent(drawing).strip("\n").splitlines()):
        for column, mark in enumerate(line):
            if mark.islower():
                cells[column // 2, row // 2] = mark
            elif mark in KINDS:
                before = (column - 1) // 2, (row - 1) // 2
                passages.append(Passage(before, (column // 2, row // 2), KINDS[mark]))
    return level_of(cells, passages, **details)


def beside(cell):
    x, y = cell
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


def explore(start, may_step, gates=()):
    """The cells that can be reached, and the edges that are crossed between them."""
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


def edges_along(points):
    """The pairs of cells that a line through grid corners runs between."""
    for (x0, y0), (x1, y1) in pairwise(points):
        assert (x0 == x1) != (y0 == y1)
        for x in range(round(min(x0, x1)), round(max(x0, x1))):
            yield frozenset(((x, round(y0) - 1), (x, round(y0))))
        for y in range(round(min(y0, y1)), round(max(y0, y1))):
            yield frozenset(((round(x0) - 1, y), (round(x0), y)))


def thinwall_command(*arguments, **options):
    command = [sys.executable, "-X", "utf8", "-m", "thinwall", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


def assert_one_line(done, code, *words):
    assert done.returncode == code, done.stderr
    assert len(done.stderr.splitlines()) == 1, done.stderr
    for word in words:
        assert word in done.stderr


def without_secrets(level, rock=True):
    """The level that would be there if its secret rooms had never been made."""
    doors = [way for way in level.passages if way.kind == "secret"]
    swap = {level.owner(way.b): 0 if rock else level.owner(way.a) for way in doors}
    rows = [[swap.get(id, id) for id in row] for row in level.rows()]
    owners, rooms = from_rows(rows, [room for room in level.rooms if room.id not in swap])
    assert swap
    return replace(
        level, owners=owners, rooms=rooms, passages=tuple(set(level.passages) - set(doors))
    )
