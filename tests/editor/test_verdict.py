"""The verdict names the fault, shows where it is, and its mend makes the level playable."""

import json

import pytest

import thinwall
from tests.support import drawn, key
from thinwall.formats.level_file import loads_to_mend

THREE = """
    +-+-+-+-+-+-+
    |a a{}b b{}c c|
    + + + + + + +
    |a a|b b|c c|
    +-+-+-+-+-+-+
"""


@pytest.mark.parametrize(
    ("ways", "things", "words", "rooms", "mend"),
    [
        ("D|", [], "Room 3 is cut off.", {3}, "Dig a hallway"),
        ("|D", [], "2 rooms are cut off.", {2, 3}, "Dig a hallway"),
        (
            "SD",
            [],
            "2 rooms are behind a secret door, and not a secret room.",
            {2, 3},
            "Dig a hallway",
        ),
        ("D1", [key("1", 4, 1)], "The 1 key is behind its own lock.", {3}, "Move it"),
        ("D1", [], "The 1 lock has no key.", set(), "Put one down"),
        ("DD", [key("1", 1, 1)], "The 1 key is not needed.", set(), "Remove it"),
        ("D>", [], "This drop has no way back.", {3}, "Dig a way back"),
    ],
)
def test_a_fault_is_named_shown_and_mended(hand, ways, things, words, rooms, mend):
    hand = hand(drawn(THREE.format(*ways), things=things))
    verdict = hand.verdict
    assert (verdict.playable, verdict.words, verdict.mend.label) == (False, words, mend)
    assert set(map(hand.level.owner, verdict.ground)) == rooms and (rooms or verdict.spots)
    hand.mend()
    assert hand.verdict.playable


def test_a_sound_level_has_its_par_its_way_and_the_order_of_its_locks(hand):
    level = thinwall.generate("moss")
    verdict = hand(level).verdict
    assert verdict.words == f"It can be finished. Par is {len(level.solution()) - 1} steps."
    assert [thing.opens for thing in verdict.keys] == level.lock_order()
    assert verdict.solution == level.solution()


@pytest.mark.parametrize("style", ["caverns", "halls", "warren", "packed", "islands"])
def test_walling_up_any_chokepoint_is_mended_in_a_few_clicks(hand, style):
    level = thinwall.generate(1, style, (40, 32))
    for passage in level.chokepoints()[:5]:
        own = hand(level)
        with own.document.stroke() as draft:
            draft.wall(*passage.ends)
        for _ in range(3):
            if not own.verdict.playable:
                own.mend()
        assert own.verdict.playable


def test_a_file_that_breaks_every_rule_opens_and_can_be_mended(hand):
    level = thinwall.generate(1, "halls", (30, 25))
    file = json.loads(thinwall.dumps(level))
    file["start"] = [-4, 99]
    file["rooms"][0]["mood"] = "grim"
    del file["rooms"][-1]
    file["cells"][0][0] = 1
    file["passages"].append({"a": [0, 5], "b": [0, 6], "kind": "door"})
    file["things"].append({"kind": "ogre", "at": [200, 0], "hp": 9})
    broken, told = loads_to_mend(json.dumps(file), "it")
    assert told == [
        "Room 1 was in 2 pieces, and each is a room.",
        "The door at (0, 5) joined no two rooms, and is gone.",
    ]
    hand = hand(broken)
    for _ in range(8):
        if not hand.verdict.playable:
            hand.mend()
    mended = thinwall.loads(thinwall.dumps(hand.level))
    assert mended.room(1).fields == {"mood": "grim"} and mended.things[-1].fields == {"hp": 9}
