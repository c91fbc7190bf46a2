"""Which tile goes where: floors, wall corners, terrain, decoration and lights."""

from collections import Counter
from dataclasses import replace

import pytest
from PIL import Image, ImageStat

import thinwall
from tests.support import FIXTURES, STYLES, beside, drawn, key, level_of
from thinwall import Passage, Thing
from thinwall.art.paint import paint
from thinwall.art.painted import placement
from thinwall.art.painted.corners import corners
from thinwall.art.painted.decor import decor_at, lights
from thinwall.art.painted.patches import patches
from thinwall.art.painted.terrain import terrain
from thinwall.art.scene import Scene
from thinwall.art.theme import sheet as tiles
from thinwall.art.theme.atlas import atlas
from thinwall.art.theme.sheet import Piece, Signed, Swatch, Tile
from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region

CONTENTS = thinwall.load(FIXTURES / "level-v1-contents.json")
FIELD = level_of(dict.fromkeys(Box(0, 0, 40, 40).cells(), "a"))


def cell_of(placed):
    return (placed.x + 12) // 24, (placed.y + 12) // 24


def shaped(level, shape):
    return replace(level, rooms=tuple(replace(room, shape=shape) for room in level.rooms))


def test_the_parts_of_an_atlas_lie_where_its_layout_says():
    assert [tiles.floor_tile(0, (0, 0)), tiles.floor_tile(1, (5, 2))] == [0, 2 * 16 + 5]
    assert tiles.floor_tile(7, (3, 3)) == 8 * 16 - 1
    walls = [tiles.wall_tile(corner, n) for n in range(3) for corner in tiles.WALL_CORNERS]
    assert (len(set(walls)), min(walls), max(walls)) == (135, 8 * 16, 16 * 16 + 12)
    assert max(Tile) < tiles.player_tile((0, 1), 0) == 21 * 16
    assert tiles.player_tile((0, -1), 2) == 21 * 16 + 11
    assert tiles.top_left(tiles.circle_tile(4, 3)) == (4 * 24, 25 * 24)


def test_each_corner_gets_the_tile_for_its_own_floors_and_walls():
    level = shaped(drawn("+-+-+\n|a|b|\n+ + +\n|a|b|\n+-+-+"), "rectangle")
    found = {
        cell_of(placed): tiles.WALL_CORNERS[(placed.tile - 8 * 16) % 48]
        for placed in placement.walls(Scene(level), Box(0, 0, 9, 9))
    }
    # Floor at NW, NE, SW and SE; then walls to the N, E, S and W.
    assert {at: "".join(str(int(flag)) for flag in corner) for at, corner in found.items()} == {
        **{(0, 0): "00010110", (1, 0): "00110111", (2, 0): "00100011"},
        **{(0, 1): "01011010", (1, 1): "11111010", (2, 1): "10101010"},
        **{(0, 2): "01001100", (1, 2): "11001101", (2, 2): "10001001"},
    }


def test_hallways_and_secret_rooms_have_floors_of_their_own_and_a_shore_has_its_rooms():
    level = drawn("+-+-+-+-+-+\n|sSh'a ~ ~|", hallways="h", secrets="s", start=(2, 0))
    floors = [placed.tile for placed in placement.floors(Scene(level), level.box)]
    own = (1 + Scene(level).salt) % 5
    assert floors == [tiles.floor_tile(n, (x, 0)) for x, n in enumerate([6, 5, own, own, 5])]


