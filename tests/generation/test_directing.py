"""A given start or exit, strictness, and stages and themes of the user's own."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image

import thinwall
from tests.support import STYLES, assert_one_line, thinwall_command
from thinwall import ThinwallError
from thinwall.art.theme import atlas
from thinwall.level.editing.steps import Replay

HALLS = atlas.picture("atlas/halls")


@st.composite
def maps_with_ends(draw):
    size = draw(st.tuples(st.integers(8, 60), st.integers(8, 60)))
    cells = st.tuples(*(st.sampled_from((0, side - 1)) | st.integers(0, side - 1) for side in size))
    return size, draw(st.none() | cells), draw(st.none() | cells)


@settings(max_examples=400)
@given(st.integers(), st.sampled_from(STYLES), maps_with_ends())
@pytest.mark.slow
def test_the_stairs_go_on_any_cells_that_are_asked_for(seed, style, asked):
    size, start, exit = asked
    assume(not (start and exit) or max(abs(start[0] - exit[0]), abs(start[1] - exit[1])) >= 3)
    level = thinwall.generate(seed, style, size, start=start, exit=exit)
    assert (level.start, level.exit) == (start or level.start, exit or level.exit)
    assert thinwall.verify(level) == [] and level.start != level.exit


@pytest.mark.parametrize(
    "ends, words",
    [
        ({"start": (64, 0)}, "off a map of 64x56"),
        ({"start": (5, 5), "exit": (6, 7)}, "3 cells apart"),
    ],
)
def test_stairs_that_cannot_be_are_refused(ends, words):
    with pytest.raises(ThinwallError, match=words):
        thinwall.generate(1, **ends)


def test_depths_below_a_given_exit_still_line_up():
    level = thinwall.generate(1, size=(30, 25), start=(0, 0), exit=(15, 12))
    first, second, third = map(thinwall.load, thinwall.export(level, "a.json", depths=3))
    assert (first, second.start, third.start) == (level, (15, 12), second.exit)


def test_strict_makes_a_shortfall_an_error():
    too_many = {"size": (12, 12), "rooms": 90}
    (first, *_) = thinwall.generate(1, **too_many).shortfalls
    with pytest.raises(ThinwallError) as caught:
        thinwall.generate(1, **too_many, strict=True)
    assert first in str(caught.value)
    assert thinwall.generate(1, strict=True) == thinwall.generate(1)
    with pytest.raises(ThinwallError, match="No dragon"):
        thinwall.generate(1, stages=[lambda draft: draft.fall_short("No dragon.")], strict=True)


def furnish(draft):
    room = draft.level.room_at(draft.level.exit)
    for kind in ("Ogre", "statue"):
        draft.place(kind, draft.rng.choice(draft.free_cells(room)))
    draft.lay("lava", draft.free_cells(room)[:1])
    draft.lay("rug", draft.free_cells(room))
    draft.describe(room, name="Den")
    arch = next(way for way in draft.level.passages if way.kind == "arch" and not way.lock)
    draft.set_passage(replace(arch, kind="door"))


def test_a_stage_changes_what_it_says_and_nothing_else():
    recipe = {"base": "halls", "furniture": 0, "vault_share": 0, "nests": 0, "pillars": 0}
    plain, level = (thinwall.generate(3, recipe=recipe, stages=it) for it in ([], [furnish]))
    before, after = (it.room_at(it.exit) for it in (plain, level))
    ogre, statue = (it for it in level.things if it not in plain.things)
    assert (ogre.kind, statue.kind, after.name) == ("ogre", "statue", "Den")
    assert {level.terrain_at(it) for it in set(before.cells) - set(after.cells) - {statue.at}} == {
        "lava"
    }
    assert after.size == before.size - 2 and level.terrain["rug"] & after.ground
    assert [way.kind for way in set(level.passages) - set(plain.passages)] == ["door"]
    assert [it for it in level.rooms if it != after] == [it for it in plain.rooms if it != before]
    assert thinwall.loads(thinwall.dumps(level)) == level

    steps = list(thinwall.build_steps(3, recipe=recipe, stages=[furnish]))
    assert steps[-1].level == level and "furnish" in steps[-1].caption
    assert [way for step in steps for way in step.passages] == list(level.passages)
    thinwall.export(level, "a.gif", steps=steps, cell_size=2)


@pytest.mark.parametrize("style", STYLES)
def test_a_solid_thing_can_go_on_any_free_cell(style):
    def clutter(draft):
        for room in draft.level.rooms:
            while cells := draft.free_cells(room):
                draft.place("boulder", draft.rng.choice(cells))

    level = thinwall.generate(2, style, (30, 25), stages=[clutter])
    assert len(level.things) > len(thinwall.generate(2, style, (30, 25)).things)


def lock_with_no_key(draft):
    draft.set_passage(replace(draft.level.passages[0], lock="mine"))


def key_behind_its_door(draft):
    way = draft.level.chokepoints()[0]
    near = draft.level.distances(draft.level.start, shut=[way])
    draft.set_passage(replace(way, lock="mine"))
    draft.place("key", way.b if way.a in near else way.a, opens="mine")


def flood_the_start(draft):
    draft.lay("water", [draft.level.start])


def flood_a_room(draft):
    draft.lay("water", draft.level.rooms[2].cells)


def thing_in_rock(draft):
    draft.place("ogre", (0, 0))


@pytest.mark.parametrize("stage", [flood_the_start, flood_a_room, thing_in_rock])
def test_a_stage_that_makes_a_bad_edit_is_named(stage):
    with pytest.raises(ThinwallError, match=f"The stage {stage.__name__} failed. The "):
        thinwall.generate("moss", stages=[stage])


def test_a_stage_can_dig_breach_and_undo_and_its_steps_replay():
    def annex(draft):
        wall = next(it for it in draft.level.walls() if draft.terrain_at(it.b) == "rock")
        draft.dig([wall.b])
        draft.fill([wall.b])
        draft.undo()
        draft.place("rat", wall.b, hp=3)

    *_, last = steps = list(thinwall.build_steps("moss", stages=[annex]))
    replay = Replay(steps, 64, 56)
    replay.seek(len(steps))
    assert replay.layout().rows() == last.level.rows() != thinwall.generate("moss").rows()
    assert last.level.things[-1].fields == {"hp": 3}


@pytest.mark.parametrize("stage", [lock_with_no_key, key_behind_its_door])
def test_a_stage_that_breaks_a_rule_is_named(stage):
    with pytest.raises(ThinwallError, match=f"The stage {stage.__name__} breaks the rules. Rule"):
        thinwall.generate("moss", stages=[stage])


def test_a_theme_beside_a_recipe_paints_the_level_wherever_it_goes():
    Path("mine").mkdir()
    assert thinwall_command("theme", "halls", "-o", "mine/Red Tiles.png").returncode == 0
    with Image.open("mine/Red Tiles.png") as tiles:
        red = Image.new("RGBA", tiles.size, (200, 0, 0))
        red.putalpha(tiles.convert("RGBA").getchannel("A"))
    red.save("mine/Red Tiles.png")
    Path("mine/red.toml").write_text('base = "halls"\ntheme = "Red Tiles.png"')
    level = thinwall.generate(1, size=(20, 20), recipe="mine/red.toml")
    assert level.rows() == thinwall.generate(1, "halls", (20, 20)).rows()
    thinwall.save(level, "a.json")
    shutil.rmtree("mine")
    stored = thinwall.load("a.json")
    _, sheet = thinwall.export(stored, "a.tmx")
    with Image.open(sheet) as tileset:
        for picture in thinwall.picture(stored), tileset.convert("RGB"):
            assert max(picture.getcolors(10**6))[1] in ((200, 0, 0), (0, 0, 0))
            assert (200, 0, 0) in dict(map(reversed, picture.getcolors(10**6)))


@pytest.mark.parametrize(
    "make, words",
    [
        (lambda path: None, "mine.png"),
        (lambda path: path.write_text("text"), "is not one"),
        (lambda path: Image.new("RGB", (10, 10)).save(path), "not 10x10"),
        (lambda path: path.write_bytes(bytes(9_000_000)), "over the limit of 8 MB"),
        (lambda path: HALLS.convert("RGB").save(path), "no transparency"),
        (lambda path: HALLS.convert("RGB").convert("RGBA").save(path), "no transparency"),
        (lambda path: HALLS.convert("L").convert("I;16").save(path), "16-bit grey"),
    ],
)
def test_a_theme_that_cannot_be_used_gets_one_line(make, words):
    make(Path("mine.png"))
    Path("a.toml").write_text('theme = "mine.png"')
    assert_one_line(thinwall_command("export", "--recipe", "a.toml", "-o", "a.png"), 2, words)


def test_a_theme_saved_with_no_compression_paints_the_same_and_makes_a_small_file():
    HALLS.save("mine.png", compress_level=0)
    level = thinwall.generate(1, size=(20, 20), recipe={"base": "halls", "tiles": "mine.png"})
    assert thinwall.picture(level) == thinwall.picture(thinwall.generate(1, "halls", (20, 20)))
    assert len(thinwall.dumps(level)) < 300_000 < Path("mine.png").stat().st_size


def test_a_stage_that_yields_is_run_and_one_that_is_async_is_refused():
    def yielding(draft):
        yield draft.place("rat", draft.level.start)
        draft.place("cat", draft.level.exit)

    async def waiting(draft):
        draft.place("rat", draft.level.start)

    assert {"rat", "cat"} <= {it.kind for it in thinwall.generate(1, stages=[yielding]).things}
    with pytest.raises(ThinwallError, match="The stage waiting is async"):
        thinwall.generate(1, stages=[waiting])
