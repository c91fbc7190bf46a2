"""Numbers for the fifth edition."""

import json
import re
from itertools import product
from pathlib import Path

import pypdfium2
import pytest

import thinwall
from tests.story.test_telling import lines_of
from tests.support import FIXTURES, assert_one_line, thinwall_command
from thinwall import ThinwallError, generate
from thinwall.generation.stories import told_for
from thinwall.level.model.story import Group
from thinwall.level.rules.numbers import Party, fight_for
from thinwall.story.survey import Survey


def fights_in(level):
    """Return the XP of each room's fight, in the order of walking."""
    texts = (str(level.story.rooms.get(room.id, "")) for room in Survey(level).rooms)
    return [int(xp.replace(",", "")) for text in texts for xp in re.findall(r"([\d,]+) XP", text)]


@pytest.mark.parametrize(
    ("party", "budgets"), [((4, 3), (600, 900, 1600)), ((1, 20), (6400, 13200, 22000))]
)
def test_the_budgets_are_the_srds(party, budgets):
    assert tuple(map(Party(*party).budget, (2, 4, 6))) == budgets


def test_every_party_gets_fights_that_fit_its_budget_and_rise_to_the_boss():
    for party in map(Party._make, product(range(1, 9), range(1, 21))):
        plain = [fight_for(Group("rats", 3, danger, 3), party).xp for danger in range(1, 6)]
        led = [fight_for(Group("rats", 3, danger, 3, "Ann"), party).xp for danger in range(2, 7)]
        assert plain == sorted(plain) and led[-1] >= max(plain + led), party
        for danger, xp in (*enumerate(plain, 1), *enumerate(led, 2)):
            assert party.budget(danger) / 2 <= xp <= party.budget(danger), (party, danger)


def test_each_group_and_trap_has_numbers_that_agree_with_its_line_and_its_sign():
    for seed in range(6):
        level = generate(seed, "halls", recipe=None)
        assert "XP" not in repr(level.story)
        level = told_for(level, "5x7")
        assert max(fights_in(level)) == fights_in(level)[-1] <= Party(5, 7).budget(6)
        for lines in level.story.rooms.values():
            for line, after in zip(lines, (*lines[1:], None), strict=True):
                if line.sign == "trap":
                    assert re.search(r"DC \d+ to notice.*save", after.text)
                elif line.sign in ("monster", "boss"):
                    assert re.search(r"AC \d+, \d+ hp, speed .* to hit, \dd\d+.* XP", after.text)
                    assert not line.caption[0].isdigit() or after.text[0] == line.caption[0]


def test_treasure_grows_with_the_party():
    level = generate(1, "halls")
    gold = [
        int(
            re.search(r"([\d,]+) gp", lines_of(told_for(level, party), "Loot")[0][1].text)[
                1
            ].replace(",", "")
        )
        for party in ("1x1", "4x1", "4x5", "4x20")
    ]
    assert gold == sorted(set(gold))


def test_a_party_changes_only_numbers_is_stored_and_can_be_taken_off():
    level = generate(1, "halls")
    stored = thinwall.loads(thinwall.dumps(told_for(level, "8 X 12")))
    assert stored.story == generate(1, recipe={"base": "halls", "party": "8x12"}).story
    assert told_for(stored, "").story == level.story


def test_a_story_from_release_3_gets_numbers_too():
    level = told_for(thinwall.load(FIXTURES / "release-3.0/level.json"), "4x3")
    groups = [line for _, line in lines_of(level) if line.sign in ("monster", "boss")]
    assert len(fights_in(level)) == len(groups) > 1


def test_a_users_foes_get_numbers_and_their_bystanders_do_not():
    plan = {"A": {"to": "B", "holds": ["cook"]}, "B": {"holds": ["6 giant rats", "ogre", "desk"]}}
    level = generate(1, recipe={"plan": plan, "party": "4x3"})
    rats, ogre = sorted(line.text for _, line in lines_of(level, "Numbers") if "XP" in line.text)
    assert rats.startswith("6 giant rats") and ogre.startswith("Ogre")
    assert 800 < sum(fights_in(level)) <= 1600


@pytest.mark.parametrize("party", ["9x3", "4x21", "0x1", "4", "four", "4x3x2", "-1x3", "4x3.5"])
def test_any_other_party_gets_one_line(party):
    with pytest.raises(ThinwallError, match="as in 4x3"):
        generate(1, recipe={"party": party})


def test_the_command_takes_a_party_and_foes_for_every_depth():
    words = "export", "--seed", "1", "--size", "30x25", "-o", "a.md"
    done = thinwall_command(*words, "--party", "4x3", "--foes", "Goblins", "--depths", "2")
    assert done.returncode == 0
    for depth in Path("a.md").read_text("utf-8").split("# Depth ")[1:]:
        assert " XP" in depth and "goblin" in depth.lower()
    assert_one_line(thinwall_command(*words, "--party", "4x30"), 2, "4x3")
    assert_one_line(thinwall_command(*words, "--party", "4x3", "--bare"), 2, "not both")


@pytest.mark.parametrize(("party", "pages"), [(None, 2), ("4x3", 3)])
def test_seven_rooms_fit_on_two_pages_or_three_with_numbers(party, pages):
    for seed in range(4):
        level = generate(seed, size=(30, 25), rooms=7)
        (path,) = thinwall.export(level, "a.pdf", gm=True, party=party, force=True)
        assert len(pypdfium2.PdfDocument(path.read_bytes())) <= pages


def test_foundry_has_a_hidden_token_for_each_inhabitant_on_a_square_of_its_own():
    level = told_for(generate(1, "halls", (30, 25)), "4x3")
    scene = thinwall.export(level, "a.foundry.json", cell_size=20)[0]
    tokens = json.loads(scene.read_bytes())["tokens"]
    cells = [(it["x"] // 20, it["y"] // 20) for it in tokens]
    assert all(it["hidden"] for it in tokens) and len(set(cells)) == len(cells)
    for id, line in lines_of(level, "Danger"):
        if line.caption[0].isdigit():
            assert sum(level.owner(it) == id for it in cells) >= int(line.caption.split()[0])
    assert level.story.cast["master"] in [it["name"] for it in tokens]
