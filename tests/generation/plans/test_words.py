"""A plan is read in its author's words, and all that cannot be read is reported at once."""

from collections import Counter

import pytest

import thinwall
from tests.support import thinwall_command
from thinwall import ThinwallError, Vault, generate
from thinwall.generation.recipes.recipe import read_recipe, recipe_from


def plan_of(**rooms):
    return recipe_from({"plan": rooms}).planned()


def faults_in(tmp_path, text):
    path = tmp_path / "plan.toml"
    path.write_text(text, "utf-8")
    with pytest.raises(ThinwallError) as error:
        read_recipe(path)
    return str(error.value).split("\n")


@pytest.mark.parametrize(
    ("field", "typed", "meant"),
    [
        ("size", "Big", "large"),
        ("at", "end", "exit"),
        ("side", "NE", "north-east"),
        ("terrain", "lake", "water"),
        ("holds", "chest", "treasure"),
        ("holds", "4 beds", ["bed"] * 4),
        ("holds", "two shelves", ["shelf"] * 2),
        ("holds", "barrels", ["barrel"] * 3),
    ],
)
def test_a_word_with_one_meaning_is_read(field, typed, meant):
    assert plan_of(A={"to": "B"}, B={field: typed}) == plan_of(A={"to": "B"}, B={field: meant})


def test_a_circle_is_round_and_a_secret_door_is_secret():
    def level(shape, kind):
        plan = {"A": {"to": ["B", {"room": "C", "kind": kind}]}, "B": {"shape": shape}, "C": {}}
        return generate(1, recipe={"plan": plan})

    typed, clean = level("Circle", "secret door"), level("round", "secret")
    assert [room.cells for room in typed.rooms] == [room.cells for room in clean.rooms]
    assert typed.passages == clean.passages


@pytest.mark.parametrize("lock", ["iron", "iron key"])
@pytest.mark.parametrize("key", ["iron key", "The Iron Key", {"kind": "key", "opens": "iron"}])
def test_a_key_is_found_by_its_name_and_called_a_key_once(lock, key):
    plan = {"A": {"to": {"room": "B", "lock": lock}, "holds": [key]}, "B": {}}
    level = generate(1, recipe={"plan": plan})
    (found,) = (thing for thing in level.things if thing.is_key)
    assert (found.opens, found.title) == (lock, "iron key")


def test_a_plural_that_is_no_furniture_stays_one_marker():
    (marker,) = plan_of(A={"to": "B", "holds": "3 cultists"}, B={}).rooms[0].holds
    assert marker.kind == "3 cultists"


def test_a_marker_keeps_its_spelling_wherever_it_is_typed():
    plan = {"A": {"to": "B", "holds": "Count  Strahd"}, "B": {}}
    vault = Vault.from_text("w = Frau Weiß\n\n...\n.w.\n.+.")
    draft = thinwall.edit(generate(1))
    draft.place("McBain", draft.level.start)
    levels = generate(1, recipe={"plan": plan}), generate(1, vaults=[vault]), draft.level
    for level, label in zip(levels, ("Count Strahd", "Frau Weiß", "McBain"), strict=True):
        stored = thinwall.loads(thinwall.dumps(level))
        assert Counter(thing.label for thing in stored.things)[label] == 1


def test_every_fault_is_reported_at_once_by_its_line(tmp_path):
    lines = faults_in(
        tmp_path,
        'loops = "many"\n'
        "[plan]\n"
        '"Hall" = { to = ["Crpyt"], size = "20x30" }\n'
        "# size = 3\n"
        '"Crypt" = { shape = "star", colour = "red" }\n',
    )
    expected = [
        (1, "loops"),
        (3, "Did you mean 'Crypt'"),
        (3, "Write size = 24 for feet, or size = 600 for squares"),
        (5, "star"),
        (5, "colour"),
    ]
    assert len(lines) == len(expected)
    for number, words in expected:
        assert any(f"line {number}" in line.lower() and words in line for line in lines)


def test_slips_in_toml_are_reported_together_with_what_to_write(tmp_path):
    lines = faults_in(
        tmp_path,
        "[plan]\nGuard Room = { to = [Crypt] }\nCrypt = { at = \u201cexit\u201d, to = [] }\n",
    )
    assert len(lines) == 3
    for line, words in zip(lines, ('"Guard Room"', '"Crypt"', '"exit"'), strict=True):
        assert f"Write {words}, in straight quotes" in line


def test_a_room_may_be_wrapped_over_lines(tmp_path):
    path = tmp_path / "plan.toml"
    path.write_text('[plan]\nA = { to = "B",\n  size = "small",\n}\nB = {}\n', "utf-8")
    assert read_recipe(path).planned() == plan_of(A={"to": "B", "size": "small"}, B={})


def test_text_that_is_wrapped_is_explained(tmp_path):
    (line,) = faults_in(tmp_path, '[plan]\nA = { notes = "One\nand two" }\n')
    assert "Line 2" in line and 'put it between """' in line


def test_the_command_prints_a_line_for_each_fault(tmp_path):
    path = tmp_path / "plan.toml"
    path.write_text('[plan]\nA = { to = "C" }\nB = { side = "up" }\n', "utf-8")
    done = thinwall_command("export", "--recipe", path, "-o", tmp_path / "map.png")
    assert done.returncode == 2 and len(done.stderr.splitlines()) == 2


@pytest.mark.parametrize("spaces", [1, 8, 9])
def test_a_size_with_spaces_round_it_is_the_same_size(spaces):
    def made(size):
        plan = {"A": {"size": size, "to": ["B"]}, "B": {}}
        return thinwall.generate(1, recipe={"plan": plan}).rows()

    assert made(" " * spaces + "50 ") == made(50)
