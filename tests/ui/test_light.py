"""What is really on the screen."""

from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

import thinwall
from tests.support import STYLES, drawn, without_secrets
from thinwall.art.paint import paint
from thinwall.geometry.grid import Box

pytestmark = pytest.mark.linux

ROOMS = """
    +-+-+-+-+-+-+-+-+
    |a a a a|b b b b|
    + + + + + + + + +
    |a a a a|b b b b|
    + + + + + + + + +
    |a a a aDb b b b|
    + + + + + + + + +
    |a a a a|b b b b|
    +-+-+-+-+-+-+-+-+
"""


def play(driver, level, name="a.json"):
    thinwall.save(level, name)
    driver.open(level=Path(name))


def colour(driver, cell):
    return ImageStat.Stat(driver.cell_picture(cell, inset=4)).mean


def test_light_is_warm_stops_at_a_thin_wall_and_leaves_a_dim_cool_memory(driver, monkeypatch):
    monkeypatch.setattr("thinwall.ui.layers.world._SUNBEAM", Box(0, 0, 0, 0))
    monkeypatch.setattr("thinwall.arcade.glow._DAYLIGHT_RADIUS", 0)
    play(driver, drawn(ROOMS, start=(3, 1)))
    red, _, blue = lit = colour(driver, (2, 1))
    assert red > blue > 20
    assert colour(driver, (4, 1))[0] < 45 > (dark := colour(driver, (5, 2)))[0]

    driver.tap("DOWN", "RIGHT")
    driver.send("on_draw")
    assert sum(colour(driver, (5, 2))) > sum(dark) + 25  # in the very next frame

    driver.go_to((4, 0))
    red, _, blue = remembered = colour(driver, (2, 1))
    assert blue / red > 1.3 * lit[2] / lit[0] and sum(remembered) < sum(lit) * 0.6


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("view", ["painted", "rooms"])
@pytest.mark.slow
def test_only_the_tell_gives_a_secret_room_away(driver, monkeypatch, style, view):
    """The screen matches that of a level where the room is rock."""
    from thinwall.command.options import source_from_options
    from thinwall.ui.look import Look
    from thinwall.ui.screens.screen import Arrive

    level = thinwall.generate(3, style)
    door = next(way for way in level.passages if way.kind == "secret")
    level = replace(level, start=door.a)
    innocent = without_secrets(level)
    driver.open()
    driver.app.look = Look(view)

    def screen_of(level):
        driver.app.handle(Arrive(source_from_options("3"), level))
        driver.quiet()
        return driver.picture().crop((0, 31, 1280, 689))

    assert screen_of(level) != screen_of(innocent)
    monkeypatch.setattr("thinwall.play.walking.inventory.TELL_RANGE", -1)
    assert screen_of(level) == screen_of(innocent)


def test_a_secret_room_shows_once_it_is_entered(driver):
    level = driver.open().walk.level
    door = next(way for way in level.passages if level.room_at(way.b).secret)
    driver.go_to(door.a)
    before = sum(colour(driver, door.b))
    driver.go_to(door.b)
    driver.go_to(door.a)
    assert sum(colour(driver, door.b)) > before + 60


def test_the_ground_is_made_of_sprites_from_the_atlas_and_only_near_the_camera(driver):
    from thinwall.arcade.sprites import textures_of
    from thinwall.art.theme.sheet import Tile

    driver.open(size="300x300")
    world = driver.app.play.world
    assert 30 < len(driver.ground.layer.sprites) < 2000
    assert textures_of(world.scene.atlas, 24)[Tile.START] in [
        s.texture for s in world.features.sprites
    ]


def assert_ground_is_as_painted(driver, cells):
    """Compare the sprites under the light with the picture that the exports paint."""
    world = driver.app.play.world
    ground = driver.ground_buffer()
    shown = Image.frombytes("RGBA", ground.size, ground.read(components=4)).convert("RGB")
    marked = {cell for mark in world.scene.marks() for cell in mark.cells}
    cells = filter(driver.app.services.canvas.camera.in_blocks(24).holds, cells)
    bare = [it for it in cells if marked.isdisjoint(Box.at(it).grown(1).cells())]
    assert bare
    for x, y in bare:
        left, top = x * 24 % shown.width, y * 24 % shown.height
        painted = paint(world.scene, Box.at((x, y)).grown(1), 24, "painted").crop((24, 24, 48, 48))
        apart = ImageChops.difference(shown.crop((left, top, left + 24, top + 24)), painted)
        assert max(high for _, high in apart.getextrema()) <= 2, (x, y)


@pytest.mark.parametrize("style", ["caverns", "halls", "warren"])
def test_the_windows_floors_and_walls_are_those_of_the_painted_picture(driver, style):
    walk = driver.open(style=style).walk
    driver.go_to(walk.level.exit)
    driver.frames()
    assert_ground_is_as_painted(driver, walk.visible)


def test_the_wall_goes_when_a_secret_door_opens_between_rooms_already_seen(driver):
    plan = "+\n|a a'b b|\n+ + + + +\n|a a|b b|\n+ + + + +\n|a aSb b|"
    play(driver, drawn(plan, start=(1, 2), exit=(3, 0)))
    driver.tap("UP", "UP", "RIGHT", "DOWN", "DOWN")
    driver.frames()
    before = driver.ground_buffer().read()
    driver.tap("LEFT", "LEFT")
    driver.frames()
    after = driver.ground_buffer().read()
    driver.ground.forget()
    assert before != after == driver.ground_buffer().read()


def test_a_remembered_room_keeps_its_own_colour(driver):
    hues = []
    for seed in "abcde":
        play(driver, replace(drawn(ROOMS, start=(3, 1)), theme="packed", seed=seed), f"{seed}.json")
        driver.go_to((4, 0))
        red, _, blue = colour(driver, (1, 0))
        hues.append(red / blue)
    assert max(hues) > 1.5 * min(hues)


def test_a_plan_is_drawn_unlit(driver):
    play(driver, drawn("+\n|" + "a " * 11 + "a|", start=(0, 0)))
    driver.tap("V")
    assert colour(driver, (2, 0)) == colour(driver, (9, 0))
    driver.tap("V")
    assert colour(driver, (2, 0)) == colour(driver, (9, 0)) == [255] * 3


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.slow
def test_the_first_screen_is_not_mostly_black(driver, style):
    pixels = driver.open("11", style).picture().crop((0, 31, 1280, 689)).getdata()
    assert sum(max(pixel) < 12 for pixel in pixels) < len(pixels) / 5


@pytest.mark.slow
def test_more_tiles_than_one_store_holds_can_be_shown_and_none_is_disturbed(driver):
    """A long game meets about 3,000 tiles in each theme, and arcade's own store holds 8,192."""
    from thinwall.arcade.sprites import SpriteLayer
    from thinwall.art.theme.atlas import atlas
    from thinwall.art.theme.sheet import Piece, Placement

    before = driver.open("1", size="20x20").picture()
    for style in STYLES:
        layer = SpriteLayer(atlas(style))
        for number in range(1900):
            layer.show([Placement(Piece("tiles/marker", 0, 0, f"#{number:06x}"), 0, 0)])
    driver.ground.all_changed()
    assert driver.picture() == before
