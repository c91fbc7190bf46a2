"""Signs on the map screen: locks, keys, ways not yet taken, names, and a legend."""

from collections.abc import Callable, Iterator
from itertools import product
from math import hypot
from typing import NamedTuple

from PIL import Image, ImageDraw

from thinwall.art.marks import Mark
from thinwall.art.painted.placement import picture_of, tile_of
from thinwall.art.scene import Scene
from thinwall.art.theme.sheet import TILE, AnyTile, Piece, player_tile
from thinwall.common.wording import shortened
from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region
from thinwall.level.model.kinds import EXIT, RUNE, SNUFFER, START
from thinwall.play.walking.exploring import unexplored
from thinwall.play.walking.walk import Walk
from thinwall.ui.widgets.lettering import DIM, GOLD, INK, SHADOW, Lettering, Panel

Spot = tuple[float, float]

_TITLES = {START: "stairs up", EXIT: "stairs down"}
_VEIL = 0, 0, 0, 60  # over the map, so that what is drawn on it stands out
_PIN_CORE = 14  # pixels of a pin that no other may cover
# Where a pin may stand, in pixels from its spot, if another is in its way.
_ASIDE = sorted(product((0, -21, 21), repeat=2), key=lambda it: hypot(*it))
_WAY_ON = Piece("tiles/way_on", colour="#7cf0a0")


class Pin(NamedTuple):
    spot: Spot
    """In cells."""
    picture: Image.Image
    title: str
    minor: bool = False
    """Whether it is left out of a crowded map."""


def pins_of(walk: Walk, scene: Scene) -> list[Pin]:
    """Return the map's pins, most important first. `scene` is the walk's or the whole level's."""
    marks = [it for it in (walk.marks() if scene is walk.scene else scene.marks()) if it.is_main]
    at_cells: dict[object, list[Mark]] = {}
    for mark in marks:
        at_cells.setdefault(mark.cells, []).append(mark)

    def pin(mark: Mark) -> Pin:
        picture = Image.new("RGBA", (TILE, TILE))
        for part in at_cells[mark.cells] if not mark.lock else [mark]:
            picture.alpha_composite(picture_of(scene, part))
        title = _TITLES.get(mark.kind, mark.kind.title)
        if mark.kind is SNUFFER and walk.stakes and mark.cells[0] in walk.stakes.chasing:
            picture = scene.atlas.tile(tile_of(scene.atlas, mark, "snuffer_0"))
            title = "snuffer, awake"
        elif mark.kind.secret:
            picture = scene.atlas.tile(Piece("tiles/secret_way", colour=mark.kind.colour))
        elif mark.kind.shuts:
            horizontal = mark.cells[0][0] == mark.cells[1][0]
            picture = Image.new("RGBA", (TILE, TILE))
            bar = (6, 9, 17, 14) if horizontal else (9, 6, 14, 17)
            ImageDraw.Draw(picture).rectangle(bar, mark.colour, SHADOW)
        return Pin(mark.middle, picture, title, minor=not (mark.notable or mark.kind is START))

    def tile_pin(spot: Spot, tile: AnyTile, title: str) -> Pin:
        return Pin(spot, scene.atlas.tile(tile), title)

    tops = ([it for it in here if it.kind is not RUNE][-1] for here in at_cells.values())
    shown = [pin(it) for it in tops if it.notable or it.kind is START or it.kind.shuts]
    x, y = walk.position
    return [
        tile_pin((x + 0.5, y + 0.5), player_tile(walk.facing, 0), "you"),
        *(it for it in shown if not it.minor),
        *(tile_pin(spot, _WAY_ON, "unexplored") for spot in _ways_on(walk) if scene is walk.scene),
        *(it for it in shown if it.minor),
    ]


