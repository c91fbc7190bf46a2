"""A Foundry scene, as version 12 exports one. Later versions migrate it as they import it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any
from urllib.parse import quote

import msgspec

from thinwall.art.gm_marks import GmMarks
from thinwall.art.inhabitants import Inhabitant, inhabitants_of
from thinwall.art.labels import Label, gm_labels
from thinwall.art.scene import Scene
from thinwall.common.errors import ThinwallError
from thinwall.common.wording import one_line
from thinwall.formats.job import Files, Job
from thinwall.formats.tabletop.journal import VERSION, journal_file
from thinwall.formats.tabletop.table import LEAST_GRID, Tabletop
from thinwall.geometry.grid import DIRECTIONS, Edge, Point, towards
from thinwall.level.model.doorway import Doorway
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.rules.walls import has_wall

FoundryWall = dict[str, Any]

FOLDER = "thinwall"  # in Foundry's Data folder

# Foundry's constants. A limited wall is seen through, but not two of them.
_NONE, _LIMITED, _NORMAL = 0, 10, 20
_DOOR, _SECRET, _LOCKED, _LEFT = 1, 2, 2, 1
_HOSTILE, _NEUTRAL, _FOR_ITS_OWNER = -1, 0, 40


def files(job: Job) -> Files:
    """Return a Foundry scene's file, with its text key, its picture and its journal."""
    table = Tabletop(job, for_foundry=True)
    key, picture = table.beside(job.path, "foundry")
    scene = document(table, picture.name)
    journal = key.with_name(key.name.removesuffix("key.txt") + "journal.json")
    return {
        job.path: scene,
        key: table.key(import_advice(picture.name, journal.name)),
        picture: table.picture_file(),
        journal: journal_file(job),
    }


def import_advice(picture: str, journal: str) -> Iterator[str]:
    yield f"For Foundry 12 to 14. Put {picture} in a folder named {FOLDER} in its Data folder."
    yield "Create a scene, right-click it, choose Import Data, and pick the .foundry.json file."
    yield f"For the key, create a journal entry, and import {journal} into it likewise."
    yield "Unlock a door when its key is found. Move a token yourself when it takes a gate."


def document(table: Tabletop, picture: str) -> Iterator[bytes]:
    """Return the Foundry scene's JSON, made lazily. Refuse squares that are too small."""
    if table.cell_size < LEAST_GRID:
        raise ThinwallError(
            f"Foundry's squares are at least {LEAST_GRID} pixels, so this map is too large for it."
        )
    return map(_scene_json, [table], [picture])


def _scene_json(table: Tabletop, picture: str) -> bytes:
    level = table.level
    size = table.cell_size
    units = table.job.units
    x, y = (round((part + 0.5) * size) for part in level.start)
    scene = {
        "name": one_line(level.title).strip() or "Thinwall",
        "width": level.width * size,
        "height": level.height * size,
        "padding": 0,
        "background": {"src": f"{FOLDER}/{quote(picture)}"},
        "backgroundColor": "#000000",
        "initial": {"x": x, "y": y, "scale": 50 / size},
        "grid": {"type": 1, "size": size, "distance": units.square, "units": units.short},
        "tokenVision": True,
        "fog": {"exploration": True},
        "environment": {"darknessLevel": 0.3, "globalLight": {"enabled": True}},
        "walls": list(_walls(table)),
        "lights": [_light(at, colour, size, units.square) for at, colour in table.lights()],
        "drawings": list(_labels(table)),
        "tokens": [_token(it, size) for it in inhabitants_of(level)],
        "_stats": {"coreVersion": VERSION},
    }
    return msgspec.json.encode(scene)


