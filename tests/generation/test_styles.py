"""Each style is what it says it is."""

from collections import Counter
from math import dist
from statistics import median

import pytest

import quality
import thinwall
from tests.support import STYLES, drawn, key
from thinwall.geometry.grid import Box
from thinwall.system import resources


def levels(style, count=25):
    return [thinwall.generate(seed, style) for seed in range(count)]


def roles(level):
    return {room.role for room in level.rooms}


def test_six_styles_ship_each_with_its_own_theme():
    assert resources.styles() == STYLES and set(STYLES) < set(resources.themes())


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.slow
def test_each_style_meets_its_quality_targets(style):
    assert [it for part in quality.measures(style) for it in part if not it.met] == []


def test_caverns_rooms_mostly_have_100_to_200_cells_and_a_larger_map_has_more():
    sizes = [
        room.size
        for level in levels("caverns")
        for room in level.rooms
        if room.ordinary and not room.vault
    ]
    assert 100 <= median(sizes) < max(sizes) <= 210
    assert sum(room.ordinary for room in thinwall.generate(1, size=(200, 180)).rooms) > 80


def test_warren_is_one_suite_with_no_hallways_and_no_gate_but_a_keys_way_back():
    for level in levels("warren"):
        assert len(level.suites()) == 1 and "hallway" not in roles(level)
        assert all(way.kind != "gate" or way.lock for way in level.passages)


def test_packed_has_rock_only_in_pockets_and_round_vaults():
    for level in levels("packed", 10):
        assert sum(level.terrain_at(cell) == "rock" for cell in level.box.cells()) < 0.1 * 64 * 56


def test_halls_has_plain_shapes_and_mostly_doors():
    kinds = Counter()
    for level in levels("halls"):
        shapes = {room.shape for room in level.rooms if room.ordinary}
        assert shapes <= {"rectangle", "round", "diamond", "vault"}
        kinds.update(way.kind for way in level.passages if not way.lock and not way.one_way)
    assert kinds["door"] > 5 * kinds["arch"] and not kinds["gate"]


def test_gauntlet_is_a_long_series_of_rooms_from_the_start_to_a_large_lair():
    lengths = []
    for level in levels("gauntlet", 100):
        lair = level.room_at(level.exit)
        assert lair.role == "lair" and lair == max(level.rooms, key=lambda room: room.size)
        assert all(level.room_at(cell) == lair for cell in Box.at(level.exit).grown(2).cells())
        rooms = set(map(level.room_at, level.solution()))
        lengths.append(sum(room.ordinary for room in rooms))
    assert median(lengths) >= 9 and min(lengths) >= 6


def test_no_short_hallway_has_a_door_at_each_end():
    for level in (*levels("gauntlet", 60), *levels("halls", 60)):
        doors = Counter(
            level.room_at(cell) for way in level.passages if way.traits.shuts for cell in way.ends
        )
        assert not [room for room in doors if room.hallway and room.size <= 2 and doors[room] > 1]


def test_islands_lie_in_a_sea_and_are_joined_only_by_gates():
    for seed in range(20):
        level = thinwall.generate(seed, recipe={"base": "islands", "ways_back": False})
        assert "hallway" not in roles(level)
        assert sum(way.kind == "gate" for way in level.passages) == len(level.suites()) - 1 > 0
        assert len(level.terrain["water"]) > 64 * 56 / 2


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


def test_some_gates_lead_out_of_sight_and_each_depth_has_furniture_of_its_own():
    levels = [thinwall.generate(seed, "islands") for seed in range(8)]
    far = [dist(*way.ends) > 16 for level in levels for way in level.passages if way.kind == "gate"]
    assert 0.15 < sum(far) / len(far) < 0.6
    kinds = {
        style: {it.kind for seed in range(6) for it in thinwall.generate(seed, style).things}
        for style in ("caverns", "warren", "islands", "packed", "gauntlet")
    }
    for style in kinds.keys() - {"caverns"}:
        assert kinds[style] - set().union(*(it for name, it in kinds.items() if name != style))


def test_a_lock_with_a_way_round_beside_it_counts_as_having_no_purpose():
    beside_an_arch = drawn("+\n|a1b|\n+ + +\n|a'b|", things=[key("1", 0, 0)])
    assert not quality.has_a_purpose(beside_an_arch, "1")
    assert quality.has_a_purpose(drawn("+\n|a1b|", things=[key("1", 0, 0)]), "1")
