"""Rule 15: a body as wide as the least hallway can get to the exit and into every ordinary room."""

import re

import pytest

from quality import gap_round_a_lock
from tests.generation.plans.test_levels import TOMB, assert_as_planned
from tests.support import STYLES, assert_one_line, beside, drawn, key, thinwall_command
from thinwall import ThinwallError, generate, load, verify
from thinwall.command.check import problems_of
from thinwall.command.options import source_from_options
from thinwall.level.rules.bodies import rooms_out_of_reach
from thinwall.system.resources import plans


def covered_by_a_body(level, side):
    """Return the rooms that a square body can stand wholly in, and the cells it can get over.

    They are found with `can_step` alone: no wall may cross the body, and a lock needs its key.
    """

    def cells(place):
        return [(place[0] + x, place[1] + y) for x in range(side) for y in range(side)]

    def is_open(a, b, shut):
        return level.can_step(a, b, shut) or level.can_step(b, a, shut)

    def fits(place, shut):
        own = cells(place)
        return all(is_open(a, b, shut) for a in own for b in beside(a)[::2] if b in own)

    held, reached = set(), set()
    while True:
        shut = {it for it in level.passages if it.kind == "secret" or it.lock not in {None, *held}}
        x, y = level.start
        stack = [it for it in cells((x - side + 1, y - side + 1)) if fits(it, shut)]
        reached = set(stack)
        while stack:
            for near in beside(place := stack.pop()):
                pairs = zip(cells(place), cells(near), strict=True)
                new = near not in reached and all(level.can_step(*it, shut) for it in pairs)
                if new and fits(near, shut):
                    reached.add(near)
                    stack.append(near)
        floor = {cell for place in reached for cell in cells(place)}
        if (found := {it.opens for it in level.things if it.at in floor}) <= held:
            owners = ({level.owner(cell) for cell in cells(place)} for place in reached)
            return {min(ids) for ids in owners if len(ids) == 1}, floor
        held |= found


def assert_open_to_a_body(level, side):
    rooms, floor = covered_by_a_body(level, side)
    assert level.exit in floor
    assert [room.id for room in level.rooms if room.ordinary and room.id not in rooms] == []
    assert verify(level) == [] and not gap_round_a_lock(level)


@pytest.mark.parametrize("side", [2, 3])
@pytest.mark.parametrize("style", ["caverns", "halls", "gauntlet"])
@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 8), marks=pytest.mark.slow)])
def test_a_wide_body_gets_everywhere(style, side, seeds):
    for seed in seeds:
        assert_open_to_a_body(generate(seed, style, hallway_width=side), side)


def test_a_wide_body_gets_nowhere_in_single_file_hallways():
    level = generate(1, "halls")
    assert level.exit not in covered_by_a_body(level, 2)[1]


@pytest.mark.parametrize("side", [2, 3])
@pytest.mark.parametrize("name", [*plans(), None])
def test_a_wide_body_gets_everywhere_in_a_plan(name, side):
    asked = {"style": name} if name else {"recipe": {"base": "halls", "plan": TOMB}}
    level = generate(1, **asked, hallway_width=side)
    assert_open_to_a_body(level, side)
    assert_as_planned(level)
    assert level.shortfalls == ()


def test_bridges_are_wide_too():
    recipe = {"rivers": 0.5, "chasms": 0.5, "hallway_width": [2, 2]}
    levels = [generate(seed, recipe=recipe, size=(48, 40)) for seed in range(3)]
    assert all(level.terrain["bridge"].fitting(2) for level in levels)
    for level in levels:
        assert_open_to_a_body(level, 2)


def test_a_range_of_widths_gives_each_of_them():
    level = generate(1, "halls", hallway_width=(1, 3))
    assert {it.width for it in level.doorways() if it.first.kind == "door"} == {1, 2, 3}
    assert verify(level) == []


@pytest.mark.parametrize("style", STYLES)
def test_what_falls_short_is_said(style):
    level = generate(2, style, "12x12", hallway_width=3)
    rooms, _ = covered_by_a_body(level, 3)
    ordinary = {room.id for room in level.rooms if room.ordinary}
    said = any("3 by 3" in shortfall for shortfall in level.shortfalls)
    assert verify(level) == [] and (said or ordinary <= rooms or style == "islands")


def test_a_vault_that_is_too_narrow_is_named():
    level = generate(1, "halls", hallway_width=2, vaults=["cistern"])
    assert "the vault 'cistern' is too narrow" in level.shortfalls[-1]


@pytest.mark.parametrize(
    ("lower", "key_at", "missed"), [("1", (0, 0), []), ("|", (0, 0), [2]), ("1", (0, 2), [2])]
)
def test_the_check_of_rule_15_needs_a_wide_doorway_and_a_key_in_reach(lower, key_at, missed):
    level = drawn(
        f"""
        +-+-+-+-+
        |a a1b b|
        + + + + +
        |a a{lower}b b|
        + +-+-+-+
        |a|
        +-+
        """,
        things=[key("1", *key_at)],
    )
    assert rooms_out_of_reach(level, level.doorways(), level.things, ((0, 0), (3, 1)), 2) == missed


@pytest.mark.parametrize("width", [0, 4, [3, 1], "wide", [1, 2, 3], True])
def test_a_width_out_of_range_is_refused(width):
    with pytest.raises(ThinwallError, match="hallway_width must be"):
        generate(1, hallway_width=width)


def test_the_option_goes_wherever_rooms_does():
    options = "--seed", "1", "--style", "halls", "--hallway-width", "2"
    assert thinwall_command("export", *options, "-o", "a.json").returncode == 0
    assert load("a.json") == generate(1, "halls", hallway_width=2)
    assert_one_line(thinwall_command("--level", "a.json", *options[4:]), 2, "--hallway-width")
    source = source_from_options(seed="1", hallway_width=2)
    assert not source.stage and source.command().endswith("--hallway-width 2")
    assert source.next_style().request.recipe.hallway_width == (2, 2)
    assert source.command_gives(source.level()) and problems_of(source) == []


def test_a_wide_hallway_is_not_said_to_be_narrow():
    level = generate(1, "halls", hallway_width=2)
    said = [room.description for room in level.rooms if room.hallway]
    assert said and all(re.search("broad way|wide (way|passage)|abreast", it) for it in said)
    assert not any(re.search("narrow|single file|one stride", it) for it in said)


@pytest.mark.parametrize(
    ("seed", "recipe"),
    [("moss", {"base": "expedition-5"}), (10, {"base": "halls", "chambers": [2, 2]})],
)
def test_chambers_and_wide_hallways_go_together(seed, recipe):
    level = generate(seed, recipe=recipe, hallway_width=2)
    assert len(level.chambers) == 2 and verify(level) == []
    assert "A body of 2 by 2 cells cannot get across a chamber." in level.shortfalls
