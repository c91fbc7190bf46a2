"""The drawing in text, the PNG and the GIF."""

from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

import thinwall
from tests.support import FIXTURES, STYLES, explore, explore_level, gates_of, masonry
from thinwall import ThinwallError
from thinwall.art.paint import paint
from thinwall.art.scene import Scene
from thinwall.formats import png

DRAWING = """\
+-+-+-+-+-+-+-+-+####
|< a a'. . .Dc c|####
+ +-+ +-+-+-+   +####
|a|$|a|#####|c c|####
+ +S+ +#####+-+D+####
|a a a|#####|e e|####
+-+-+-+#####+   +####
############|* e|####
############+-+-+####
"""


def picture(level, **options):
    thinwall.export(level, "a.png", force=True, **options)
    with Image.open("a.png") as image:
        return image.convert("RGB")


def test_the_drawing_has_walls_on_edges():
    thinwall.export(thinwall.load(FIXTURES / "level-v1.json"), "a.TXT")
    text = Path("a.TXT").read_text()
    assert text.startswith(DRAWING) and "G1: (6, 3) in room 5 and (3, 5) in room 9" in text
    assert "S secret door" in text and "$ treasure" in text


@pytest.mark.parametrize("style", STYLES)
def test_flooding_the_drawing_matches_the_game(style):
    thinwall.export(level := thinwall.generate(4, style), "a.txt")
    text = Path("a.txt").read_text()
    lines = text.splitlines()

    def may_step(a, b):
        edge = lines[a[1] + b[1] + 1][a[0] + b[0] + 1]
        if edge in "|-#" or f"\n  from {b} in room {level.owner(b)} to {a}" in text:
            return False
        return lines[2 * b[1] + 1][2 * b[0] + 1] not in "~:%&ABCEFGHIMNOQRTUVWXYZ12345"

    assert explore(level.start, may_step, gates_of(level)) == explore_level(level)


def test_the_png_is_the_players_map_however_many_bands_it_is_made_in(monkeypatch):
    level = thinwall.generate(3)
    gm = picture(level, gm=True, grid=True, cell_size=24)
    monkeypatch.setattr(png, "_BAND_PIXELS", 100_000)
    whole = paint(Scene(level, "mapped"), level.box, 24)
    assert picture(level, cell_size=24).tobytes() == whole.tobytes()
    assert picture(level, gm=True, grid=True, cell_size=24) == gm


def test_the_game_masters_picture_shows_secrets_numbers_and_gate_names():
    level = thinwall.generate(3, "islands")
    players, shown = (paint(Scene(level, how), level.box, 24) for how in ("mapped", "shown"))
    gm = picture(level, gm=True, cell_size=24)
    rooms, gates = (
        [room.centre for room in level.rooms],
        [cell for gate in gates_of(level) for cell in gate],
    )
    for other, cells in ((players, level.treasures.values()), (shown, rooms + gates)):
        for x, y in cells:
            near = (x - 1) * 24, (y - 1) * 24, (x + 2) * 24, (y + 2) * 24
            assert gm.crop(near) != other.crop(near)


def test_flooding_the_borders_picture_matches_the_game():
    level = thinwall.generate(4, "warren")
    image = picture(level, view="borders", cell_size=16)
    walls = masonry(level)
    arches = [way for way in level.passages if way.kind == "arch" and not (way.lock or way.one_way)]
    secret = {cell for room in level.rooms if room.role == "secret" for cell in room.cells}

    def inked(a, b):
        return image.getpixel(((a[0] + b[0] + 1) * 8, (a[1] + b[1] + 1) * 8)) == (0, 0, 0)

    assert all(inked(*wall) for wall in walls if not wall & secret)
    assert arches and not any(inked(way.a, way.b) for way in arches)
    assert all(red == green == blue for _, (red, green, blue) in image.getcolors())
    assert picture(level, view="borders", cell_size=16, grid=True) != image


@pytest.mark.parametrize(
    "name, size", [("a.png", 0), ("a.png", 257), ("a.gif", 33), ("a.uvtt", 19)]
)
def test_a_picture_size_past_a_limit_is_refused_with_what_to_do(name, size):
    with pytest.raises(ThinwallError, match="Use a cell_size"):
        thinwall.export(thinwall.generate(1), name, cell_size=size)
    assert not list(Path().iterdir())


def test_the_gif_goes_from_rock_to_the_finished_level():
    thinwall.export(level := thinwall.generate(1), "a.gif", cell_size=8)
    with Image.open("a.gif") as gif:
        frames = [
            frame.convert("RGB").crop((0, 0, 512, 448)) for frame in ImageSequence.Iterator(gif)
        ]
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert len(set(durations[:-1])) == 1 and 10_000 < sum(durations[:-1]) <= 15_000
    assert durations[-1] == 4000
    assert len(frames) == len(list(thinwall.build_steps(1)))
    assert len(frames[0].getcolors()) == 1
    error = ImageChops.difference(frames[-1], paint(Scene(level), level.box, 8))
    assert max(ImageStat.Stat(error).mean) < 2


def test_a_stored_level_keeps_its_recipe_and_so_can_be_shown_being_built():
    level = thinwall.generate(1, size=(20, 20), recipe={"rooms": 3, "shapes": {"round": 1}})
    thinwall.save(level, "a.json")
    stored, direct = (
        thinwall.export(it, f"{n}.gif")[0] for n, it in enumerate((thinwall.load("a.json"), level))
    )
    assert stored.read_bytes() == direct.read_bytes()


def test_a_gif_is_refused_for_a_level_that_its_seed_and_recipe_do_not_rebuild():
    level = thinwall.generate(1, size=(20, 20))
    with pytest.raises(ThinwallError, match="do not rebuild it"):
        thinwall.export(replace(level, start=level.exit, exit=level.start), "a.gif")
    own = {
        "size": (20, 20),
        "shapes": {"slab": lambda site: site.mask([])},
        "recipe": {"shapes": {"slab": 1}},
    }
    with pytest.raises(ThinwallError, match="needs the shape slab"):
        thinwall.export(level := thinwall.generate(1, **own), "a.gif")
    assert not list(Path().iterdir())
    assert thinwall.export(level, "a.gif", steps=thinwall.build_steps(1, **own))
