"""The game master's actions at the table, and keeping the evening."""

import shutil

import pytest

import thinwall
from tests.support import FIXTURES, drawn
from thinwall import Thing, ThinwallError
from thinwall.table import saved_evenings
from thinwall.table.evening import Evening
from thinwall.table.for_players import shown_tokens
from thinwall.table.pointing import target_at
from thinwall.table.saved_evenings import evening_on, latest_evening

HOUSE = """
    +
    |a aDb bSs|
    + + + +
    |a a|b b|
    +'+
    |h|
    + +
    |h|
    +S+
    |t|
"""


@pytest.fixture
def evening():
    things = [Thing("2 goblins", (3, 1)), Thing("treasure", (4, 0))]
    return Evening([drawn(HOUSE, things=things, secrets="st", hallways="h", exit=(2, 1))])


def rooms_seen(evening):
    return {chr(96 + evening.level.owner(cell)) for cell in evening.players_scene.seen}


def click(evening, x, y, right=False):
    target = target_at(evening, (x, y))
    (target.right_click if right else target.click).do()


def names_shown(evening):
    return {it.name for it in shown_tokens(evening.state, evening.players_scene.seen)}


def test_the_party_begins_at_the_stairs_and_sees_only_its_own_room(evening):
    assert len(evening.state.party) == 4 and rooms_seen(evening) == {"a"}
    assert names_shown(evening) == {"Hero 1", "Hero 2", "Hero 3", "Hero 4"}


def test_opening_a_door_lets_the_light_through(evening):
    click(evening, 2, 0.5)
    assert rooms_seen(evening) == {"a", "b"}


def test_a_click_reveals_a_room_and_another_hides_it(evening):
    click(evening, 2.5, 0.5)
    assert evening.is_revealed(2)
    click(evening, 2.5, 0.5)
    assert rooms_seen(evening) == {"a"}


def test_a_secret_door_is_shown_then_opened_and_can_be_hidden_again(evening):
    evening.gather_party((3, 0))

    def door():
        return evening.players_scene.level.passage_between((3, 0), (4, 0))

    assert door().traits.secret
    click(evening, 4, 0.5)
    assert door().kind == "door" and "s" not in rooms_seen(evening)
    click(evening, 4, 0.5)
    assert "s" in rooms_seen(evening) and "Treasure" not in names_shown(evening)
    click(evening, 4, 0.5, right=True)
    assert door().traits.secret and "s" not in rooms_seen(evening)


def test_a_hallway_that_ends_at_a_secret_door_stays_off_the_map_until_it_is_entered(evening):
    assert "h" not in rooms_seen(evening)
    evening.move(evening.state.party[0], (0, 3))
    assert "h" in rooms_seen(evening) and "t" not in rooms_seen(evening)
    assert not any(mark.kind.secret for mark in evening.players_scene.marks())


def test_creatures_stand_ready_hidden_and_show_only_on_revealed_ground(evening):
    goblins = evening.creatures_in(2)
    assert [it.initials for it in goblins] == ["G1", "G2"]
    evening.toggle_tokens(goblins)
    assert len(names_shown(evening)) == 4
    evening.toggle_room((2, 0))
    assert len(names_shown(evening)) == 6
    evening.remove(evening.creatures_in(2)[0])
    assert len(names_shown(evening)) == 5


def test_a_token_cannot_be_put_in_rock(evening):
    with pytest.raises(ThinwallError, match="rock"):
        evening.move(evening.state.party[0], (6, 6))


def test_the_party_gathers_beside_the_furniture_that_is_pointed_at():
    level = thinwall.generate("mill", "one-shot")
    barrel = next(it.at for it in level.things if it.kind == "barrel")
    evening = Evening([level])
    evening.gather_party(barrel)
    assert {level.owner(it.at) for it in evening.state.party} == {level.seat(barrel)}


def test_everything_can_be_undone_and_redone():
    evening = Evening([thinwall.generate(1, "halls", (30, 25))])
    door = next(way for way in evening.level.passages if way.kind == "door")
    moments = [evening.now]
    for act in (
        lambda: evening.toggle_room(evening.level.exit),
        lambda: evening.toggle_door(door),
        lambda: evening.gather_party(evening.level.exit),
        evening.add_hero,
        lambda: evening.remove(evening.state.tokens[0]),
        lambda: evening.take_stairs(down=True),
        lambda: evening.take_stairs(down=False),
        evening.start_again,
    ):
        act()
        assert evening.now != moments[-1]
        moments.append(evening.now)
    for moment in moments[-2::-1]:
        evening.undo()
        assert evening.now == moment
    for moment in moments[1:]:
        evening.redo()
        assert evening.now == moment