def test_only_an_open_way_has_a_threshold():
    def sills(*how):
        found = placement.thresholds(Scene(CONTENTS, *how), CONTENTS.box)
        return {(tile, x // 12, y // 12) for tile, x, y in found}

    assert sills() == {
        *((Tile.THRESHOLD_V, 11, 0), (Tile.THRESHOLD_V, 5, 2)),
        *((Tile.THRESHOLD_H, 12, 3), (Tile.THRESHOLD_H, 0, 5)),
    }
    assert sills("shown", CONTENTS.passages) - sills() == {(Tile.THRESHOLD_V, 5, 8)}


@pytest.mark.parametrize("top, way", [((1, 0), "s"), ((0, 1), "e"), ((1, 2), "n"), ((2, 1), "w")])
def test_a_drop_points_to_its_foot(top, way):
    level = level_of({top: "a", (1, 1): "b"}, [Passage(top, (1, 1), "arch", one_way=True)])
    tile, x, y = placement.place_mark(Scene(level), Scene(level).marks()[0])
    assert (tile.file, x, y) == (f"tiles/drop_{way}", 12 * top[0] + 12, 12 * top[1] + 12)


def test_a_lock_shows_until_its_key_is_taken_and_a_lever_stays_pulled():
    def files(taken):
        scene = Scene(CONTENTS, taken=taken)
        placed = (placement.place_mark(scene, mark).tile for mark in scene.marks())
        unsigned = (tile.tile if isinstance(tile, Signed) else tile for tile in placed)
        return {tile.file[6:] for tile in unsigned if isinstance(tile, Piece)}

    before, after = files(()), files(CONTENTS.things)
    assert before - after == {"padlock_gold", "key_gold", "cog", "portcullis_h", "lever"}
    assert after - before == {"raised_h", "pulled_lever"}


def test_each_mark_is_in_exactly_one_of_the_boxes_that_cover_a_level():
    scene = Scene(CONTENTS)
    parts = [mark for cell in CONTENTS.box.cells() for mark in scene.marks(Box.at(cell))]
    assert Counter(parts) == Counter(scene.marks())


def test_a_patch_of_terrain_is_four_corner_pieces_and_a_bridge_knows_its_ends():
    def pieces(laid):
        level = drawn("+     +\n|a a a|\n" * 3, terrain=laid)
        found = terrain(Scene(level), level.box)
        return [(*cell_of(placed), placed.tile.column, placed.tile.row) for placed in found]

    assert pieces({(1, 1): "grass"}) == [(1, 1, 8, 5), (2, 1, 4, 6), (1, 2, 2, 9), (2, 2, 1, 10)]
    assert pieces({(0, 1): "bridge", (2, 2): "bridge"}) == [(0, 1, 7, 4), (2, 2, 9, 10)]


def test_water_runs_on_under_rock_and_grass_does_not():
    def shapes(name):
        level = drawn("+-+\n|a|", terrain={(0, 0): name})
        return [placed.tile.column for placed in terrain(Scene(level), level.box)]

    assert (shapes("shallows"), shapes("grass")) == ([15] * 4, [8, 4, 2, 1])


def test_pure_greys_become_the_themes_stone_and_magentas_the_locks_colour():
    def tile(theme, name, colour=""):
        return atlas(theme).tile(Piece(f"tiles/{name}", colour=colour))

    assert tile("halls", "column") != tile("warren", "column")
    colours = (tile("halls", "key_gold", it).getcolors() for it in ("#00c800", "#0000c8"))
    green, blue = ({colour for _, colour in found} for found in colours)
    assert (0, 200, 0, 255) in green - blue and (0, 0, 200, 255) in blue - green


def decor_of(level, secrets="shown"):
    scene = Scene(level, secrets)
    return {cell: it for cell in level.box.cells() if (it := decor_at(scene, cell))}


def test_decoration_is_sparse_varied_and_follows_the_seed():
    counts = [len(decor_of(replace(FIELD, seed=str(seed)))) for seed in range(10)]
    assert all(0.08 < count / 1600 < 0.32 for count in counts) and len(set(counts)) > 7
    litter = Counter(it.tile for it in decor_of(FIELD).values())
    assert all(litter[tile] > 15 for tile in (Tile.PEBBLES, Tile.PEBBLES_2, Tile.CRACK))


def test_what_glows_stands_by_a_wall_but_not_under_one_and_is_a_light():
    for seed in range(7):
        level = replace(FIELD, seed=str(seed), things=())
        glowing = {cell: it.light for cell, it in decor_of(level).items() if it.light}
        assert all(y > 0 and not all(map(level.owner, beside((x, y)))) for x, y in glowing)
        assert dict(lights(Scene(level), level.box)) == glowing | {level.exit: Swatch.TORCH}


def test_nothing_lies_on_terrain_things_or_stairs_but_a_hidden_key_leaves_no_gap():
    first, second, third, *_ = decor_of(FIELD)
    wet = drawn("+-+\n|a|", terrain={second: "shallows"}).terrain
    level = replace(FIELD, things=(key("gold", *first),), terrain=wet, start=third)
    assert decor_of(FIELD).keys() - decor_of(level).keys() == {first, second, third}
    assert first in decor_of(level, "mapped")


def test_the_lairs_circle_is_drawn_whole_or_not_at_all():
    def circle(exit):
        rooms = (replace(FIELD.rooms[0], role="lair"),)
        found = decor_of(replace(FIELD, rooms=rooms, exit=exit))
        return {cell: it.tile for cell, it in found.items() if not it.stands_alone}

    wanted = {(8 + x, 18 + y): tiles.circle_tile(x, y) for x, y in Box(0, 0, 5, 5).cells()}
    assert circle((10, 20)) == wanted and circle((1, 20)) == {}


def test_fire_and_keys_give_light_and_a_fifth_of_a_lava_pool_does():
    pool = dict.fromkeys(Box(3, 3, 8, 8).cells(), "lava")
    things = Thing("campfire", (1, 0)), key("gold", 2, 0)
    level = drawn("+-+-+-+-+\n|a   a a|", terrain=pool, things=things, exit=(0, 0))
    lit = dict(lights(Scene(level), level.box))
    assert (lit[1, 0], lit[2, 0]) == (Swatch.FIRE, Swatch.TORCH)
    assert sorted(x for x, y in lit if (x, y) in pool) == [3, 4, 5, 6, 7]


STEPS = """
    +-+-+-+-+
    |a|#|#|#|
    + +-+-+-+
    |a a|#|#|
    + + +-+-+
    |a a a|#|
    + + + +-+
    |a a aDb|
    +-+-+-+-+
"""


def slopes(level):
    return {it.at: tuple(it.slope) for it in corners(Scene(level), Box(0, 0, 9, 9)) if it.slope}


def test_in_a_cave_steps_are_one_slope_and_lone_bends_are_round_but_jambs_stay_square():
    found = slopes(drawn(STEPS))
    assert [found[at] for at in ((1, 1), (2, 1), (2, 2))] == [(1, 1, 1), (2, 1, 1), (1, 1, 1)]
    assert found[0, 4] == (1, 0, 0) and not {(3, 3), (3, 4)} & found.keys()


def test_a_built_room_stays_square_and_a_vault_slopes_only_along_its_steps():
    assert slopes(shaped(drawn(STEPS), "rectangle")) == {}
    found = slopes(shaped(drawn(STEPS), "vault"))
    assert (2, 1) in found and (0, 4) not in found


def test_a_slope_is_painted_as_a_straight_line_with_floor_right_up_to_it():
    picture = paint(Scene(level := drawn(STEPS, start=(0, 3))), level.box, 24).convert("L")
    cap, rock = ([picture.getpixel((n + dx, n - 12)) for n in range(28, 60)] for dx in (0, 16))
    assert min(cap) > 100 > 40 > max(rock)
    assert picture.getpixel((24, 23)) > 30  # the corner of a rock cell


def test_an_atlas_from_1_0_has_no_slopes_and_still_paints_every_wall(monkeypatch):
    monkeypatch.setattr(atlas("caverns"), "has_slopes", False)
    assert max(it.tile for it in placement.walls(Scene(drawn(STEPS)), Box(0, 0, 9, 9))) < 17 * 16


def test_moss_lies_in_patches_of_several_cells_and_a_hall_has_a_carpet():
    def shapes(level, name):
        scenes = (Scene(replace(level, seed=seed)) for seed in "abcdef")
        return Counter(
            it.tile.column
            for scene in scenes
            for it in patches(scene, level.box)
            if name in it.tile.file
        )

    moss = shapes(FIELD, "moss")
    assert moss[15] > 100 and len(moss) > 12 and not shapes(FIELD, "rug")
    assert shapes(shaped(FIELD, "rectangle"), "rug")[15] > 30


def test_twin_gates_share_a_sign_that_no_other_pair_has():
    level, signs = thinwall.generate(1, "islands", (100, 100)), {}
    for mark in Scene(level).marks():
        if mark.twin:
            signs.setdefault(placement.place_mark(Scene(level), mark).tile, set()).add(
                mark.cells[0]
            )
    gates = [set(way.ends) for way in level.passages if way.kind == "gate"]
    assert len(gates) > 8 and sorted(map(sorted, signs.values())) == sorted(map(sorted, gates))


@pytest.mark.parametrize("style", STYLES)
def test_what_stops_a_step_differs_from_every_floor_in_brightness(style):
    def brightness(terrain):
        draft = thinwall.edit(level)
        cells = level.rooms[0].ground.inner().inner() - Region([level.start])
        draft.lay(terrain, cells := Region(it for it in cells if not level.things_at(it)))
        picture = paint(Scene(draft.level), Box.at(cells.centre), 24, "painted")
        return ImageStat.Stat(picture.convert("L")).mean[0]

    level = replace(drawn("\n".join(["+", *["|" + "a " * 11, "+"] * 11])), theme=style)
    colours = map(atlas(style).floor_colour, range(8))
    floors = [Image.new("RGB", (1, 1), colour).convert("L").getpixel((0, 0)) for colour in colours]
    walked = [*floors, brightness("shallows")]
    assert max(map(brightness, ("water", "chasm"))) < 0.65 * min(walked)
    assert brightness("lava") > 1.15 * max(floors)
