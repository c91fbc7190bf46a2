import json
import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

import thinwall
from tests.support import FIXTURES, ROOT, STYLES, drawn, key
from thinwall.art.painted.placement import picture_of
from thinwall.art.scene import Scene
from thinwall.geometry.grid import EAST, NORTH, SOUTH, WEST
from thinwall.level.model.kinds import FINDS
from thinwall.play.messages import message_for
from thinwall.play.trace import Trace, is_trace
from thinwall.play.walking.guides import Guide, Tour, door_at, route_through, route_to_point
from thinwall.play.walking.walk import Walk


@pytest.fixture
def walk():
    return Walk(thinwall.load(FIXTURES / "level-v1.json"))


def go(walk, *directions):
    return [walk.move(direction) for direction in directions][-1]


def test_a_wall_stops_the_player_and_costs_no_step(walk):
    assert not go(walk, EAST, SOUTH).moved
    assert (walk.position, walk.steps, walk.facing) == ((1, 0), 1, SOUTH)


def test_walking_into_a_door_opens_it_steps_through_and_shows_what_is_beyond(walk):
    go(walk, *[EAST] * 5)
    assert (6, 0) not in walk.seen
    assert go(walk, EAST).opened.kind == "door"
    assert walk.position == (6, 0) and {(7, 1), (2, 0)} <= walk.visible
    assert str(walk.rooms) == "2/4"


def test_a_secret_room_holds_one_treasure(walk):
    move = go(walk, SOUTH, SOUTH, EAST, NORTH)
    assert move.opened.kind == "secret" and move.took == walk.level.things
    assert not go(walk, SOUTH, NORTH).took
    assert str(walk.secrets) == str(walk.treasures) == "1/1"


def test_a_gate_is_taken_only_from_its_cell(walk):
    assert not walk.take_gate().moved
    for cell in walk.level.shortest_walk(walk.position, (6, 3))[1:]:
        walk.follow(cell)
    assert walk.take_gate().gate and walk.position == (3, 5)


def test_a_click_leads_only_over_what_has_been_seen(walk):
    assert walk.route_to((1, 1)) == walk.route_to((7, 0)) == walk.route_to((-4, 90)) == []
    guide = Guide(walk, walk.route_to((5, 0)))
    while guide.route:
        guide.advance()
    assert (walk.position, walk.steps) == ((5, 0), 5)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.slow
def test_the_tour_enters_every_room_and_ends_on_the_stairs(style):
    walk = Walk(level := thinwall.generate(9, style))
    tour, path = Tour(walk), [walk.position]
    assert not tour.complete
    while tour.route:
        tour.advance()
        path.append(walk.position)
    assert tour.complete and path[-1] == level.exit
    assert set(map(level.room_at, path)) == set(level.rooms)
    assert all(level.can_step(a, b) or level.gate_at(a).beyond(a) == b for a, b in pairwise(path))


def test_travel_takes_a_gate_only_once_the_player_has_taken_it():
    walk = Walk(drawn("+-+-+-+-+-+-+\n|a a a a a'b|\n+-+-+-+-+-+-+", gates=[((0, 0), (5, 0))]))
    assert walk.route_to((5, 0)) == [(x, 0) for x in range(1, 6)]
    walk.take_gate()
    assert walk.route_to((0, 0)) == [(0, 0)]


def test_what_has_been_seen_is_remembered_when_it_is_out_of_sight(walk):
    go(walk, *[EAST] * 6, SOUTH)
    assert (0, 2) in walk.seen and (0, 2) not in walk.visible


def test_a_route_keeps_to_seen_ground_even_where_unseen_ground_is_shorter():
    level = drawn("""
        +-+-+-+
        |aDbDc|
        + +-+'+
        |a|#|d|
        + +-+ +
        |a a'd|
        +-+-+-+
    """)
    walk = Walk(level)
    go(walk, SOUTH, SOUTH, EAST, EAST, NORTH, NORTH)
    assert walk.route_to((0, 0)) == [(2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)]


def test_a_tour_is_not_complete_on_the_stairs_alone():
    walk = Walk(drawn("+-+-+\n|aDb|\n+-+-+", start=(0, 0), exit=(0, 0)))
    assert walk.on_stairs and not Tour(walk).complete


def test_a_guide_gives_up_at_a_wall(walk):
    guide = Guide(walk, [(0, -1), (0, 1)])
    assert not guide.advance().moved and not guide.route


ROOM = """
    +-+-+-+-+-+-+-+
    |s|a a a a aDb|
    + + + + + + + +
    |sSa a a a a|b|
    +-+-+-+D+-+-+-+
    |#|#|#|c|#|#|#|
    +-+-+-+-+-+-+-+
"""