def _labels(table: Tabletop) -> Iterator[dict[str, Any]]:
    """Yield room numbers and the game master's other labels, as drawings hidden from players."""
    scene = Scene(table.level)
    size = table.cell_size
    marks = GmMarks(scene).within()
    labels = gm_labels(scene)
    labels += [Label("×", *it.middle, it.kind.label_colour) for it in marks if it.kind.private]
    for text, x, y, colour in labels:
        width = (1 + len(text) // 2) * size
        yield {
            "hidden": True,
            "x": round(x * size - width / 2),
            "y": round((y - 0.5) * size),
            "shape": {"type": "r", "width": width, "height": size},
            "strokeWidth": 0,
            "text": text,
            "textColor": colour,
            "fontSize": min(max(size * 3 // 5, 8), 256),
        }


def _token(inhabitant: Inhabitant, size: int) -> dict[str, Any]:
    name, (x, y), sign = inhabitant
    return {
        "name": one_line(name),
        "x": x * size,
        "y": y * size,
        "hidden": True,
        "disposition": _NEUTRAL if sign == "friend" else _HOSTILE,
        "displayName": _FOR_ITS_OWNER,
        "texture": {"src": "icons/svg/mystery-man.svg"},
    }


def _walls(table: Tabletop) -> Iterator[FoundryWall]:
    """Yield Foundry's walls for the stonework, brinks, furniture, tall grass and doorways."""
    level, size = table.level, table.cell_size
    hiding = {thing.at for thing in level.things if thing.traits.hides}
    # Brinks and the sides of furniture stop a token. Only tall furniture and grass stop its sight.
    low = [edge for edge in level.walls() if not has_wall(level, *edge)]
    grass = {
        cell for name, ground in level.terrain.items() if TERRAIN[name].hides for cell in ground
    }
    verges = (Edge(cell, towards(cell, way)) for cell in grass for way in DIRECTIONS)
    sorts: list[tuple[Iterable[Edge], int, int]] = [
        (table.walls(), _NORMAL, _NORMAL),
        ([edge for edge in low if hiding.isdisjoint(edge)], _NORMAL, _NONE),
        ([edge for edge in low if not hiding.isdisjoint(edge)], _NORMAL, _LIMITED),
        (
            [it for it in verges if it.b not in grass and level.owner(it.b) == level.owner(it.a)],
            _NONE,
            _LIMITED,
        ),
    ]
    for edges, move, sight in sorts:
        for line in table.lines(edges):
            yield from (_wall(ends, size, move, sight) for ends in pairwise(line))
    for doorway in table.doorways:
        yield from _doorway_walls(table, doorway)


def _doorway_walls(table: Tabletop, doorway: Doorway) -> Iterator[FoundryWall]:
    """Yield a door if the doorway has a leaf, and a one-way wall if it is a drop."""
    size = table.cell_size
    way = doorway.first
    start, end = doorway.ends
    if way.has_leaf:  # a portcullis is a locked door that can be seen through
        sight = _NORMAL if way.traits.shuts else 0
        wall = _wall(map(table.place, (start, end)), size, _NORMAL, sight)
        yield wall | {
            "door": _SECRET if way.traits.secret else _DOOR,
            "ds": _LOCKED if way.lock else 0,
        }
    if way.one_way:
        # It stops only what comes from its left, as one goes along it on the screen: the foot.
        down = doorway.width * (way.b[0] - way.a[0]), doorway.width * (way.b[1] - way.a[1])
        foot_is_left = (end[1] - start[1], start[0] - end[0]) == down
        ends = (start, end) if foot_is_left else (end, start)
        yield _wall(map(table.place, ends), size, _NORMAL, _NONE) | {"dir": _LEFT}


def _wall(ends: Iterable[Point], size: int, move: int, sight: int) -> FoundryWall:
    corners = [round(part * size) for end in ends for part in end]
    return {
        "c": corners,
        "move": move,
        "sight": sight,
        "light": sight,
        "sound": sight,
        "dir": 0,
        "door": 0,
        "ds": 0,
    }


def _light(at: Point, colour: str, size: int, square: float) -> dict[str, Any]:
    config = {"dim": 3 * square, "bright": square, "color": f"#{colour}", "alpha": 0.25}
    return {"x": round(at[0] * size), "y": round(at[1] * size), "walls": True, "config": config}
