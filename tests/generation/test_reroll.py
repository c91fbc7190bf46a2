"""Rerolled rooms are new. Their ways, their keys and all other rooms stay."""

import pytest

import thinwall
from tests.generation.plans.test_levels import assert_as_planned
from tests.generation.test_width import assert_open_to_a_body
from tests.support import STYLES, beside
from thinwall import ThinwallError, generate, reroll, verify
from thinwall.generation.recipes.recipe import style_recipe
from thinwall.system.resources import plans


def kept_things(level):
    return [thing for thing in level.things if not thing.traits.solid]


@pytest.mark.parametrize("style", STYLES)
def test_each_room_can_be_rerolled_alone(style):
    level, changed = generate(2, style, (44, 36)), []
    for room in level.rooms[:14]:
        again = reroll(level, room, seed=1)
        assert verify(again) == []
        assert (again.passages, again.start, again.exit) == (
            level.passages,
            level.start,
            level.exit,
        )
        assert kept_things(again) == kept_things(level)
        assert [it for it in again.rooms if it.id != room.id] == [
            it for it in level.rooms if it.id != room.id
        ]
        if room.ordinary:
            changed.append(again.room(room.id).ground != room.ground)
    assert sum(changed) >= 0.8 * len(changed)


def test_a_seed_gives_one_result_and_each_seed_another():
    level = generate(1, "tomb")
    results = [reroll(level, ["flooded crypt", "Entrance"], seed) for seed in (1, 1, 2, None)]
    assert results[0] == results[1] and len({tuple(it.rows()) for it in results}) == 3
    assert results[0].room_named("Entrance").description == level.room_named("Entrance").description


@pytest.mark.parametrize("side", [2, 3])
@pytest.mark.parametrize("style", ["caverns", "halls", "gauntlet"])
@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 6), marks=pytest.mark.slow)])
def test_a_wide_level_stays_open_to_a_wide_body(style, side, seeds):
    for seed in seeds:
        level = generate(seed, style, hallway_width=side)
        again = reroll(level, level.rooms, seed)
        assert_open_to_a_body(again, side)
        assert (
            sum(old.ground != new.ground for old, new in zip(level.rooms, again.rooms, strict=True))
            > 3
        )


@pytest.mark.parametrize("name", plans())
def test_a_room_keeps_what_its_plan_asked_for(name):
    level = generate(1, name)
    again = reroll(level, level.rooms, 1)
    assert_as_planned(again)
    for planned in style_recipe(name).planned().rooms:
        room = again.room_named(planned.name)
        assert planned.shape in ("", room.shape) and bool(planned.vault) == bool(room.vault)
        near = (it for cell in room.cells for it in beside(cell))
        assert not planned.terrain or planned.terrain in map(again.terrain_at, near)


def test_what_a_user_placed_or_wrote_on_stays():
    draft = thinwall.edit(level := generate(1, "halls"))
    room = level.room_at(level.start)
    statue = draft.place("statue", draft.free_cells(room)[0], notes="It winks.")
    again = reroll(draft.level, room.id, 1)
    assert again.seat(statue.at) == room.id and again.things_at(statue.at)[0].extras


@pytest.mark.parametrize("rooms", [999, "Nowhere", [None]])
def test_a_room_that_is_not_there_is_refused(rooms):
    with pytest.raises(ThinwallError, match="no room"):
        reroll(generate(1, size=(20, 20)), rooms)
