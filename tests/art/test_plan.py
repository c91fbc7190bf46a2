"""Plans, the grid and the game master's labels."""

from textwrap import dedent

import pytest
from PIL import Image

import thinwall
from tests.support import FIXTURES, drawn
from thinwall.art.notes import draw_grid, gm_labels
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


def test_labels_lie_on_a_secret_door_above_a_gate_and_on_a_free_cell_of_each_room():
    assert [(text, x, round(y, 2)) for text, x, y, _ in gm_labels(Scene(LEVEL))] == [
        *(("S", 1.5, 2), ("G1", 6.5, 2.65), ("G1", 3.5, 4.65)),
        *(("1", 1.5, 0.5), ("2", 4.5, 0.5), ("3", 6.5, 0.5), ("4", 1.5, 1.5), ("5", 6.5, 2.5)),
        ("9", 2.5, 5.5),
    ]
    moved = drawn("+-+-+-+-+-+\n|a a a a a|\n+-+-+-+-+-+", start=(2, 0), exit=(1, 0))
    assert gm_labels(Scene(moved))[0][:3] == ("1", 3.5, 0.5)


def test_the_grid_lies_between_the_cells_of_a_room_only():
    picture = Image.new("RGB", (9, 9), "white")
    draw_grid(picture, Scene(drawn("+-+-+-+\n|a a'b|\n+ +-+-+\n|a|")), Box(0, 0, 3, 3))
    assert in_text(picture) == ["...-....."] * 3 + [".--......"] + ["........."] * 5
