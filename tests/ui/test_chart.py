"""The pins on the map screen."""

from PIL import Image

from tests.play.test_stakes import walking
from thinwall.art.theme.sheet import TILE
from thinwall.ui.layers.chart import Pin, overlay, pins_of
from thinwall.ui.widgets.lettering import Lettering


def test_pins_on_one_spot_stand_aside_so_that_each_shows():
    colours = [(255, 0, blue, 255) for blue in range(5)]
    pins = []
    for colour in colours:
        picture = Image.new("RGBA", (TILE, TILE))
        picture.paste(colour, (8, 8, 16, 16))
        pins.append(Pin((100, 100), picture, "key"))
    panel = overlay(Lettering.nearest(12), (200, 200), pins, [], lambda spot: spot, 8)
    shown = {colour: count for count, colour in panel.image.getcolors(10_000)}
    assert [shown.get(colour) for colour in colours] == [64] * 5


def test_a_snuffer_that_is_awake_has_a_pin_of_its_own():
    walk = walking(snuffer=(7, 0))
    (asleep,) = (it for it in pins_of(walk, walk.scene) if it.title == "snuffer")
    walk.stakes.snuffers[0].turns_awake = 1
    (awake,) = (it for it in pins_of(walk, walk.scene) if it.title == "snuffer, awake")
    assert awake.spot == asleep.spot and awake.picture.tobytes() != asleep.picture.tobytes()
