"""Each tool does what its outline showed, as one stroke."""

import pytest

import thinwall
from tests.generation.test_width import covered_by_a_body
from tests.support import drawn, key
from thinwall import ThinwallError
from thinwall.editor.opening import open_rock
from thinwall.editor.tools.things import marker_at
from thinwall.editor.tools.tool import AskForLabel, AskForWords
from thinwall.editor.writing import texts_of, write
from thinwall.generation.asking import requested
from thinwall.geometry.grid import Box
from thinwall.level.editing.salvaging import resized


@pytest.fixture
def rock(hand):
    return hand(open_rock(requested("1", "halls", (40, 30), None)).document.level)


@pytest.fixture
def two(rock):
    """Return an editor with one room that has both stairs, and another joined to nothing."""
    rock.take("Rectangle").drag((2, 2), (9, 9))
    rock.drag((20, 12), (27, 19))
    return rock


@pytest.fixture
def joined(two):
    two.take("Hallway").drag((9, 5), (20, 15))
    two.take("Stairs").drag((25, 17))
    return two


def floor_of(level):
    return {cell for room in level.rooms for cell in room.cells}


def test_the_first_room_on_bare_rock_gets_words_and_both_stairs(rock):
    assert "only rock" in rock.verdict.words
    rock.take("Room", shape="round").drag((20, 15))
    (room,) = rock.level.rooms
    assert room.ground == rock.outline.cells and room.shape == "round" and room.name
    assert rock.verdict.playable and rock.level.start != rock.level.exit


def test_a_fast_brush_leaves_no_gaps_and_widens_the_room_that_it_began_in(two):
    before = floor_of(two.level)
    two.take("Brush", size=1).drag((9, 3), (15, 6))
    assert len(two.level.rooms) == 2 and two.level.owner((15, 6)) == 1
    assert floor_of(two.level) == before | set(two.outline.cells)


def test_a_brush_that_runs_into_another_room_opens_into_it(two):
    two.take("Brush", size=2).drag((8, 8), (15, 8), (15, 15), (22, 15))
    assert two.verdict.playable and [it.width for it in two.level.doorways()] == [2]


def test_the_right_button_fills_but_spares_the_stairs(two):
    start = two.level.start
    two.take("Rectangle").drag((0, 0), (6, 6), erases=True)
    assert {cell for cell in floor_of(two.level) if max(cell) <= 6} == {start}


@pytest.mark.parametrize("width", [1, 2, 3, 5])
def test_a_hallway_is_as_wide_as_asked_from_door_to_door(two, width):
    two.take("Hallway", width=width).drag((5, 5), (24, 16))
    assert [(it.width, it.first.kind) for it in two.level.doorways()] == [(width, "door")] * 2
    assert two.level.room(3).ground == two.outline.cells
    assert covered_by_a_body(two.level, width)[0] == {1, 2, 3}
    assert thinwall.verify(two.level) == []


def test_a_hallway_can_be_drawn_to_a_piece_of_furniture(two):
    two.take("Thing", kind="column").drag((24, 16))
    two.take("Hallway").drag((5, 5), (24, 16))
    assert two.verdict.playable and two.level.things_at((24, 16))


def test_two_places_can_be_given_by_two_clicks_and_the_right_button_drops_the_first(two):
    two.take("Hallway").drag((5, 5))
    two.session.press((30, 3), erases=True)
    two.drag((5, 5))
    assert len(two.level.rooms) == 2
    two.drag((24, 16))
    assert two.verdict.playable


def test_a_hallway_bridges_water_and_one_that_ends_at_another_is_a_fork(two):
    two.take("Terrain", size=3).drag((14, 0), (14, 29))
    two.take("Hallway").drag((9, 5), (20, 15))
    assert len(two.level.terrain["bridge"]) >= 3
    two.take("Rectangle").drag((30, 2), (35, 6))
    two.take("Hallway").drag((30, 4), two.level.room(3).cells[-2])
    assert two.verdict.playable and sum(room.hallway for room in two.level.rooms) == 1