def test_the_stairs_lead_to_the_level_that_an_export_has_below():
    evening = Evening([thinwall.generate("moss", "halls", (30, 25))])
    evening.take_stairs(down=True)
    assert evening.level == thinwall.generate("moss@2", "halls", (30, 25))
    assert evening.level.start in {token.at for token in evening.state.party}


def played(level):
    saved = evening_on(level)
    saved.evening.gather_party(level.exit)
    saved.evening.remove(saved.evening.state.tokens[0])
    saved.keep()
    saved.release()
    return saved.evening


def test_the_evening_is_there_again_from_the_level_its_file_or_nothing():
    level = thinwall.generate(1, "one-shot")
    now = played(level).now
    for opening in lambda: evening_on(thinwall.loads(thinwall.dumps(level))), latest_evening:
        saved = opening()
        assert saved.evening.now == now
        saved.release()
    assert evening_on(thinwall.generate(2, "one-shot")).evening.now != now


def test_next_week_the_last_actions_can_still_be_undone_even_a_fresh_start():
    level = thinwall.generate(1, "halls", (30, 25))
    saved = evening_on(level)
    first = saved.evening.now
    saved.evening.take_stairs(down=True)
    below = saved.evening.now
    saved.evening.start_again()
    saved.keep()
    saved.release()
    evening = evening_on(level).evening
    evening.undo()
    assert evening.now == below and evening.level == saved.evening.levels[1]
    evening.undo()
    assert evening.now == first and not evening.can_undo


def test_large_moments_count_towards_what_is_kept_though_a_small_one_follows(monkeypatch):
    level = thinwall.generate(1, "halls", (30, 25))
    saved = evening_on(level)
    evening = saved.evening
    monkeypatch.setattr(saved_evenings, "_MOST_CELLS", 3 * len(evening.state.revealed))
    for room in level.rooms:
        if not evening.is_revealed(room.id):
            evening.toggle_room(room.centre)
    evening.start_again()
    evening.add_hero()
    saved.keep()
    saved.release()
    kept = evening_on(level).evening.earlier
    assert 0 < sum(len(it.depths[0].revealed) for it in kept) <= saved_evenings._MOST_CELLS


def test_undoing_next_week_keeps_what_has_been_added_to_the_level():
    level = thinwall.generate(1, "one-shot")
    played(level)
    draft = thinwall.edit(level)
    draft.place("ogre", level.rooms[1].centre)
    evening = evening_on(draft.level).evening
    evening.undo()
    evening.undo()
    assert level.start in {it.at for it in evening.state.party}
    assert [it.name for it in evening.state.tokens].count("Ogre") == 1


def test_another_recipe_with_the_same_seed_is_another_evening():
    played(thinwall.generate(1, "halls", (30, 25), rooms=5))
    assert not evening_on(thinwall.generate(1, "halls", (30, 25), rooms=6)).news


def test_an_evening_goes_on_in_a_level_that_has_been_edited():
    level = thinwall.generate(1, "one-shot")
    before = played(level).state
    draft = thinwall.edit(level)
    draft.place("ogre", level.rooms[1].centre)
    after = evening_on(draft.level).evening.state
    assert after.revealed == before.revealed
    assert [it.name for it in set(after.tokens) - set(before.tokens)] == ["Ogre"]


def test_two_tables_cannot_open_one_evening():
    level = thinwall.generate(1, "halls", (30, 25))
    first = evening_on(level)
    with pytest.raises(ThinwallError, match="another table"):
        evening_on(level)
    first.release()


@pytest.mark.parametrize("damage", [b"", b'{"format": "thinwall-evening", "version": 1}'])
def test_a_damaged_evening_is_set_aside_and_a_newer_one_is_left(damage):
    level = thinwall.generate(1, "halls", (30, 25))
    played(level)
    (file,) = saved_evenings.evenings_folder().glob("*/evening.json")
    good = file.read_bytes()
    file.write_bytes(good.replace(b'"version":1', b'"version":2'))
    with pytest.raises(ThinwallError, match="newer"):
        evening_on(level)
    file.write_bytes(damage)
    assert "damaged" in evening_on(level).news
    assert list(file.parents[2].glob("damaged/*/evening.json"))


def test_a_stored_evening_of_format_1_opens_whole():
    shutil.copytree(FIXTURES / "evening-v1", saved_evenings.evenings_folder() / "cfcc9fdb1c04e3c5")
    evening = latest_evening().evening
    assert {evening.level.owner(it.at) for it in evening.state.party} == {6}
    assert rooms_seen(evening) >= set("abcdf") and "Captain" in names_shown(evening)
