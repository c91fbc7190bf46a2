"""Plans, the grid and the game master's labels."""

from itertools import combinations
from textwrap import dedent

import pytest
from PIL import Image, ImageChops

import thinwall
from tests.support import FIXTURES, STYLES, drawn, key
from thinwall.art.labels import Label, draw_grid, font, gm_labels, write_labels
from thinwall.art.paint import paint
from thinwall.art.scene import Scene
from thinwall.geometry.grid import Box

LEVEL = thinwall.load(FIXTURES / "level-v1.json")


def in_text(picture):
    inks = {(0, 0, 0): "#", (255, 255, 255): "."}
    letters = "".join(inks.get(pixel, "-") for pixel in picture.getdata())
    return [letters[at : at + picture.width] for at in range(0, len(letters), picture.width)]


def test_on_paper_each_kind_of_mark_has_a_sign_of_its_own():
    level = drawn("+-+-+-+-+-+-+\n|sSa aDb b b|\n+-+-+-+-+-+-+", [((2, 0), (4, 0))], secrets="s")
    assert (
        in_text(paint(Scene(level), Box(0, 0, 6, 1), 14, "borders"))
        == dedent("""
        ####################################################################################
        #............##.........................####.......................................#
        #..........######....#...........#####..#..#.................#####.....#############
        #......#...######...###.........#######.#..#................#######....#############
        #.....###....##.....###........###...####..#...............###...###...#############
        #....#####...##....#####......###.....###..#..............###.....###..............#
        #...#############..#####......##.......##..#..............##.......##....#########.#
        #..##############.#######.....##.......##..#..............##.......##....#########.#
        #...#######..##...#######.....##.......##..#..............##.......##....#########.#
        #....#####...##..#########....###.....###..#..............###.....###..............#
        #.....###..###############.....###...####..#...............###...###.......#####...#
        #......#...################.....#######.#..#................#######........#####...#
        #............##..................#####..####.................#####.................#
        ####################################################################################
    """).split()
    )


@pytest.mark.parametrize("view", ["rooms", "painted"])
def test_a_small_plan_gives_rooms_their_own_colours_and_signs_theirs(view):
    picture = paint(Scene(LEVEL), LEVEL.box, 5, view)
    floors = {
        picture.getpixel((5 * x + 2, 5 * y + 2))
        for x, y in ((2, 2), (4, 0), (7, 0), (3, 6), (9, 7))
    }
    assert len(floors) == 5 and (255, 255, 255) not in floors
    assert picture.getpixel((2, 2)) == (130, 240, 140)  # the start
    assert picture.getpixel((15, 12)) == (240, 232, 214)  # a wall
    red, green, blue = picture.getpixel((17, 32))  # the lair
    assert (red > 2 * max(green, blue)) == (view == "rooms")


def test_a_plan_shows_neither_a_treasure_that_is_gone_nor_a_door_that_is_still_secret():
    def colours(*how):
        return {
            colour for _, colour in paint(Scene(LEVEL, *how), LEVEL.box, 12, "rooms").getcolors()
        }

    treasure, secret_door = (255, 190, 60), (255, 110, 230)
    assert colours("shown") >= {treasure, secret_door}
    assert not colours("walked") & {treasure, secret_door}
    assert colours("walked", LEVEL.passages, LEVEL.things) & {treasure, secret_door} == {
        secret_door
    }


def test_labels_lie_on_a_secret_door_beside_a_gate_and_on_a_free_cell_of_each_room():
    assert [(text, x, round(y, 2)) for text, x, y, _ in gm_labels(Scene(LEVEL))] == [
        *(("S", 1.5, 2), ("G1", 6.5, 4.35), ("G1", 3.5, 6.35)),
        *(("1", 1.5, 0.5), ("3", 7.5, 0.5), ("4", 1.5, 1.5), ("5", 6.5, 2.5)),
        ("9", 2.5, 5.5),
    ]
    moved = drawn("+-+-+-+-+-+\n|a a a a a|\n+-+-+-+-+-+", start=(2, 0), exit=(1, 0))
    assert gm_labels(Scene(moved))[0][:3] == ("1", 3.5, 0.5)


@pytest.mark.parametrize("style", STYLES)
def test_no_label_covers_another(style):
    for seed in range(5):
        labels = gm_labels(Scene(thinwall.generate(seed, style)))
        boxes = [
            (x * 48 + left, y * 48 + top, x * 48 + right, y * 48 + bottom)
            for text, x, y, _ in labels
            for left, top, right, bottom in [font(36).getbbox(text, anchor="mm")]
        ]
        for a, b in combinations(boxes, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_a_lock_and_its_key_are_named_in_their_colour_and_a_lever_at_its_door_only_once():
    things = key("1", 0, 0), key("2", 8, 0, "lever")
    level = drawn("+" + "-+" * 12 + "\n|a a a a1b b b b b2c c c|", things=things, start=(1, 0))
    assert [label[:3] for label in gm_labels(Scene(level))[:4]] == [
        *(("1", 4, 1.35), ("2", 9, 1.35), ("1", 0.5, 1.35), ("1", 2.5, 0.5))
    ]
    door, _, its_key, room = gm_labels(Scene(level))[:4]
    assert door.colour == its_key.colour != room.colour


@pytest.mark.parametrize("on_paper, ink", [(True, (0, 0, 0)), (False, (255, 0, 0))])
def test_a_label_is_centred_on_its_place_in_whichever_band_is_drawn(on_paper, ink):
    band = Image.new("RGB", (200, 120), "blue")
    write_labels(band, Box(2, 10, 7, 13), [Label("I", 3.5, 11.5, "#ff0000")], on_paper)
    left, top, right, bottom = ImageChops.difference(
        band, Image.new("RGB", band.size, "blue")
    ).getbbox()
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((60, 60), abs=2)
    assert 24 < bottom - top < 32 and band.getpixel((60, 60)) == ink


def test_the_grid_lies_between_the_cells_of_a_room_only():
    picture = Image.new("RGB", (9, 9), "white")
    draw_grid(picture, Scene(drawn("+-+-+-+\n|a a'b|\n+ +-+-+\n|a|")), Box(0, 0, 3, 3))
    assert in_text(picture) == ["...-....."] * 3 + [".--......"] + ["........."] * 5
