"""The palette and the furnishings of each theme."""

from typing import NamedTuple


class Theme(NamedTuple):
    masonry: bool
    cap: str
    face: str
    rock: str
    floors: str
    """Pattern and colour of five rooms, a hallway, a secret room and a lair."""
    moss: str
    glow: tuple[str, str]
    """The prop that gives light, and its colour."""
    other_glow: tuple[str, str]
    torch: str = "#ffd9a0"
    memory: str = "#38466e"
    gate: str = "#8fb4ff"


THEMES = {
    "caverns": Theme(
        masonry=False,
        cap="#b9a78f",
        face="#65505a",
        rock="#100e16",
        floors="earth #6d7080 slabs #7b7266 earth #62766a cobbles #6f6b7c earth #826e5c "
        "gravel #6b6158 cobbles #7d6a86 slabs #7d5c54",
        moss="#5f9450",
        glow=("crystal", "#52dcf0"),
        other_glow=("mushroom", "#a6ee6a"),
    ),
    "warren": Theme(
        masonry=False,
        cap="#b99760",
        face="#6b4630",
        rock="#130e0b",
        floors="earth #7d6246 earth #7c7048 gravel #86704e earth #7a5440 cobbles #6a6448 "
        "gravel #6b5a42 earth #7d6a70 earth #7d4c3c",
        moss="#7fa63c",
        glow=("mushroom", "#ff9d52"),
        other_glow=("mushroom", "#7ff0b4"),
        memory="#38486a",
    ),
    "packed": Theme(
        masonry=True,
        cap="#dcc08c",
        face="#94643f",
        rock="#15100d",
        floors="flags #a08464 bricks #a06c52 mosaic #8480a4 planks #8c6c48 tiles #a4906c "
        "bricks #77644c mosaic #8a6488 mosaic #94503c",
        moss="#4f8038",
        glow=("candles", "#ffc45c"),
        other_glow=("shards", "#58a098"),
    ),
    "halls": Theme(
        masonry=True,
        cap="#bcc4d0",
        face="#59617c",
        rock="#0d0f17",
        floors="tiles #727a90 flags #787878 mosaic #586c94 planks #7c6450 flags #5f7c78 "
        "bricks #626674 mosaic #86709a tiles #845058",
        moss="#558a66",
        glow=("candles", "#ffd27a"),
        other_glow=("shards", "#7c90b8"),
        torch="#ffe2b8",
    ),
    "gauntlet": Theme(
        masonry=False,
        cap="#9a8686",
        face="#5c3236",
        rock="#130a0c",
        floors="slabs #6c636b earth #7c5a52 cobbles #706664 gravel #68636e slabs #7c6654 "
        "gravel #5c4c4a cobbles #7d6480 slabs #64484c",
        moss="#5c6068",
        glow=("embers", "#ff7a2e"),
        other_glow=("crystal", "#ff4a5c"),
        torch="#ffd0a0",
        memory="#44406a",
    ),
    "islands": Theme(
        masonry=False,
        cap="#b4aee0",
        face="#4f4488",
        rock="#0c0a1e",
        floors="earth #4f7c84 slabs #6c6698 earth #558064 cobbles #5a6e9c earth #84648c "
        "gravel #5c5c7c cobbles #94805c slabs #84507c",
        moss="#48b8a0",
        glow=("crystal", "#e47cff"),
        other_glow=("flowers", "#8cf4ff"),
        torch="#ffe6c4",
        memory="#3c447c",
        gate="#78ecff",
    ),
    "flooded": Theme(
        masonry=False,
        cap="#8fb4b8",
        face="#34566c",
        rock="#07111a",
        floors="slabs #4e7488 cobbles #547c84 earth #58748c gravel #5c7c7c slabs #4c6c94 "
        "gravel #4c6470 cobbles #6c7498 slabs #547088",
        moss="#3c9c84",
        glow=("flowers", "#7ce8ff"),
        other_glow=("mushroom", "#6cf0d0"),
        torch="#ffe8c8",
        memory="#2c4c74",
    ),
    "crystal": Theme(
        masonry=False,
        cap="#ecd8f0",
        face="#84548c",
        rock="#140a18",
        floors="slabs #8c74a0 earth #94708c cobbles #8478a8 gravel #907c98 slabs #9c7c9c "
        "gravel #74647c cobbles #a48064 slabs #945c84",
        moss="#b478d0",
        glow=("crystal", "#ff8cdc"),
        other_glow=("crystal", "#8ce4ff"),
        torch="#fff0e0",
        memory="#504074",
    ),
    "overgrown": Theme(
        masonry=False,
        cap="#9cb870",
        face="#445c34",
        rock="#09110a",
        floors="earth #587c48 earth #647c44 cobbles #587458 earth #4c7850 slabs #687c54 "
        "gravel #5c6444 cobbles #847c54 slabs #6c7040",
        moss="#78c044",
        glow=("flowers", "#fff078"),
        other_glow=("mushroom", "#ff9cb4"),
        torch="#fff0b8",
        memory="#305050",
    ),
    "volcanic": Theme(
        masonry=False,
        cap="#84706c",
        face="#6c2c1c",
        rock="#170806",
        floors="slabs #7c5040 gravel #70504c earth #88543c cobbles #6c5450 slabs #845c44 "
        "gravel #5c4440 cobbles #84645c slabs #844434",
        moss="#b06030",
        glow=("embers", "#ff9428"),
        other_glow=("embers", "#ff5428"),
        torch="#ffd8a8",
        memory="#543848",
    ),
}
