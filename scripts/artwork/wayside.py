"""What only the window shows along the way: creatures, chalk signs, and the glow of a way on."""

from collections.abc import Iterator
from itertools import product
from math import hypot

from PIL import Image

from artwork.colour import Colour
from artwork.sprites import blank, sprite
from thinwall.art.theme.sheet import TILE

_CREATURES = {
    "bat": (
        "ii.......ii Iii.i.i.iiI .IiiiiiiiI. ..i.iRi.i.. .....i.....",
        "....i.i.... ..iiiiiii.. .IiiiRiiiI. Iii..i..iiI i.........i",
    ),
    "fish": ("U..IIIU. UUIIIIkI U..UUUU.", "...IIIU. UUUIIIkI ...UUUU."),
    "moth": ("BB.BB BBbBB .B.B.", ".B.B. .BbB. ..b.."),
}
_SIGNS = {
    "key": ".BBB....... B...B...... B...BBBBBBB B...B...B.B .BBB....B.B",
    "stairs": "BBB...... ..B...... ..BBBB... .....B... .....BBBB ........B ........B",
    "block": "BBBBBBB B.....B B.BBB.B B.B.B.B B.BBB.B B.....B BBBBBBB",
    "coin": "...B... ..B.B.. .B...B. B..B..B .B...B. ..B.B.. ...B...",
    "cross": "B.....B .B...B. ..B.B.. ...B... ..B.B.. .B...B. B.....B",
}


def wayside_tiles(ink: dict[str, Colour]) -> Iterator[tuple[str, Image.Image]]:
    for name, frames in _CREATURES.items():
        for number, frame in enumerate(frames):
            outline = 200 if name == "bat" else 70
            yield f"{name}_{number}", sprite("\n".join(frame.split()), ink, outline=outline)
    for name, drawing in _SIGNS.items():
        yield f"chalk_{name}", sprite("\n".join(drawing.split()), ink, outline=40)
    glow = blank()
    for x, y in product(range(TILE), repeat=2):
        strength = max(0, 1 - hypot(x - 11.5, y - 11.5) / 12)
        glow.putpixel((x, y), (190, 225, 255, 26 * int(6 * strength + (x + y) % 2 / 2)))
    yield "way_glow", glow
