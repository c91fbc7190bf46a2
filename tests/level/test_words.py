"""Rule 18: the generator's words are true of the map as it stands, and a user's never change."""

import pytest

import thinwall
from tests.support import FIXTURES, STYLES
from thinwall.level.words.following import generated_parts


def wet_room(level):
    return next(room for room in level.rooms if " water l" in room.description)


def key_room(level):
    key = next(thing for thing in level.things if thing.kind == "key")
    return key, level.room_at(key.at)


@pytest.mark.parametrize("style", STYLES)
def test_all_that_the_generator_writes_is_known_as_its_own(style):
    for seed in range(4):
        level = thinwall.generate(seed, style, hallway_width=1 + seed % 2)
        for room in level.rooms:
            expected = {"description"} if room.vault else {"name", "description"}
            assert generated_parts(level, room) >= expected, room.description


def test_so_is_what_release_2_wrote():
    levels = [thinwall.load(path) for path in FIXTURES.glob("**/level*.json")]
    rooms = [(level, room) for level in levels if level.generator == 2 for room in level.rooms]
    known = [bool(generated_parts(level, room)) for level, room in rooms if not room.vault]
    assert sum(known) > 0.8 * len(known) > 5


def test_a_drained_lake_is_no_longer_described_or_named():
    drowned = "Drowned", "Lapping", "Mirrored"
    named = 0
    for seed in range(12):
        level = thinwall.generate(seed, recipe={"lakes": 0.5, "vault_share": 0, "furniture": 0})
        named += level.title.split()[1] in drowned or any(
            it.name.startswith(drowned) for it in level.rooms
        )
        draft = thinwall.edit(level)
        draft.fill(level.terrain["water"])
        dry = draft.level
        assert not [room for room in dry.rooms if " water l" in room.description]
        assert not any(
            name.startswith(drowned) for name in (dry.title[4:], *(it.name for it in dry.rooms))
        )
        draft.undo()
        assert draft.level == level
    assert named > 5


def test_a_moved_key_lies_in_its_new_room_and_no_other_words_change():
    level = thinwall.generate(1, "halls")
    key, old = key_room(level)
    draft = thinwall.edit(level)
    new = level.room_at(level.exit)
    draft.move(key, draft.free_cells(new)[0])
    lies = f"he {key.opens} key lies"
    assert lies in old.description and lies not in draft.level.room(old.id).description
    assert lies in draft.level.room(new.id).description
    assert {it.id for it in draft.level.rooms if it != level.room(it.id)} == {old.id, new.id}


def test_a_room_that_has_shrunk_is_no_longer_called_vast():
    level = thinwall.generate(1, recipe={"room_size": [200, 300], "vault_share": 0})
    large = " broad ", " great ", " vast "
    room = next(
        it for it in level.rooms if it.ordinary and any(map(it.description.__contains__, large))
    )
    draft = thinwall.edit(level)
    draft.fill(cell for cell in room.cells[12:] if cell not in (level.start, level.exit))
    first = draft.level.room(room.id).description.partition(".")[0]
    assert not any(map(first.__contains__, large))


def test_a_shipped_vault_is_told_as_drawn_only_while_it_is():
    level = thinwall.generate(1, "halls", vaults=["barracks"])
    room, draft = level.room_named("Barracks"), thinwall.edit(level)
    draft.place("ogre", room.centre)
    assert draft.level.room(room.id).description.startswith("Eight beds")
    draft.remove(
        next(it for it in level.things if it.kind == "bed" and level.seat(it.at) == room.id)
    )
    assert "beds" not in draft.level.room(room.id).description


@pytest.mark.parametrize("more", ["", " Beware."])
def test_a_users_words_never_change_even_if_they_look_generated_and_after_saving(more):
    level = thinwall.generate(1, recipe={"lakes": 0.5, "vault_share": 0, "furniture": 0})
    room, draft = wet_room(level), thinwall.edit(level)
    words = "Drowned Cave", room.description + more
    draft.describe(room, *words)
    draft = thinwall.edit(thinwall.loads(thinwall.dumps(draft.level)))
    draft.fill(level.terrain["water"])
    assert (draft.level.room(room.id).name, draft.level.room(room.id).description) == words


def test_a_planned_name_is_the_users_too():
    plan = {"Drowned Hall": {"terrain": "water", "to": "B"}, "B": {}}
    level = thinwall.generate(
        1, recipe={"plan": plan, "furniture": 0, "title": "The Drowned Deeps"}
    )
    draft = thinwall.edit(level)
    draft.fill(level.terrain["water"])
    assert " water l" not in draft.level.room_named("Drowned Hall").description
    assert draft.level.title == "The Drowned Deeps"
