from dataclasses import replace
from functools import partial

import pytest

from tests.support import drawn, level_of
from thinwall.geometry.grid import EAST, NORTH, WEST
from thinwall.play.walking.steering import Steering
from thinwall.play.walking.tunnels import along_slope, way_on
from thinwall.play.walking.walk import Walk

CORRIDOR = """
    +-+-+-+-+-+-+-+-+-+-+-+-+
    |#|#|#|#|#|#|b|#|#|#|#|#|
    +-+-+-+-+-+-+'+-+-+-+-+-+
    |a a a a a a a a a a a a|
    +-+-+-+-+-+-+-+-+-+-+-+-+
"""


class Keys:
    def __init__(self, drawing=CORRIDOR, **details):
        self.walk = Walk(drawn(drawing, **details))
        self.steering = Steering(
            self.walk.can_move, partial(way_on, self.walk), partial(along_slope, self.walk)
        )
        self.bumps = 0

    def act(self, direction):
        self.bumps += bool(direction) and not self.walk.move(direction).moved

    def press(self, direction):
        self.act(self.steering.press(direction))

    def wait(self, seconds, until=None):
        for _ in range(round(seconds * 60)):
            if self.walk.position != until:
                self.act(self.steering.tick(1 / 60))
        return self.walk.position


@pytest.fixture
def keys():
    return Keys()


@pytest.mark.parametrize("held", [0, 0.05, 0.2])
def test_a_tap_is_exactly_one_cell_and_fast_taps_are_not_lost(keys, held):
    for _ in range(5):
        keys.press(EAST)
        keys.wait(held)
        keys.steering.release(EAST)
    assert keys.wait(1) == (5, 1)


def test_one_slow_frame_does_not_turn_a_tap_into_a_hold(keys):
    keys.press(EAST)
    assert keys.steering.tick(2) is None


def test_holding_keeps_walking_and_meets_the_wall_once(keys):
    keys.press(EAST)
    assert keys.wait(3) == (11, 1) and keys.bumps == 1


@pytest.mark.parametrize("tapped", [True, False])
@pytest.mark.parametrize("pressed_at", [4, 5, 6])
def test_a_turn_pressed_just_before_an_opening_is_taken(keys, pressed_at, tapped):
    keys.press(EAST)
    keys.wait(2, until=(pressed_at, 1))
    keys.press(NORTH)
    if tapped:
        keys.steering.release(NORTH)
    assert keys.wait(2) == (6, 0)


def test_a_turn_tapped_long_before_an_opening_is_forgotten(keys):
    keys.press(EAST)
    keys.press(NORTH)
    keys.steering.release(NORTH)
    assert keys.wait(3) == (11, 1)


def test_stopping_forgets_the_keys_that_are_down(keys):
    keys.press(EAST)
    keys.steering.stop()
    assert keys.wait(1) == (1, 1)


def test_of_two_open_ways_the_newer_key_is_taken_at_once(keys):
    keys.press(EAST)
    keys.wait(2, until=(6, 1))
    keys.press(NORTH)
    assert keys.walk.position == (6, 0)


def test_a_key_pressed_again_with_no_release_is_still_one_key(keys):
    keys.press(NORTH)
    keys.press(NORTH)
    assert keys.bumps == 2 and keys.steering.held
    keys.steering.release(NORTH)
    assert not keys.steering.held


HAIRPIN = """
    +-+-+-+-+-+
    |a a'h h h|
    +-+-+-+-+ +
    |#|#|#|sSh|
    +-+-+-+-+ +
    |b b'h h h|
    +-+-+-+-+-+
"""


def test_holding_follows_a_hallway_round_its_bends_past_a_secret_door_and_stays_at_its_end():
    keys = Keys(HAIRPIN, hallways="h", secrets="s")
    keys.press(EAST)
    assert keys.wait(5) == (1, 2) and (keys.walk.steps, keys.bumps) == (9, 0)


def test_in_a_room_a_held_key_stops_at_the_bend():
    keys = Keys(HAIRPIN, secrets="s")
    keys.press(EAST)
    assert keys.wait(5) == (4, 0)


def test_another_key_turns_back_in_a_hallway_and_a_wall_starts_no_walk():
    keys = Keys(HAIRPIN, hallways="h", secrets="s")
    keys.press(EAST)
    keys.wait(5, until=(3, 0))
    keys.press(WEST)
    assert keys.wait(0.5) == (0, 0)
    keys = Keys(HAIRPIN, hallways="h", secrets="s", start=(3, 0))
    keys.press(NORTH)
    assert keys.wait(2) == (3, 0)


def held_east(cells, start, shape="cave"):
    level = level_of(dict.fromkeys(cells, "a"), start=start, side=12)
    walk = Walk(replace(level, rooms=(replace(level.rooms[0], shape=shape),)))
    steering = Steering(walk.can_move, partial(way_on, walk), partial(along_slope, walk))
    walk.move(steering.press(EAST))
    for _ in range(600):
        if direction := steering.tick(1 / 60):
            walk.move(direction)
    return walk.position


@pytest.mark.parametrize("width", [2, 3, 4])
def test_a_held_key_follows_a_tunnel_that_is_drawn_as_a_slope(width):
    tunnel = [(y + step, y) for y in range(7) for step in range(width)]
    assert held_east(tunnel, (0, 0)) == (5 + width, 6)


def test_a_held_key_follows_a_steep_tunnel_too():
    tunnel = [(x, 2 * x + step) for x in range(5) for step in range(3)]
    assert held_east(tunnel, (0, 0)) == (4, 8)


def test_a_held_key_stops_at_a_square_step_and_in_a_rooms_corner():
    steps = [(y + step, y) for y in range(7) for step in range(4)]
    assert held_east(steps, (0, 0), "polyomino") == (3, 0)
    assert held_east([(x, y) for x in range(5) for y in range(5)], (0, 0)) == (4, 0)
