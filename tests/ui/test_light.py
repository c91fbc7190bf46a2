"""What is really on the screen."""

from dataclasses import replace
from pathlib import Path

import pytest
from PIL import ImageStat

import thinwall
from tests.support import STYLES, drawn, without_secrets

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


def test_light_is_warm_stops_at_a_thin_wall_and_leaves_a_dim_blue_memory(driver):
    play(driver, drawn(ROOMS, start=(3, 1)))
    red, _, blue = lit = colour(driver, (2, 1))
    assert red > blue > 20
    assert colour(driver, (4, 1)) == colour(driver, (5, 2)) == [0, 0, 0]

    driver.tap("DOWN", "RIGHT")
    driver.send("on_draw")
    assert sum(colour(driver, (5, 2))) > 30  # in the very next frame

    driver.go_to((4, 0))
    red, _, blue = remembered = colour(driver, (2, 1))
    assert blue > red > 0 and sum(remembered) < sum(lit) / 2


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("view", ["painted", "rooms"])
def test_only_the_tell_gives_a_secret_room_away(driver, monkeypatch, style, view):
    """The screen matches that of a level where the room is rock."""
    from thinwall.command.options import chosen
    from thinwall.play.journey import Visit
    from thinwall.play.walk import Walk
    from thinwall.ui.look import Look
    from thinwall.ui.screens.screen import Arrive

    level = thinwall.generate(3, style)
    door = next(way for way in level.passages if way.kind == "secret")
    level = replace(level, start=door.a)
    innocent = without_secrets(level)
    driver.open()
    driver.game.look = Look(view)

    def screen_of(level):
        driver.game.handle(Arrive(Visit(chosen("3"), Walk(level))))
        return driver.picture().crop((0, 31, 1280, 689))

    assert screen_of(level) != screen_of(innocent)
    monkeypatch.setattr("thinwall.play.walk.TELL_RANGE", -1)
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
    from thinwall.art.tiles import Tile
    from thinwall.ui.layers.sprites import texture

    driver.open(size="300x300")
    world = driver.game.play.world
    assert 30 < len(world.ground.layer.sprites) < 200
    assert texture(world.scene.atlas, Tile.START) in [s.texture for s in world.features.sprites]


def test_the_map_is_the_players_picture(driver):
    from thinwall.art.paint import paint
    from thinwall.art.scene import Scene

    level = driver.open().walk.level
    driver.tap("M")
    driver.frames(30)
    size, camera = driver.game.top.cell_size, driver.game.kit.canvas.camera
    shown = driver.picture().crop(
        (-camera.left, -camera.top, 64 * size - camera.left, 56 * size - camera.top)
    )
    wanted = paint(Scene(level, "mapped"), level.box, size)
    different = sum(a != b for a, b in zip(shown.getdata(), wanted.getdata(), strict=True))
    assert 0 < different < 2 * 38 * 38  # the rings round the player and the stairs