def test_a_room_is_split_where_the_outline_ran_and_merged_again_with_a_users_words(joined):
    joined.take("Split").drag((22.1, 15.5))
    assert set(joined.outline.edges) == set(joined.level.border(4, 2))
    assert joined.level.room(4).size == 16 and not joined.verdict.playable
    write(joined.document, joined.level.room(4), {"Name": "Porch", "Notes": "A draught."})
    write(joined.document, joined.level.room(2), {"Name": "Hall"})
    joined.drag((22.1, 15.5), erases=True)
    room = joined.level.room_at((20, 15))
    assert (room.size, room.name, room.fields["notes"]) == (64, "Hall", "A draught.\nPorch")


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("arch", ("arch", False)), ("secret", ("secret", False)), ("drop", ("arch", True))],
)
def test_an_edge_becomes_what_is_chosen_and_a_drag_makes_it_wide(joined, kind, expected):
    joined.take("Split").drag((22.1, 15.5))
    joined.take("Doorway", kind=kind).drag((22.1, 13.5), (22.1, 14.5))
    doorway = joined.level.doorway(joined.level.passage_between((22, 13), (21, 13)))
    assert (doorway.width, doorway.first.kind, doorway.first.one_way) == (2, *expected)
    assert doorway.first.a == (22, 13)
    joined.drag((21.9, 14.5), erases=True)
    assert joined.level.passage_between((22, 13), (21, 13)) is None


def test_a_dead_end_behind_a_secret_door_becomes_a_secret_room_and_back(two):
    two.take("Hallway").drag((9, 5), (20, 15))
    door = next(way for way in two.level.passages if 2 in map(two.level.owner, way.ends))
    between = tuple((a + b + 1) / 2 + 0.01 for a, b in zip(*door.ends, strict=True))
    two.take("Doorway", kind="secret").drag(between)
    assert two.level.room(2).secret and two.verdict.playable
    two.take("Doorway", kind="door").drag(between)
    assert two.level.room(2).ordinary


def test_a_door_is_dragged_along_its_wall_with_its_lock_and_its_notes(hand):
    level = drawn(
        """
        +-+-+
        |a1b|
        + + +
        |a|b|
        + + +
        |a|b|
        +-+-+
        """,
        things=[key("1", 0, 1)],
    )
    hand = hand(level)
    write(hand.document, level.passages[0], {"Notes": "It creaks."})
    hand.take("Select").drag((1.1, 0.5), (0.9, 2.5))
    (door,) = hand.level.passages
    assert (door.ends, door.lock, door.fields["notes"]) == (((0, 2), (1, 2)), "1", "It creaks.")


def test_a_lake_is_drained_at_a_click_and_its_bed_joins_the_shore(joined):
    joined.take("Terrain", kind="water", size=3).drag((8, 3), (13, 3))
    assert "water" in joined.level.room(1).description
    lake = set(joined.level.terrain["water"])
    joined.take("Terrain", kind="drain", size="all").drag((12, 3))
    assert lake <= floor_of(joined.level) and not joined.level.terrain
    assert "water" not in joined.level.room(1).description and joined.verdict.playable


def test_a_vault_is_stamped_turned_and_opens_where_it_meets_floor(two):
    def throne(**options):
        two.take("Vault", vault="throne-room", **options).drag((15, 24))
        cell = next(it.at for it in two.level.things if it.kind == "throne")
        two.document.undo()
        return cell

    north, east, south, west = (throne(turn=turn) for turn in (0, 90, 180, 270))
    assert north[1] < east[1] < south[1] and west[0] < north[0] < east[0]
    two.take("Vault", vault="study", turn=0).drag((24, 10))
    study = two.level.room_at((24, 10))
    assert study.vault == "study" and len(two.level.links(study.id)) == 1
    bed = next(it.at for it in two.level.things if it.kind == "bed")
    two.document.undo()
    two.take("Vault", mirror="yes").drag((24, 10))
    assert next(it.at for it in two.level.things if it.kind == "bed") == (48 - bed[0], bed[1])


def test_things_are_placed_dragged_and_removed_and_a_marker_keeps_its_label(joined):
    joined.take("Thing", kind="altar").drag((5, 5))
    joined.drag((5, 5), (24, 14))
    assert [(it.kind, it.at) for it in joined.level.things] == [("altar", (24, 14))]
    joined.drag((24, 14), erases=True)
    assert joined.level.things == () and joined.level.owner((24, 14)) == 2
    assert joined.take("Thing", kind="marker").drag((5, 5)) == AskForLabel((5, 5))
    markers = [marker_at((5, 5), label) for label in ("Old Tom ", "Table", "ogre")]
    assert [(it.kind, it.label, it.traits.solid) for it in markers] == [
        ("old tom", "Old Tom", False),
        ("marker", "Table", False),
        ("ogre", "ogre", False),
    ]