def _ways_on(walk: Walk) -> Iterator[Spot]:
    """Yield a spot for each stretch of unexplored ground that adjoins seen floor."""
    level = walk.level
    beyond = Region(
        near
        for cell in walk.seen
        if level.owner(cell)
        for near in unexplored(walk, cell)
        if abs(near[0] - cell[0]) + abs(near[1] - cell[1]) == 1
    )
    if beyond:
        joined = Region.filling(beyond.box).near(beyond)
        for stretch in joined.pieces():
            x, y = (stretch & beyond).centre
            yield x + 0.5, y + 0.5


def room_names(walk: Walk, revealed: bool) -> list[tuple[Spot, str]]:
    """Return the spot and name of each entered room, or of all if `revealed`, largest first."""
    rooms = (room for room in walk.level.rooms if revealed or room.id in walk.entered)
    names = []
    for room in sorted(rooms, key=lambda room: -room.size):
        if room.ordinary and room.name:
            # The name stands amid what has been seen of the room.
            x, y = room.centre if revealed else Region(walk.seen.intersection(room.ground)).centre
            names.append(((x + 0.5, y + 0.5), room.name))
    return names


def overlay(
    lettering: Lettering,
    size: tuple[int, int],
    pins: list[Pin],
    names: list[tuple[Spot, str]],
    place: Callable[[Spot], Spot],
    cell_size: float,
) -> Panel:
    """Return a panel of the pins, and the names that fit between. `place` gives a spot's pixel."""
    panel = Panel(lettering, *size, _VEIL)
    covered: set[tuple[int, int]] = set()
    whole = Box(0, 0, *size)
    chosen = []

    def claim_if_free(x: float, y: float, width: int, height: int) -> bool:
        left, top = round(x - width / 2), round(y - height / 2)
        squares = list(Box(left, top, left + width, top + height).in_blocks(4).cells())
        if free := whole.holds((round(x), round(y))) and covered.isdisjoint(squares):
            covered.update(squares)
        return free

    for pin in pins:
        x, y = place(pin.spot)
        side = 5 if pin.minor else _PIN_CORE
        if not whole.holds((round(x), round(y))) or (pin.minor and cell_size < 4):
            continue
        for across, down in _ASIDE[: 1 if pin.minor or cell_size < 4 else None]:
            if claim_if_free(x + across, y + down, side, side):
                panel.draw.line((x, y, x + across, y + down), GOLD)
                chosen.append(((x + across, y + down), pin))
                break
    for (x, y), pin in reversed(chosen):
        if not pin.minor:
            panel.draw.ellipse((x - 12, y - 12, x + 12, y + 12), SHADOW, GOLD)
        panel.picture(x - TILE / 2, y - TILE / 2, pin.picture)
        reach = 6 if pin.minor else 12
        covered.update(Box.at((round(x), round(y))).grown(reach).in_blocks(4).cells())
    for spot, name in names:
        x, y = place(spot)
        words = shortened(name, 30)
        for down in (0, 1, -1):
            at_y = y + down * lettering.line
            if claim_if_free(x, at_y, lettering.width(words), lettering.size):
                panel.text(x, at_y - lettering.line / 2, words, INK, 0.5, outlined=True)
                break
    return panel


def legend(lettering: Lettering, pins: list[Pin], height: int) -> Panel:
    """Return a panel of each kind of pin with its title, in as many columns as `height` needs."""
    pictures = {pin.title: pin.picture for pin in reversed(pins)}
    titles = list(dict.fromkeys(pin.title for pin in pins))
    rows = min(len(titles), max(1, (height - 8) // TILE))
    column = TILE + 12 + max(map(lettering.width, titles))
    panel = Panel.framed(lettering, column * -(-len(titles) // rows), rows * TILE + 6)
    for number, title in enumerate(titles):
        x, y = number // rows * column + 3, number % rows * TILE + 3
        panel.picture(x, y, pictures[title])
        panel.text(x + TILE + 3, y + (TILE - lettering.line) / 2, title, DIM)
    return panel
