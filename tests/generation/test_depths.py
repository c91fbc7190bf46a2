"""Rule 17: what lies below a level is one thing wherever it is asked, and can always be made."""

import json
import shutil
from pathlib import Path

import pytest
from pypdfium2 import PdfDocument

import thinwall
from tests.support import FIXTURES, assert_one_line, below, thinwall_command
from thinwall import ThinwallError
from thinwall.command.options import source_from_options
from thinwall.generation.depths import depths_from, most_depths_from
from thinwall.play.exporting import Order, export
from thinwall.play.saves.saved_games import SavedGames

SMALL = {"size": (30, 25)}
BOSS = "at = exit\no = ogre\n\n .......\n..B.Y.B..\n....o....\n.O..>..O.\n ...+..."


def by_the_stairs(source, count):
    levels = [source.level()]
    while len(levels) < count:
        source = source.below(levels[-1])
        levels.append(source.level())
    return levels


def by_the_command(words, count):
    done = thinwall_command("export", *words.split(), "--depths", count, "-o", "d.json", "--force")
    assert done.returncode == 0, done.stderr
    return [thinwall.load(f"d-{depth}.json") for depth in range(1, count + 1)]


def relics(levels):
    return [sum(thing.kind == "relic" for thing in level.things) for level in levels]


@pytest.mark.parametrize(
    "options, styles",
    [
        ({}, ["caverns", "islands", "halls"]),
        ({"style": "expedition-2"}, ["islands", "halls", "warren"]),
        ({"style": "warren", "size": "30x25"}, ["warren"] * 3),
        ({"recipe": Path("crypt.toml")}, ["crypt"] * 3),
    ],
)
def test_the_stairs_the_command_the_library_and_a_file_all_give_the_same_depths(options, styles):
    Path("crypt.toml").write_text('base = "halls"\nrooms = 3\nkeys = [0, 0]\nexit = [9, 9]')
    levels = by_the_stairs(source_from_options("moss", **options), 3)
    assert [level.style for level in levels] == styles
    words = " ".join(f"--{name} {value}" for name, value in options.items())
    assert by_the_command(f"--seed moss {words}", 3) == levels
    assert by_the_stairs(source_from_options(level=Path("d-1.json")), 3) == levels
    assert list(map(thinwall.load, thinwall.export(levels[0], "e.json", depths=3))) == levels


def test_the_menus_export_follows_the_stairs_too():
    levels = by_the_stairs(source_from_options("moss", "expedition-1", size="16x16"), 2)
    folder = export(Path(), lambda done: None, Order(levels[0], depths=2))
    assert list(map(thinwall.load, sorted(folder.glob("*.json")))) == levels


def test_an_expedition_saved_by_release_2_goes_on_to_its_relic():
    shutil.copytree(FIXTURES / "release-2.0/game", SavedGames().folder / "old")
    level = SavedGames().open(SavedGames().folder / "old")[0].here.walk.level
    levels = depths_from(level, most_depths_from(level, 10))
    assert [it.style for it in levels] == ["halls", "warren", "packed", "gauntlet"]
    assert relics(levels) == [0, 0, 0, 1] and levels[1].start == level.exit


def test_nothing_lies_below_an_expeditions_relic():
    done = thinwall_command("export", "--seed", "moss", "--depths", "7", "-o", "a.md")
    assert_one_line(done, 2, "after 6 depths")
    assert below(source_from_options("1", "expedition-6")) is None


def test_a_recipes_relic_is_on_the_last_depth_and_the_stairs_lead_there():
    Path("r.toml").write_text("relic = true")
    levels = by_the_command("--seed 1 --size 30x25 --recipe r.toml", 3)
    assert relics(levels) == [0, 0, 1]
    assert by_the_stairs(source_from_options(level=Path("d-1.json")), 3) == levels
    alone = thinwall.generate(1, recipe="r.toml", **SMALL)
    assert relics([alone]) == [1] and depths_from(alone, 3) == levels


def test_a_relic_stays_in_a_level_that_has_a_users_words():
    text = thinwall.dumps(thinwall.generate(1, recipe={"relic": True}, **SMALL))
    level = thinwall.loads(text.replace('{"id":1,', '{"id":1,"notes":"Mine.",'))
    with pytest.raises(ThinwallError, match="after 1 depth"):
        thinwall.export(level, "a.md", depths=2)


