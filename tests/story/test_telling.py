import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

import thinwall
from tests.support import FIXTURES, STYLES
from thinwall import ThinwallError, generate
from thinwall.generation.depths import depths_from
from thinwall.generation.recipes.recipe import style_text
from thinwall.story.survey import Survey
from thinwall.story.tables import tables_from
from thinwall.system.resources import plans


def lines_of(level, label=""):
    pairs = ((id, line) for id, lines in level.story.rooms.items() for line in lines)
    return [(id, line) for id, line in pairs if line.label.startswith(label)]


def levels(style, count=6):
    return (generate(seed, style) for seed in range(count))


@pytest.mark.parametrize("style", STYLES)
def test_a_story_has_every_part_and_no_blank(style):
    for level in levels(style):
        labels = Counter(line.label for line in level.story.lines)
        assert labels.keys() >= {"Built", "Now", "Hook", "Zones", "Wandering", "True rumour"}
        assert labels["False rumour"] == 2
        assert len(lines_of(level, "Boss")) == 1
        texts = [line.text for line in (*level.story.lines, *(it for _, it in lines_of(level)))]
        assert not [it for it in texts if re.search(r"[{}\[\]]|^[a-z]|\.\.", it)]


@pytest.mark.parametrize("style", STYLES)
def test_danger_rises_towards_the_exit_and_some_rooms_stay_empty(style):
    for level in levels(style):
        order = [room.id for room in Survey(level).rooms]
        dangers = [
            line.label
            for _, line in sorted(lines_of(level, "Danger"), key=lambda it: order.index(it[0]))
        ]
        assert len(dangers) > 1 and dangers == sorted(dangers)
        busy = {id for id, line in lines_of(level) if line.sign}
        assert level.owner(level.start) not in busy and len(busy) <= 0.85 * len(order)
        assert lines_of(level, "Boss")[0][0] == level.owner(level.exit)
        assert len(lines_of(level, "Bargain")) <= 1


@pytest.mark.parametrize("style", STYLES)
def test_each_key_chest_trap_and_secret_is_told_of_where_it_is(style):
    for level in levels(style):
        keys = {(it.opens, level.owner(it.at)) for it in level.things if it.kind == "key"}
        assert {(line.key[0], id) for id, line in lines_of(level, "Key")} == keys
        for _, line in lines_of(level, "Key"):
            assert re.search("is (guarded|hidden)", line.text)
        chests = Counter(level.owner(it.at) for it in level.things if it.kind == "treasure")
        assert Counter(id for id, line in lines_of(level, "Loot") if line.treasure) == chests
        secrets = [it.first for it in level.doorways() if it.first.kind == "secret"]
        clues = {line.door: id for id, line in lines_of(level, "Clue")}
        assert clues.keys() == {way.ends for way in secrets}
        assert all(id not in map(level.owner, door) for door, id in clues.items())
        signs = [(id, line.at) for id, line in lines_of(level) if line.sign]
        assert all(level.owner(at) == id and not level.things_at(at) for id, at in signs)


def test_a_zone_behind_one_lock_has_one_faction():
    for level in levels("halls"):
        zones = next(line.text for line in level.story.lines if line.label == "Zones")
        holder = {
            int(id): name
            for name, ids in re.findall(r"(\w[\w' ]+) have ([\d, ]+)", zones)
            for id in re.findall(r"\d+", ids)
        }
        shut = [way for way in level.passages if way.lock or way.kind == "secret"]
        first = {level.owner(cell) for cell in level.distances(level.start, shut=shut)}
        assert len({holder[id] for id in first if id in holder}) == 1
        assert holder[level.owner(level.exit)] != holder[1]


def test_a_plans_notes_and_markers_are_left_to_speak_for_their_rooms():
    plan = {
        "Gate": {"to": "Kitchen"},
        "Kitchen": {"notes": "The cook is asleep.", "to": "Den"},
        "Den": {"holds": ["dragon"]},
    }
    level = generate(1, recipe={"plan": plan})
    assert not level.story.lines
    assert {line.label for _, line in lines_of(level)} <= {"Trap", "Clue", "Loot", "Key"}
    signed = {id for id, line in lines_of(level) if line.sign}
    assert signed.isdisjoint(level.room_named(name).id for name in ("Kitchen", "Den"))


def test_a_story_can_be_added_to_an_old_level_and_no_word_of_it_changes():
    old = thinwall.load(FIXTURES / "release-2.0/level.json")
    new = thinwall.loads(thinwall.dumps(thinwall.tell(old)))
    assert old.story is None and new.story.rooms and new.story == thinwall.tell(old).story
    assert thinwall.dumps(new.with_story(None)) == thinwall.dumps(old)


def test_one_room_is_told_anew_and_all_else_stays():
    level = generate(1, "halls")
    id = lines_of(level, "Danger")[0][0]
    other = thinwall.tell(level, [id], seed="again").story
    assert other.lines == level.story.lines
    assert {it for it, lines in level.story.rooms.items() if other.rooms[it] != lines} == {id}
    assert thinwall.tell(level, seed="again").story.rooms != level.story.rooms


