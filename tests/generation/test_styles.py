"""Each style is what it says it is."""

from collections import Counter

import quality
import thinwall
from tests.support import STYLES
from thinwall.system import resources


def levels(style, count=25):
    return [thinwall.generate(seed, style) for seed in range(count)]


def roles(level):
    return {room.role for room in level.rooms}


def test_six_styles_ship_each_with_its_own_theme():
    assert resources.styles() == resources.themes() == STYLES


def test_caverns_meets_its_quality_targets():
    assert [measure for measure in quality.measures() if not measure.met] == []


def test_caverns_rooms_have_100_to_200_cells_and_a_larger_map_has_more():
    sizes = [room.size for level in levels("caverns") for room in level.rooms if room.ordinary]
    assert min(sizes) >= 100 and max(sizes) <= 200
    assert sum(room.ordinary for room in thinwall.generate(1, size=(200, 180)).rooms) > 80


def test_warren_is_one_suite_with_no_hallways_or_gates():
    for level in levels("warren"):
        assert len(level.suites()) == 1 and "hallway" not in roles(level)
        assert all(way.kind != "gate" for way in level.passages)


def test_packed_has_no_rock():
    assert all(all(map(all, level.rows())) for level in levels("packed", 10))


def test_halls_has_plain_shapes_and_a_door_in_every_passage():
    for level in levels("halls"):
        shapes = {room.shape for room in level.rooms if room.ordinary}
        assert shapes <= {"rectangle", "round", "diamond"}
        assert {way.kind for way in level.passages} <= {"door", "secret"}


def test_gauntlet_is_one_series_of_rooms_from_the_start_to_a_large_lair():
    for level in levels("gauntlet", 100):
        ways = [way for way in level.passages if way.kind != "secret"]
        exits = Counter(level.owner(cell) for way in ways for cell in (way.a, way.b))
        ends = {level.owner(level.start), level.owner(level.exit)}
        assert all(count == (1 if id in ends else 2) for id, count in exits.items())
        lair = level.room_at(level.exit)
        assert lair.role == "lair" and lair == max(level.rooms, key=lambda room: room.size)
        assert sum(room.ordinary for room in level.rooms) >= 6


def test_islands_suites_are_joined_only_by_gates():
    for level in levels("islands"):
        assert "hallway" not in roles(level)
        assert sum(way.kind == "gate" for way in level.passages) == len(level.suites()) - 1 > 0


def test_secret_rooms_are_nests_that_their_hosts_know_or_hollows_between_rooms():
    found = Counter()
    for level in levels("caverns"):
        for room in level.rooms:
            assert all(level.room(nest).host == room.id for nest in room.nests)
            if room.host:
                assert room.id in level.room(room.host).nests
            elif room.role == "secret":
                assert len(level.touching[room.id]) > 1
            found[room.role, bool(room.host)] += 1
    assert found["secret", True] > 10 and found["secret", False] > 10