@pytest.mark.parametrize(
    "start, point, beyond",
    [
        ((3, 1), (5.8, 0.5), (6, 0)),  # a door, from either side of its edge
        ((3, 1), (6.2, 0.5), (6, 0)),
        ((5, 0), (5.8, 0.5), (6, 0)),
        ((1, 0), (3.5, 1.8), (3, 2)),
        ((3, 1), (6.8, 0.5), (6, 0)),  # the dark just behind it
        ((3, 1), (5.5, 0.5), None),  # the floor in front of it
        ((1, 0), (3.5, 1.5), None),
        ((4, 1), (1.1, 1.5), (0, 1)),  # a crack
        ((4, 1), (0.9, 1.5), (0, 1)),
        ((5, 1), (1.1, 1.5), None),  # where the crack is too far away to show
        ((5, 1), (0.5, 1.5), None),
        ((6, 1), (3.5, 1.9), None),  # a door that has not been seen
    ],
)
def test_pointing_at_a_door_or_a_crack_leads_through_it(start, point, beyond):
    walk = Walk(drawn(ROOM, secrets="s", start=start))
    door = door_at(walk, *point)
    assert (door and route_through(walk, door)[-1]) == beyond


def test_the_trace_has_a_line_for_each_event(walk):
    Path("trace").write_text("an earlier one")
    trace = Trace(Path("trace"))
    trace.level(walk)
    for direction in (SOUTH, EAST, SOUTH, EAST, NORTH):
        trace.move(walk, walk.move(direction))
    trace.move(walk, walk.choose(FINDS["lantern"]))
    trace.toured(walk)
    assert list(map(json.loads, Path("trace").read_text().splitlines())) == [
        {
            "event": "level",
            "seed": "fixture",
            "style": "halls",
            "width": 10,
            "height": 8,
            "x": 0,
            "y": 0,
        },
        {"event": "move", "x": 0, "y": 1, "room": 1},
        {"event": "blocked", "x": 0, "y": 1},
        {"event": "move", "x": 0, "y": 2, "room": 1},
        {"event": "move", "x": 1, "y": 2, "room": 1},
        {"event": "move", "x": 1, "y": 1, "room": 4},
        {"event": "took", "kind": "treasure", "x": 1, "y": 1},
        {"event": "found", "kind": "lantern"},
        {"event": "toured", "rooms": 2, "of": 6},
    ]
    assert is_trace(Path("trace").read_bytes())


def test_the_editors_trace_is_known_for_one_too():
    Trace(Path("trace")).write("proved", playable=True, words="")
    assert is_trace(Path("trace").read_bytes())


def test_no_cell_is_known_by_a_number_above_the_level():
    sources = (
        path
        for part in ("play", "art", "ui")
        for path in (ROOT / "game/thinwall" / part).rglob("*.py")
    )
    assert [
        path.name for path in sources if re.search(r"\.flat\b|\bGrid\b", path.read_text("utf-8"))
    ] == []


LOCKS = """
    +-+-+-+-+-+
    |a a1b bPc|
    + +^+-+ +-+
    |a'd'e'b|#|
    +-+-+-+-+-+
"""


def test_a_lock_stops_the_player_and_says_what_it_wants_until_that_is_found():
    walk = Walk(drawn(LOCKS, start=(1, 0), things=[key("1", 0, 0), key("p", 2, 0, "lever")]))
    assert message_for(go(walk, EAST), walk) == "Locked. It needs the 1 key."
    assert message_for(go(walk, WEST), walk) == "You take the 1 key."
    assert (
        message_for(go(walk, EAST, EAST), walk)
        == "You pull the p lever marked A. The way with its mark opens."
    )
    assert go(walk, EAST, EAST).moved and walk.position == (4, 0)


def test_a_portcullis_is_seen_through_and_a_drop_is_taken_only_from_its_top():
    walk = Walk(drawn(LOCKS, start=(3, 0), things=[key("1", 0, 0), key("p", 2, 0, "lever")]))
    assert (4, 0) in walk.visible and walk.route_to((4, 0)) == []
    assert message_for(go(walk, EAST), walk) == "Shut fast. Find the p lever marked A."
    assert "drop" in message_for(go(walk, SOUTH, WEST, WEST, NORTH), walk)
    assert not go(walk, SOUTH).moved and walk.position == (1, 0)


def test_a_door_barred_from_the_other_side_and_a_locked_gate_say_so():
    level = drawn("+\n|a1b|\n+", things=[key("1", 1, 0, "lever"), key("2", 1, 0)])
    walk = Walk(
        replace(level, passages=(*level.passages, thinwall.Passage((0, 0), (1, 0), "gate", "2")))
    )
    assert message_for(go(walk, EAST), walk) == "Barred from the other side."
    assert message_for(walk.take_gate(), walk) == "Locked. It needs the 2 key." and walk.steps == 0


def test_the_far_half_of_an_arch_takes_a_click_though_its_cell_is_unseen():
    walk = Walk(drawn("+\n|a a a a a|\n+-+-+-+-+'+\n|#|#|#|#|b|"))
    assert (4, 1) not in walk.seen
    assert route_to_point(walk, 4.5, 1.2)[-2:] == [(4, 0), (4, 1)]


def test_each_lever_shares_a_sign_with_its_cogs_and_with_no_other():
    level = thinwall.generate(1, size=(300, 300), recipe={"levers": 1, "bars": 1, "loops": 1})
    scene, signs = Scene(level), {}
    for mark in scene.marks():
        if mark.kind.name in ("lever", "cog"):
            assert signs.setdefault(mark.lock, mark.sign) == mark.sign
    levers = [mark for mark in scene.marks() if mark.kind.name == "lever"]
    assert len({picture_of(scene, mark).tobytes() for mark in levers}) == len(levers) > 26
