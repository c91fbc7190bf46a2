import re
from collections import Counter
from pathlib import Path

import pytest

import thinwall
from tests.support import FIXTURES, STYLES
from thinwall import ThinwallError, generate
from thinwall.story.survey import Survey
from thinwall.story.tables import tables_from


def lines_of(level, label=""):
    pairs = ((id, line) for id, lines in level.story.rooms.items() for line in lines)
    return [(id, line) for id, line in pairs if line.label.startswith(label)]


def levels(style, count=6):
    return (generate(seed, style) for seed in range(count))


@pytest.mark.parametrize("style", [*STYLES, "tomb", "one-shot"])
def test_a_story_has_every_part_and_no_blank(style):
    for level in levels(style):
        labels = Counter(line.label for line in level.story.lines)
        assert labels.keys() >= {"Built", "Now", "Hook", "Zones", "Wandering", "True rumour"}
        assert labels["False rumour"] == 2
        assert labels["Boss"] + len(lines_of(level, "Boss")) == 1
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
        assert len(lines_of(level, "Bargain")) == 1


@pytest.mark.parametrize("style", STYLES)
def test_each_key_chest_trap_and_secret_is_told_of_where_it_is(style):
    for level in levels(style):
        keys = {(it.opens, level.owner(it.at)) for it in level.things if it.kind == "key"}
        assert {(line.key[0], id) for id, line in lines_of(level, "Key")} == keys
        for _, line in lines_of(level, "Key"):
            assert re.search("is (carried|guarded|hidden)", line.text)
        chests = Counter(level.owner(it.at) for it in level.things if it.kind == "treasure")
        assert Counter(id for id, _ in lines_of(level, "Loot")) == chests
        secrets = [it.first for it in level.doorways() if it.first.kind == "secret"]
        clues = {line.door: id for id, line in lines_of(level, "Clue")}
        assert clues.keys() == {way.ends for way in secrets}
        assert all(id not in map(level.owner, door) for door, id in clues.items())
        signs = [(id, line.at) for id, line in lines_of(level) if line.sign]
        assert all(level.owner(at) == id and not level.things_at(at) for id, at in signs)
        assert lines_of(level, "Trap")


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
    signed = {id for id, line in lines_of(level) if line.sign}
    assert signed.isdisjoint(level.room_named(name).id for name in ("Kitchen", "Den"))
    assert lines_of(level, "Boss")[0][1].text.startswith("The dragon here")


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
        assert {line.text[:5] for _, line in lines_of(own, "Loot")} == {"A pea"}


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
