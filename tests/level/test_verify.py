"""Each rule, with a broken level that it catches."""

from dataclasses import replace

import pytest

from tests.support import drawn, key
from thinwall import Passage, Room, Thing, verify
from thinwall.geometry.region import Region
from thinwall.level.proof.playable import unplayable

SOUND = """
    +-+-+-+-+-+-+-+-+
    |a a a'h h h'b b|
    + +-+ +-+-+-+ + +
    |a|sSa|#|#|#|b b|
    + +-+ +#+#+#+D+-+
    |a a a|#|#|#|c c|
    +-+-+-+-+-+-+-+-+
"""
ROLES = {"hallways": "h", "secrets": "s", "hosts": {"s": "a"}}


def sound(**changes):
    return replace(drawn(SOUND, **ROLES), **changes)


def with_passage(a, b, kind):
    return sound(passages=(*sound().passages, Passage(a, b, kind)))


def redrawn(old, new, **roles):
    assert old in SOUND
    return drawn(SOUND.replace(old, new), **ROLES | roles)


BROKEN = {
    "Rule 1: room 1 is in more than one piece": redrawn("|a a a|#|#|#", "|a a a|#|a|#"),
    "Rule 2: 2 passages lead from (2, 0) to (3, 0)": with_passage((3, 0), (2, 0), "door"),
    "Rule 9: the treasure at (4, 1) is not solid": sound(things=(Thing("treasure", (4, 1)),)),
    "Rule 9: the column at (7, 0) is solid": sound(things=(Thing("column", (7, 0)),)),
    "Rule 9: the column at (8, 0) is off the map": sound(things=(Thing("column", (8, 0)),)),
    "Rule 9: the lava at (0, 0) cannot": sound(terrain={"lava": Region([(0, 0)])}),
    "Rule 9: the bridge at (4, 1) can": sound(terrain={"bridge": Region([(4, 1)])}),
    "Rule 11: the lock '1' needs one key, lever or chamber, and has 0": redrawn("+D+", "+1+"),
    "and has 2": redrawn("+D+", "+1+", things=[key("1", 0, 0), key("1", 1, 0, "lever")]),
    "Rule 11: the key at (0, 0) opens no lock": sound(things=(key("1", 0, 0),)),
    "Rule 11: the lever at (0, 0) opens no lock": sound(things=(Thing("lever", (0, 0)),)),
    "Rule 11: the troll at (0, 0) is not a key": redrawn(
        "+D+", "+1+", things=[key("1", 0, 0, "troll")]
    ),
    "Rule 12: secret room 19": drawn("+-+-+\n|aSs|\n+ +-+\n|~|#|", secrets="s"),
    "Rule 1: room 99 has no cells": sound(rooms=(*sound().rooms, Room(99, "cave", "room"))),
    "Rule 1: room 1 is listed 2 times": sound(rooms=(*sound().rooms, sound().rooms[0])),
    "do not share an edge": with_passage((6, 1), (7, 2), "door"),
    "leads into rock": with_passage((2, 1), (3, 1), "arch"),
    "has room 1 on both sides": with_passage((0, 0), (1, 0), "arch"),
    "Rule 3: rooms 2 and 3 touch but have no passage": redrawn("+D+", "+-+"),
    "Rule 3: rooms 2 and 3 have 2 passages": redrawn("+D+-+", "+D+'+"),
    "Rule 3: rooms 1 and 8 have 2 passages": with_passage((0, 1), (5, 0), "gate"),
    "Rule 4: hallway 8 opens at (4, 0)": with_passage((4, 0), (6, 2), "gate"),
    "Rule 4: hallway 8 has fewer than two": redrawn("h'b", "h|b"),
    "Rule 4: hallways 8 and 9 meet": redrawn("h h h", "h h'i", hallways="hi"),
    "it has: door": redrawn("sSa", "sDa"),
    "it has: none": redrawn("sSa", "s|a"),
    "it has: secret, gate": with_passage((1, 1), (6, 2), "gate"),
    "Rule 5: nest 19 is not enclosed": redrawn("|a a a|#", "|#|a a|#"),
    "Rule 5: room 3 has a host": drawn(SOUND, **ROLES | {"hosts": {"s": "a", "c": "b"}}),
    "Rule 6: room 2 cannot be walked to": redrawn("a'h", "a|h"),
    "Rule 6: room 3 can be reached only through a secret door": redrawn("+D+", "+S+"),
    "Rule 6: the exit is in a secret room": sound(exit=(1, 1)),
    "Rule 6: the start is in a secret room": sound(start=(1, 1)),
    "Rule 6: the start (4, 1) is in rock": sound(start=(4, 1)),
    "Rule 6: the gate at (7, 2) shares its cell": with_passage((0, 1), (7, 2), "gate"),
    "Rule 8: the map is 8x3": drawn(SOUND, **ROLES, side=3),
}


def test_a_sound_level_has_no_problems():
    assert verify(sound()) == []


@pytest.mark.parametrize("problem", BROKEN)
def test_a_broken_rule_is_caught(problem):
    assert any(problem in line for line in verify(BROKEN[problem])), verify(BROKEN[problem])


def test_a_problem_has_its_rule_and_the_cells_to_look_at():
    (cut_off,) = unplayable(drawn("+\n|a a|b b|", exit=(1, 0)))
    assert (cut_off.rule, cut_off.cells) == (6, ((2, 0), (3, 0)))
    assert cut_off.message == "Room 2 cannot be walked to from the start."
    (keyless,) = unplayable(drawn("+\n|a aPb|"))
    assert (keyless.rule, keyless.cells) == (11, ((1, 0), (2, 0)))
    assert "the portcullis from (1, 0) to (2, 0)" in keyless.message
