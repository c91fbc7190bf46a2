"""A cavern's places, doors, blasts, files and errors."""

import subprocess
import sys
from pathlib import Path

import pytest

import thinwall
from tests.support import drawn
from thinwall import Passage, ThinwallError

pytestmark = pytest.mark.linux


def test_points_are_arcades_and_cells_are_ours(cavern_of):
    cavern = cavern_of(cell_size=32)
    assert cavern.to_world((0, 31)) == (16, 16) and cavern.to_cell((0, 0)) == (0, 31)
    assert cavern.rect.size == (40 * 32, 32 * 32)
    assert all(
        cavern.to_cell(cavern.to_world(it)) == it for it in cavern.draft.level.box.grown(2).cells()
    )


def test_doors_and_locks_start_shut_and_a_wide_door_opens_as_one(cavern_of):
    level = thinwall.generate(1, "halls", hallway_width=2)
    cavern = cavern_of(level)
    assert set(cavern.shut) == {
        it for it in level.passages if it.lock or it.kind in ("door", "secret")
    }
    double = next(it for it in level.doorways() if it.title == "double door")
    cavern.open(double.first)
    assert cavern.shut.isdisjoint(double.passages)
    cavern.draft.set_passage(Passage(*double.first.ends, "door", "new lock"))
    assert cavern.draft.passage_between(*double.first.ends) not in cavern.shut
    wall = next(it for it in level.walls() if level.room_at(it.a) and level.room_at(it.b))
    assert cavern.draft.breach(*wall, "door") in cavern.shut


def test_a_blast_makes_floor_and_gaps_and_leaves_doors_and_things(cavern_of):
    cavern = cavern_of(drawn("+\n|a a|b b|\n+ + + + +\n|a aDb b|"))
    cavern.draft.place("crate", (2, 2))
    cavern.blast(cavern.to_world((1, 1)), 36)
    level = cavern.draft.level
    assert [cell for cell in [(0, 2), (1, 2), (2, 2), (1, 3)] if level.room_at(cell)] == [
        (0, 2),
        (1, 2),
    ]
    assert {it.kind for it in level.passages} == {"door", "gap"} and level.things_at((2, 2))
    cavern.blast((-500, -500), 10)
    cavern.blast((0, 0), 1e9)
    assert sum(room.size for room in cavern.draft.level.rooms) == level.width * level.height - 1


def test_a_world_in_any_state_is_saved_and_loaded(cavern_of, shot):
    from thinwall.arcade import Cavern

    cavern = cavern_of(cell_size=32)
    level = cavern.draft.level
    key = next(it for it in level.things if it.kind == "key")
    cavern.draft.remove(key)
    cavern.open(next(iter(cavern.shut)))
    cavern.blast(cavern.to_world(level.exit), 90)
    here = cavern.to_world(level.start)
    shot(cavern, torch=cavern.to_world(level.exit))
    before = shot(cavern, torch=here)
    cavern.fields["name"] = "Ọ̀yọ́"
    for _ in range(2):
        cavern.save("game.json", path=here, keys=[key.opens])
    again = Cavern.load("game.json")
    assert again.fields == {"name": "Ọ̀yọ́", "path": list(here), "keys": [key.opens]}
    assert (again.shut, again.cell_size) == (cavern.shut, 32)
    assert again.draft.level == cavern.draft.level == thinwall.edit("game.json").level
    assert not again.draft.level.fields
    assert shot(again, torch=here) == before


def test_a_field_that_cannot_be_saved_leaves_the_file_as_it_was(cavern_of):
    cavern = cavern_of()
    cavern.save("game.json", score=1)
    before = Path("game.json").read_bytes()
    with pytest.raises(ThinwallError, match="'player'"):
        cavern.save("game.json", player=object())
    assert Path("game.json").read_bytes() == before and cavern.fields == {"score": 1}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("Cavern('moss')", "Expected a Level"),
        ("Cavern(level, cell_size=0)", "cell_size is pixels"),
        ("Cavern(level, tiles='stone.png')", "Expected a Tiles"),
        ("Tiles(floor='missing.png', wall=3)", "floor's picture"),
        ("Cavern.load('missing.json')", "missing.json"),
        ("cavern.draw(None)", "Expected a Camera2D"),
        ("cavern.draw(camera, [sprite])", "SpriteLists"),
        ("cavern.draw(camera, torch=True)", "A point is two numbers"),
        ("cavern.draw_minimap((0, 0, 9, 9))", "Expected a Rect"),
        ("cavern.add_light(sprite, -1)", "radius is pixels"),
        ("cavern.add_light(sprite, 9, 'red')", "A colour is"),
        ("cavern.to_world((0.5, 1))", "A cell is two whole numbers"),
        ("cavern.raycast((0, 0), (float('nan'), 0))", "A point is two numbers"),
        ("cavern.open(None)", "Expected a Passage"),
        ("cavern.open(thinwall.Passage((0, 0), (0, 1), 'door'))", "no passage"),
        ("cavern.close(next(it for it in level.passages if it not in cavern.shut))", "to shut"),
        ("cavern.blast(sprite, 'big')", "radius is pixels"),
        ("PhysicsEngine(cavern, sprite)", "Expected a Cavern"),
        ("PhysicsEngine(None, cavern)", "Expected a Sprite"),
    ],
)
def test_a_wrong_argument_gets_one_clear_error(cavern_of, call, words):
    import arcade

    import thinwall.arcade

    cavern = cavern_of()
    names = vars(thinwall.arcade) | {"cavern": cavern, "level": cavern.draft.level}
    names |= {"camera": arcade.Camera2D(), "sprite": arcade.Sprite(), "thinwall": thinwall}
    with pytest.raises(ThinwallError, match=words):
        eval(call, names)


def test_a_cavern_before_a_window_gets_one_clear_error(display):
    program = "import thinwall.arcade as it, thinwall; it.Cavern(thinwall.generate())"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stderr.endswith("A Cavern needs a window. Make an arcade.Window first.\n")