def test_a_lock_takes_a_key_or_a_lever_and_unlocking_takes_that_away(joined):
    near, far = joined.level.passages
    joined.take("Lock", opener="key").drag(far.a, (5, 5))
    joined.drag(near.a, (5, 5))
    assert [way.lock for way in joined.level.passages] == ["gold", "gold"]
    assert joined.verdict.playable and [it.opens for it in joined.verdict.keys] == ["gold"]
    joined.drag(near.a, erases=True)
    assert len(joined.level.things) == 1
    joined.drag(far.a, erases=True)
    assert joined.level.things == ()
    joined.take("Lock", opener="lever").drag(far.a, (5, 5))
    assert [(it.kind, it.opens) for it in joined.level.things] == [("lever", "copper")]


def test_a_gate_joins_two_rooms_and_either_end_can_be_dragged(two):
    two.take("Gate").drag((5, 5), (24, 16))
    two.take("Select").drag((24, 16), (21, 13))
    assert two.level.gate_at((5, 5)).beyond((5, 5)) == (21, 13) and two.verdict.playable


@pytest.mark.parametrize(
    ("tool", "places", "words"),
    [
        ("Gate", [(5, 5), (6, 6)], "one room to that of another"),
        ("Stairs", [(15, 25)], "need floor"),
        ("Room", [(5, 5)], "from rock"),
        ("Vault", [(1, 1)], "on the map"),
        ("Doorway", [(5, 5)], "thin wall"),
        ("Lock", [(5, 5), (6, 6)], "at a doorway"),
    ],
)
def test_what_cannot_be_done_is_said_and_is_no_stroke(two, tool, places, words):
    state = two.document.state
    with pytest.raises(ThinwallError, match=words):
        two.take(tool).drag(*places)
    assert two.document.state == state


def test_the_words_tool_asks_about_what_is_under_the_pointer(joined):
    joined.take("Thing", kind="throne").drag((5, 5))
    about = [joined.take("Words").drag(place) for place in ((5, 5), (7, 7), (35, 25))]
    assert about == list(map(AskForWords, (joined.level.things[0], joined.level.room(1), None)))
    write(joined.document, None, {"Title": "Mine", "Notes": "One.\n\nTwo."})
    assert texts_of(joined.document, None) == {
        "Title": "Mine",
        "Notes": "One.\n\nTwo.",
        "Story": "",
    }
    joined.document.undo()
    assert joined.level.title == "" and joined.level.things


def test_resizing_moves_all_of_the_level_and_will_not_cut_off_the_stairs(joined):
    before = joined.level
    after = resized(before, Box(-3, 1, 50, 19))
    assert after.box.size == (53, 18) and after.exit == (28, 16)
    assert floor_of(after) == {(x + 3, y - 1) for x, y in floor_of(before) if y < 19}
    assert thinwall.verify(after) == []
    with pytest.raises(ThinwallError, match="stairs"):
        resized(before, Box(0, 0, 20, 30))


def test_selected_rooms_are_rerolled_as_one_stroke(hand):
    hand = hand(level := thinwall.generate(1, "halls"))
    chosen = [room for room in level.rooms if room.ordinary][:2]
    for room in chosen:
        hand.take("Select").drag(room.ground.first)
    hand.session.reroll()
    assert {it.id for it in level.rooms if hand.level.room(it.id) != it} == {it.id for it in chosen}
    hand.document.undo()
    assert hand.level == level


def test_no_wall_is_left_across_the_bed_of_a_lake_between_two_rooms(two):
    one, other = (room.centre for room in two.level.rooms)
    two.take("Terrain", kind="water", size=3).drag(one, other)
    lake = set(two.level.terrain["water"])
    two.take("Terrain", kind="drain", size="all").drag(min(lake))
    assert two.level.connected(one, other)
    assert not [edge for edge in two.level.walls() if lake.issuperset(edge)]
