"""Moving, copying, turning and renumbering rooms in the editor."""

import re

import pytest

import thinwall
from thinwall import ThinwallError
from thinwall.editor.writing import write
from thinwall.geometry.grid import Box
from thinwall.level.editing.salvaging import resized
from thinwall.level.editing.whole_rooms import Placing
from thinwall.level.proof.pushes import solution
from thinwall.level.rules.pushing import board_of
from thinwall.level.words.listing import numbered_rooms


def roomy(hand, seed=1, style="one-shot", **more):
    """Return a hand on a level with as much rock again to its right."""
    level = thinwall.generate(seed, style, **more)
    return hand(resized(level, Box(0, 0, 2 * level.width, level.height))).take("Select")


def bare_cell(level, room):
    return next(
        it for it in room.ground if not level.things_at(it) and it not in (level.start, level.exit)
    )


def contents(level, room):
    return sorted(it.kind for it in level.things if level.seat(it.at) == room.id)


def select(hand, *rooms):
    for room in rooms:
        hand.drag(bare_cell(hand.level, room))


def mended(hand):
    for _ in range(6):
        if not hand.verdict.playable:
            hand.mend()
    return hand.verdict.playable


@pytest.mark.parametrize("number", range(4))
def test_a_dragged_room_takes_its_things_and_words_along_and_m_joins_it_up(hand, number):
    hand = roomy(hand)
    before, far = hand.level, hand.level.width // 2
    room = [it for it in before.rooms if it.ordinary][number]
    x, y = bare_cell(before, room)
    hand.drag((x, y), (x + far, y))
    after = hand.level.room(room.id)
    assert after.ground == room.ground.moved(far, 0) and hand.outline.lost
    assert (after.name, after.extras) == (room.name, room.extras)
    assert contents(hand.level, after) == contents(before, room)
    assert all(it.at in after.ground for it in hand.level.story.rooms.get(room.id, ()) if it.at)
    hand.document.undo()
    assert hand.level == before
    hand.document.redo()
    assert mended(hand) and thinwall.loads(thinwall.dumps(hand.level)) == hand.level


def test_a_room_is_not_put_on_another_or_off_the_map(hand):
    hand = roomy(hand)
    one, other = hand.level.rooms[:2]
    for place in other.centre, (0, 0):
        with pytest.raises(ThinwallError, match="no space"):
            hand.drag(bare_cell(hand.level, one), place)
        assert hand.outline.removes and not hand.document.can_undo


def test_rooms_are_pasted_into_another_map_with_the_doors_between_them_and_a_users_words(hand):
    source, target = roomy(hand), roomy(hand, 2, "halls", size=(40, 40))
    door = next(
        it
        for it in source.level.passages
        if all(source.level.room_at(end).ordinary for end in it.ends)
    )
    rooms = [source.level.room_at(end) for end in door.ends]
    write(source.document, rooms[0], {"Notes": "Mine.", "Story": "Ghost: It weeps."})
    select(source, *rooms)
    target.session.paste(source.session.copy())
    target.drag((60, 20))
    copies = sorted(target.session.selected, key=lambda it: it.name)
    assert {it.name for it in rooms} <= {it.name for it in copies}
    copy = target.level.room_named(rooms[0].name)
    assert copy.size == rooms[0].size and "Mine." in str(copy.fields)
    assert [str(it) for it in target.level.story.rooms[copy.id]] == ["Ghost: It weeps."]
    assert target.level.room_named(rooms[1].name) in [it.room for it in target.level.links(copy)]
    assert mended(target)


def test_text_that_is_no_rooms_is_not_pasted(hand):
    with pytest.raises(ThinwallError, match="no rooms"):
        roomy(hand).session.paste("hello")


@pytest.mark.parametrize(
    "ways", [["turned"], ["flipped"], ["turned", "flipped", "turned", "turned"]]
)
def test_a_turned_or_mirrored_chamber_is_the_same_puzzle_with_a_lock_of_its_own(hand, ways):
    recipe = {"chambers": 1, "puzzles": ["water-light"]}
    hand = roomy(hand, 1, None, recipe=recipe, size=(40, 40))
    (old,) = hand.level.chambers.values()
    hand.session._select.rooms = {
        old.room,
        *(it.room.id for it in hand.level.links(old.room) if it.passage.lock == old.lock),
    }
    hand.session.paste(hand.session.copy())
    for way in ways:
        hand.session.turn(getattr(Placing, way))
    hand.drag((60, 20))
    (new,) = (it for it in hand.level.chambers.values() if it.room != old.room)
    pushes = [len(solution(it, board_of(it).first, it.needed[0])) for it in (old, new)]
    assert new.lock != old.lock and 0 < pushes[1] <= pushes[0]


def test_four_turns_in_place_give_the_room_back(hand):
    hand = roomy(hand)
    room, far = hand.level.rooms[0], hand.level.width // 2
    x, y = bare_cell(hand.level, room)
    hand.drag((x, y), (x + far, hand.level.height // 2))
    select(hand, hand.level.room(room.id))
    before = hand.level
    hand.session.turn(Placing.turned)
    assert hand.level.room(room.id).ground.box.size == room.ground.box.size[::-1]
    for _ in range(3):
        hand.session.turn(Placing.turned)
    assert hand.level == before


@pytest.mark.parametrize("seed", range(4))
def test_a_room_takes_another_number_and_the_story_follows(hand, seed):
    def told(level):
        def named(text):
            return re.sub(r"\d+ \(", "(", text)

        lines = {level.room(id).name: own for id, own in level.story.rooms.items()}
        lines[""] = level.story.lines
        return {
            name: [re.sub(r"[\d, ]+", " ", named(it.text)) for it in own]
            for name, own in lines.items()
        }

    hand = hand(thinwall.generate(seed, "halls")).take("Select")
    before, room = hand.level, hand.level.rooms[4]
    hand.session._select.rooms = {room.id}
    hand.session.renumber(" 2 ")
    assert hand.level.room(2).name == room.name and hand.level.room(3).name == before.room(2).name
    assert told(hand.level) == told(before) and not thinwall.verify(hand.level)
    for id, name in re.findall(r"(\d+) \(([^)]+)\)", " ".join(map(str, hand.level.story.lines))):
        assert hand.level.room(int(id)).name == name
    with pytest.raises(ThinwallError, match="from 1 to"):
        hand.session.renumber("two")


def test_renumbering_all_closes_the_holes_and_begins_at_the_start(hand):
    hand = roomy(hand, 1, "halls", size=(40, 40))
    hand.take("Rectangle").drag((60, 5), (66, 10))
    hand.session.renumber()
    numbers = [room.id for room in numbered_rooms(hand.level)]
    assert numbers == list(range(1, len(numbers) + 1)) and hand.level.owner(hand.level.start) == 1


def test_a_rectangle_beside_a_room_can_be_a_room_of_its_own(hand):
    hand = roomy(hand)
    count = len(hand.level.rooms)
    hand.take("Rectangle").drag((50, 5), (54, 9))
    hand.drag((55, 5), (57, 9))
    assert len(hand.level.rooms) == count + 1
    hand.take("Rectangle", makes="a new room").drag((57, 5), (61, 9))
    one, other = hand.level.rooms[count:]
    assert (one.size, other.size) == (40, 20) and [it.room for it in hand.level.links(one)] == [
        other
    ]
