"""What is at stake below the first depth: oil for the torch, snuffers, and weak walls."""

from collections.abc import Iterator

from PIL import Image, ImageDraw

from artwork.colour import OUTLINE, Colour, solid
from artwork.sprites import blank, haloed, sprite

_DUSK = {"p": (112, 88, 168), "P": (168, 144, 224), "z": (62, 46, 104), "E": (255, 250, 200)}
_FLASK = """
    ...WW... ...ww... ...II... ..IYYi.. .IYYyyi. IYYyyyoi IYyyyyoi Iyyyyooi .iyoooi. ..iiii..
"""
_ASLEEP = """
    ............EEE. .............E.. ............EEE. ......PPPp...... ....PPPpppp.....
    ...PPpppppppz... ..PPpppppppppz.. ..Ppkkpppkkppz.. .Ppppppppppppzz. .ppzppzzppzppzz.
    ..zzzzzzzzzzzz..
"""
_AWAKE = (
    """
    P....P......P....p PP....P....P....pp PPP...PPPPpp...ppz PpPP.PPpppppp.pppz PppPPpEEppEEpppppz
    .PppPpEkppkEpzppz. .Ppppppppppppzppz. ..ppzppkkkkpzppz.. ...zz.ppkkpz.zz... ......pzppzz......
    .......z.zz.......
    """,
    """
    .....P......P..... ......P....P...... ......PPPPpp...... ...PPPPpppppppp... .PPpPpEEppEEppppz.
    PPppPpEkppkEpzpppz Pppppppppppppzpppz Pppzzppkkkkpzzzppz Ppz...ppkkpz...zpz pz....pzppzz....zz
    .......zz.z.......
    """,
)
_CRACK = (3, 12), (6, 10), (9, 13), (12, 10), (15, 13), (18, 10), (20, 12)


def stake_tiles(ink: dict[str, Colour]) -> Iterator[tuple[str, Image.Image]]:
    def drawn(drawing: str) -> Image.Image:
        return sprite("\n".join(drawing.split()), ink | _DUSK, shadow=True)

    yield "flask", haloed(drawn(_FLASK), ink["o"])
    yield "snuffer_asleep", drawn(_ASLEEP)
    for number, drawing in enumerate(_AWAKE):
        yield f"snuffer_{number}", haloed(drawn(drawing), _DUSK["P"])
    yield "weak_wall_h", (crack := _crack(ink))
    yield "weak_wall_v", crack.rotate(90)
    yield "ashes", _ashes(ink)


def _crack(ink: dict[str, Colour]) -> Image.Image:
    """Draw a crack with light in it, along a wall that runs from left to right."""
    draw = ImageDraw.Draw(tile := blank())
    draw.line(_CRACK, solid(OUTLINE), 5)
    draw.line(_CRACK, solid(ink["y"]), 3)
    draw.line(_CRACK, solid(ink["Y"]))
    return haloed(tile, ink["y"])


def _ashes(ink: dict[str, Colour]) -> Image.Image:
    """Draw a brazier whose coals have been taken."""
    draw = ImageDraw.Draw(tile := blank())
    draw.polygon([(10, 14), (13, 14), (16, 20), (7, 20)], solid(ink["i"]), solid(OUTLINE))
    draw.chord((4, 4, 19, 16), 0, 180, solid(ink["i"]), solid(OUTLINE))
    draw.ellipse((4, 7, 19, 12), solid(ink["k"]), solid(ink["I"]))
    draw.point([(9, 10), (13, 9), (14, 10)], solid(ink["r"]))
    return tile