def test_a_users_tables_take_the_place_of_ours_however_they_were_saved():
    Path("t.toml").write_bytes(b'\xef\xbb\xbfHooks = ["Fetch {Prize}."]\r\n\r\nloot = ["a pea"]')
    Path("r.toml").write_text('base = "halls"\nstory = "t.toml"')
    level = generate(1, recipe="r.toml")
    Path("t.toml").unlink()  # the level holds them
    for own in level, thinwall.tell(thinwall.loads(thinwall.dumps(level))):
        assert [it.text[:10] for it in own.story.lines if it.label == "Hook"] == ["Fetch the "]
        assert all("a pea;" in line.text.lower() for _, line in lines_of(own, "Loot"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hook = ['x']", "hooks"),
        ("hooks = []", "hooks"),
        ("hooks = ['{king}']", "king"),
        ("[[traps]]\nname = 'pit'", "warning"),
        ("hooks = [", "story's tables: Line 1"),
    ],
)
def test_bad_tables_get_one_line(text, words):
    with pytest.raises(ThinwallError, match=words):
        tables_from(text)


def one_shots(count=20, **recipe):
    return [
        generate(f"week {n}", size=(30, 25), recipe={"rooms": 7, **recipe}) for n in range(count)
    ]


def whole_text(level):
    return "\n".join(map(str, (*level.story.lines, *(line for _, line in lines_of(level)))))


def test_one_shots_all_have_loot_differ_in_shape_and_let_everyone_named_be_met():
    shapes = set()
    for level in one_shots():
        assert lines_of(level, "Loot")
        met = {role for _, line in lines_of(level) for role in line.who}
        now = next(line.text for line in level.story.lines if line.label == "Now").lower()
        assert {role for role, name in level.story.cast.items() if name.lower() in now} == met
        assert ("rival" in met) == ("rivals" in met)
        shapes.add((len(lines_of(level, "Trap")), "rival" in met, bool(lines_of(level, "Captive"))))
    assert len(shapes) > 5 and len({traps for traps, *_ in shapes}) > 2


def test_half_a_year_of_weeks_has_no_holders_twice_and_as_many_are_in_earnest():
    assert len({level.story.cast["holders"] for level in one_shots(26)}) == 26
    assert len(tables_from(in_earnest=True).holders) == len(tables_from().holders)


@pytest.mark.parametrize("foes", ["goblins", "Undead", " cultist", "bandits", "beasts"])
def test_foes_choose_who_holds_the_place(foes):
    every = (*tables_from(in_earnest=True).holders, *tables_from().holders)
    wanted = {it.name for it in every if it.kinds[0].startswith(foes.strip().lower())}
    assert {level.story.cast["holders"] for level in one_shots(8, foes=foes)} == wanted


def test_unknown_foes_get_one_line_with_the_names():
    with pytest.raises(ThinwallError, match="goblins"):
        generate(1, recipe={"foes": "accountants"})


@pytest.mark.parametrize("style", ["caverns", "halls", "gauntlet"])
def test_no_room_and_no_guardian_comes_twice_in_three_depths(style):
    for seed in range(4):
        depths = depths_from(generate(seed, style), 3)
        names = [
            it.name for level in depths for it in level.rooms if not it.hallway and not it.vault
        ]
        assert len(set(names)) == len(names)
        stories = (level.kept_story.story.on_depth(False, False) for level in depths)
        lines = (it for story in stories for own in story.rooms.values() for it in own)
        guardians = [it.text.split(", ")[:2] for it in lines if it.label == "Boss"]
        assert [len(set(part)) for part in zip(*guardians, strict=True)] == [3, 3]


def test_telling_a_whole_level_anew_changes_its_premise_and_the_depths_below_follow():
    level = generate("moss", "halls")
    other = thinwall.tell(level, seed="again")
    for label in "Built", "Now", "Hook":
        assert (
            len({it.text for own in (level, other) for it in own.story.lines if it.label == label})
            == 2
        )
    assert depths_from(other, 2)[1].story.cast == other.story.cast != level.story.cast


def test_a_trap_of_the_users_is_a_trap_and_not_the_boss():
    level = generate(1, recipe={"plan": {"Hall": {"to": "Lair"}, "Lair": {"holds": ["pit trap"]}}})
    assert "pit trap" not in whole_text(level) and lines_of(level, "Boss")
    assert [id for id, _ in lines_of(level, "Trap")] == [level.room_named("Lair").id]


@pytest.mark.parametrize("plan", plans())
def test_a_shipped_plan_has_a_story_of_its_own(plan):
    one, other = generate(1, plan), generate(2, plan)
    assert [line.label for line in one.story.lines] == ["Built", "Now", "Hook"]
    assert one.story.lines == other.story.lines
    assert {line.label for _, line in lines_of(one)} <= {"Trap", "Clue", "Loot", "Key"}
    own = tomllib.loads(style_text(plan))["story"]["loot"]
    assert all(
        any(it in line.text.lower() for it in map(str.lower, own))
        for _, line in lines_of(one, "Loot")
    )


def test_a_plan_on_a_shipped_plans_style_does_not_get_its_story():
    level = generate(1, recipe={"base": "tomb", "plan": {"A": {"to": "B"}, "B": {}}})
    assert "Oswen" not in whole_text(level)