def test_the_last_printed_depth_has_no_stairs_down():
    level = thinwall.generate(1, **SMALL)
    for name in ("a.md", "a.pdf", "a.txt"):
        thinwall.export(level, name, depths=2, gm=name == "a.pdf")
    upper, lower = Path("a.md").read_text().split("# Depth 2")
    assert "**Down:**" in upper and "**Down:**" not in lower and "**End:**" in lower
    pages = [page.get_textpage().get_text_range() for page in PdfDocument("a.pdf")]
    assert ["stairs down" in text for text in pages[::2]] == [True, False]
    assert [">" in Path(f"a-{depth}.txt").read_text() for depth in (1, 2)] == [True, False]


def rats(draft):
    draft.place("rat", draft.level.start)


def blob(site):
    return site.mask((dx, dy) for dx in range(-2, 3) for dy in range(-2, 3))


@pytest.mark.parametrize(
    "own, name",
    [({"stages": [rats]}, "the stage rats"), ({"shapes": {"blob": blob}}, "the shape blob")],
)
def test_depths_are_never_silently_made_without_a_users_functions(own, name):
    levels = [thinwall.generate(seed, **SMALL, **own) for seed in ("den", "den@2", "den@3")]
    with pytest.raises(ThinwallError, match=f"without {name}.* pass the list"):
        thinwall.export(levels[0], "a.json", depths=3)
    for given in levels, levels[1:]:
        written = thinwall.export(levels[0], "a.json", depths=given, force=True)
        assert list(map(thinwall.load, written)) == levels
    _, lower = by_the_stairs(source_from_options(level=Path("a-1.json")), 2)
    assert f"This level is made without {name}." in lower.shortfalls
    done = thinwall_command("export", "--level", "a-1.json", "--depths", "2", "-o", "b.md")
    assert_one_line(done, 0, f"Depth 2: This level is made without {name}.")


def test_the_stairs_can_be_taken_whatever_has_become_of_a_files_recipe():
    file = json.loads(thinwall.dumps(thinwall.generate(1, "halls", rooms=4, **SMALL)))
    file["recipe"] |= {"lakes": "many", "dragons": 2, "shapes": {"cross": 1}}
    Path("a.json").write_text(json.dumps(file))
    _, lower = by_the_stairs(source_from_options(level=Path("a.json")), 2)
    assert sum(room.ordinary for room in lower.rooms) == 4
    assert all(word in lower.shortfalls[0] for word in ("lakes", "dragons", "cross"))


@pytest.mark.parametrize("size", [(24, 20), (20, 16)])
@pytest.mark.slow
def test_the_stairs_can_be_taken_though_a_vault_does_not_fit_below(size):
    made = []
    for seed in range(1, 29):
        try:
            level = thinwall.generate(seed, size=size, vaults=[BOSS, "library"])
        except ThinwallError:
            continue
        made += depths_from(level, 4)
    assert len(made) >= 20 and not any(map(thinwall.verify, made))
    for level in made:
        whole = level.room_at(level.exit).vault and any(it.vault == "library" for it in level.rooms)
        assert whole or any("does not fit" in line for line in level.shortfalls)


def test_the_manuals_ogre_is_at_the_exit_of_every_depth_of_seed_5():
    levels = depths_from(thinwall.generate(5, size=(24, 20), vaults=[BOSS, "library"]), 3)
    assert [level.room_at(level.exit).vault for level in levels] == ["vault"] * 3


def test_a_plans_own_notes_do_not_hold_its_relic_on_the_first_depth():
    recipe = {
        "plan": {"Hall": {"to": ["Lair"], "notes": "Two guards."}, "Lair": {}},
        "last": {"plan": {"Lair": {"holds": ["dragon"]}}},
    }
    level = thinwall.loads(thinwall.dumps(thinwall.generate(1, recipe=recipe)))
    levels = depths_from(level, 3)
    assert [it.ends_in_relic for it in levels] == [False, False, True]
    assert ["dragon" in {thing.kind for thing in it.things} for it in levels] == [0, 0, 1]


def test_the_width_and_the_count_of_rooms_go_down_an_expedition():
    levels = depths_from(thinwall.generate(1, "expedition-2", hallway_width=2, rooms=12), 3)
    assert [it.style for it in levels] == ["islands", "halls", "warren"]
    assert [it.recipe["hallway_width"] for it in levels] == [(2, 2)] * 3
    assert [sum(room.ordinary for room in it.rooms) for it in levels] == [12] * 3


def test_one_depth_that_is_asked_for_is_the_last_and_has_no_stairs_down():
    level = thinwall.generate("moss", "halls")
    thinwall.export(level, "library.md", depths=1)
    thinwall.export(level, "unasked.md")
    thinwall_command("export", "--seed=moss", "--style=halls", "--depths=1", "-o", "command.md")
    keys = [Path(f"{name}.md").read_text("utf-8") for name in ("library", "command", "unasked")]
    assert ["**Down:**" in key for key in keys] == [False, False, True]
