"""What a cavern puts on the screen of someone else's game."""

from contextlib import suppress
from random import Random

import pytest
from PIL import Image, ImageChops
from pyglet.math import Vec2

import thinwall
from tests.level.test_draft import random_edit
from tests.support import drawn
from thinwall import ThinwallError
from thinwall.art.paint import paint
from thinwall.art.scene import Scene

pytestmark = pytest.mark.linux

ROOMS = drawn(
    "+\n" + "\n+ + + + + + + + +\n".join(["|a a a a|b b b b|"] * 2 + ["|a a a aDb b b b|"] * 1),
    start=(0, 0),
    exit=(1, 0),
)
MAGENTA = 255, 0, 255


def share_that_differs(one, other, by=8):
    apart = ImageChops.difference(one, other).convert("L").histogram()
    return sum(apart[by:]) / sum(apart)


def monsters_at(*points, size=10):
    import arcade

    monsters = arcade.SpriteList()
    monsters.extend(arcade.SpriteSolidColor(size, size, *it, MAGENTA) for it in points)
    return monsters


def is_magenta(colour):
    return colour[0] > 60 and colour[2] > 40 and colour[1] < 12


@pytest.mark.parametrize(("cell_size", "zoom"), [(24, 1), (48, 0.5), (12, 2)])
def test_with_no_torch_it_is_the_painted_picture(cavern_of, shot, cell_size, zoom):
    level = thinwall.generate(3, size=(40, 30))
    picture = shot(cavern_of(level, cell_size=cell_size), zoom=zoom).crop((160, 0, 1120, 720))
    painted = paint(Scene(level), level.box, 24)
    assert share_that_differs(picture, painted) < 0.001


def test_the_sprite_lists_draw_the_same_as_a_scene_and_name_what_they_are(cavern_of, shot, window):
    import arcade

    cavern = cavern_of(level := thinwall.generate(4, size=(40, 30)))
    ours = shot(cavern)
    window.clear(color=ours.getpixel((0, 0)))
    with arcade.Camera2D(position=cavern.rect.center).activate():
        arcade.Scene.from_tilemap(cavern).draw(pixelated=True)
    assert share_that_differs(arcade.get_image(components=3), ours) < 0.001
    lists = cavern.sprite_lists
    assert {it.properties["passage"] for it in lists["doors"]} == {
        it for it in level.passages if it.edge
    }
    key = next(it for it in lists["things"] if it.properties["kind"] == "key")
    assert cavern.to_cell(key) == key.properties["thing"].at
    cavern.draft.remove(key.properties["thing"])
    assert key not in lists["things"]


@pytest.mark.parametrize("style", ["caverns", "halls", "islands"])
def test_after_any_edits_it_looks_and_collides_as_one_made_afresh(cavern_of, shot, style):
    from thinwall.arcade import Cavern

    def parts(cavern):
        lists = {**cavern.sprite_lists, "solids": cavern.solids}
        return {
            name: sorted((it.position, it.texture.atlas_name, it.size) for it in sprites)
            for name, sprites in lists.items()
        }

    level = thinwall.generate(2, size=(30, 24), recipe={"base": style, "ways_back": False})
    rng, cavern = Random(style), cavern_of(level)
    parts(cavern)
    for _ in range(25):
        shot(cavern)
        level = cavern.draft.level
        with suppress(ThinwallError):
            random_edit(cavern.draft, rng, level)
        if rng.random() < 0.3:
            cavern.blast(cavern.to_world(rng.choice(level.walls()).a), 50)
        if cavern.shut and rng.random() < 0.3:
            cavern.open(rng.choice(list(cavern.shut)))
    cavern.save("a.json")
    fresh = Cavern.load("a.json")
    assert fresh.shut == cavern.shut
    assert parts(fresh)["solids"] == parts(cavern)["solids"]
    for name in "floors", "decor", "terrain", "walls", "wall faces", "floor edges":
        assert parts(fresh)[name] == parts(cavern)[name], name
    assert share_that_differs(shot(fresh), shot(cavern)) < 0.001


def test_no_light_crosses_a_thin_wall_and_a_monster_behind_it_is_not_drawn(cavern_of, shot):
    cavern = cavern_of(ROOMS, cell_size=48)
    here, beside, behind = (cavern.to_world(it) for it in ((3, 2), (2, 1), (4, 2)))
    monsters = monsters_at(beside, behind)
    floor_behind = cavern.to_world((5, 2))
    shut = shot(cavern, torch=here, sprites=[monsters])
    assert is_magenta(shut.colour(beside)) and not is_magenta(shut.colour(behind))
    assert monsters[1].visible and monsters[0].color[:3] == MAGENTA

    (door,) = cavern.shut
    cavern.open(door)
    opened = shot(cavern, torch=here, sprites=monsters)
    assert is_magenta(opened.colour(behind))
    assert sum(opened.colour(floor_behind)) > sum(shut.colour(floor_behind)) + 60

    cavern.close(door)
    remembered = shot(cavern, torch=here, sprites=monsters)
    assert not is_magenta(remembered.colour(behind))
    assert sum(shut.colour(floor_behind)) < sum(remembered.colour(floor_behind))
    assert sum(remembered.colour(floor_behind)) < 0.7 * sum(opened.colour(floor_behind))


def test_a_light_follows_its_sprite_stops_at_a_wall_and_goes_out_with_it(cavern_of, shot):
    cavern = cavern_of(ROOMS, cell_size=48)
    cavern.open(*cavern.shut)
    cavern.torch_radius = 4 * 48
    torch, near, beyond = (cavern.to_world(it) for it in ((0, 2), (3, 0), (4, 0)))
    shot(cavern, torch=beyond)
    unlit = shot(cavern, torch=torch)
    (lamp,) = lamps = monsters_at(cavern.to_world((7, 0)))
    cavern.add_light(lamp, 3 * 48, (0, 0, 255))
    assert shot(cavern, torch=torch).colour(near) == unlit.colour(near)
    lamp.position = near
    lit = shot(cavern, torch=torch)
    assert lit.colour(near)[2] > unlit.colour(near)[2] + 25
    assert lit.colour(beyond) == unlit.colour(beyond)
    lamps.remove(lamp)
    assert shot(cavern, torch=torch) == unlit


def test_a_blast_shows_and_lets_light_through_in_the_next_frame(cavern_of, shot):
    cavern = cavern_of(ROOMS, cell_size=48)
    here, behind = cavern.to_world((3, 0)), cavern.to_world((4, 0))
    monsters = monsters_at(behind)
    assert not is_magenta(shot(cavern, torch=here, sprites=monsters).colour(behind))
    cavern.blast((here + behind) / 2, 30)
    assert is_magenta(shot(cavern, torch=here, sprites=monsters).colour(behind))
    assert cavern.draft.passage_between((3, 0), (4, 0)).kind == "gap"


def test_a_secret_room_is_hidden_until_its_door_is_opened(cavern_of, shot):
    cavern = cavern_of(drawn("+\n|a aSs s|", secrets="s", exit=(0, 0), start=(1, 0)), cell_size=48)
    here, secret = cavern.to_world((1, 0)), cavern.to_world((2, 0))
    hidden = shot(cavern, torch=here).colour(secret)
    cavern.open(*cavern.shut)
    assert sum(shot(cavern, torch=here).colour(secret)) > sum(hidden) + 80


@pytest.mark.parametrize("zoom", [0.02, 0.2, 0.7, 1.3, 5])
@pytest.mark.parametrize("angle", [0, 30])
def test_any_zoom_and_angle_fills_the_window_and_puts_things_in_place(
    cavern_of, shot, window, zoom, angle
):
    import arcade

    cavern = cavern_of()
    start = cavern.to_world(cavern.draft.level.start)
    camera = arcade.Camera2D(position=start + Vec2(8, 5), zoom=zoom)
    camera.angle = angle
    monsters = monsters_at(start, size=int(max(6, 6 / zoom)))
    for torch in None, start:
        picture = shot(cavern, camera=camera, torch=torch, sprites=monsters)
        assert is_magenta(picture.colour(start))
        corners = ((x, y) for x in (0, window.width - 1) for y in (0, window.height - 1))
        assert all(max(picture.getpixel(it)) > 0 for it in corners)


def test_a_second_camera_has_its_own_part_of_the_window_and_the_state_is_kept(
    cavern_of, shot, window
):
    import arcade

    cavern, ctx = cavern_of(), window.ctx
    start = cavern.to_world(cavern.draft.level.start)
    alone = shot(cavern, at=start, torch=start)
    inset = arcade.Camera2D(arcade.LBWH(0, 0, 300, 200), cavern.rect.center, zoom=0.25)
    gui = arcade.Camera2D(arcade.LBWH(10, 20, 700, 600), scissor=arcade.LBWH(30, 40, 500, 400))

    def state():
        matrices = ctx.projection_matrix, ctx.view_matrix
        places = ctx.active_framebuffer, ctx.viewport, ctx.scissor, ctx.current_camera
        return *matrices, *places, ctx.is_enabled(ctx.BLEND), ctx.blend_func

    with gui.activate(), ctx.enabled(ctx.BLEND):
        before = state()
        cavern.draw(inset)
        cavern.draw_minimap(arcade.LBWH(-999, 0, 100, 100))
        assert state() == before
    both = arcade.get_image(components=3)
    assert ImageChops.difference(both, alone).getbbox() == (0, 520, 300, 720)


def test_the_minimap_shows_what_the_torch_has_seen_and_with_none_everything(
    cavern_of, shot, window
):
    import arcade

    def floor_shown(cavern):
        window.clear()
        cavern.draw_minimap(arcade.LBWH(100, 100, 200, 150))
        picture = arcade.get_image(components=3)
        assert all(
            abs(a - b) < 5 for a, b in zip(picture.getbbox(), (100, 470, 300, 620), strict=True)
        )
        return sum(picture.convert("L").histogram()[45:])

    cavern = cavern_of()
    whole = floor_shown(cavern)
    shot(cavern, torch=cavern.to_world(cavern.draft.level.start))
    assert 500 < floor_shown(cavern) < whole * 0.7


@pytest.mark.parametrize("sizes", [(128, 128, 128), (16, 300, 7)])
def test_a_games_own_three_textures_make_floors_walls_and_doors(cavern_of, shot, sizes):
    import arcade

    from thinwall.arcade import Tiles

    colours = (0, 200, 0), (200, 0, 0), (0, 0, 200)
    floor, wall, door = (
        arcade.Texture(Image.new("RGBA", (size, size + 9), colour))
        for size, colour in zip(sizes, colours, strict=True)
    )
    cavern = cavern_of(ROOMS, cell_size=64, tiles=Tiles(floor=floor, wall=wall, door=door))
    picture = shot(cavern)
    places = cavern.to_world((2, 1)), *(cavern.to_world((3, y)) + Vec2(32, 0) for y in (1, 2))
    assert tuple(map(picture.colour, places)) == colours
    for points, _ in cavern.draft.outlines():
        for x, y in points:
            if x > 2:  # clear of the stairs
                assert picture.colour((x * 64, cavern.rect.top - y * 64)) in colours[1:]
