"""The one drawing behind .svg, .pdf and the ink view."""

from dataclasses import replace
from itertools import combinations, pairwise
from math import dist

import numpy as np
import pytest

import thinwall
from tests.support import FIXTURES, STYLES, drawn, open_cells
from thinwall.art.ink.map import InkMap
from thinwall.art.ink.margins import entries_of
from thinwall.art.ink.placing import placed_signs
from thinwall.art.ink.rooms import Outlines
from thinwall.art.ink.sheets import lettering_at
from thinwall.art.scene import Scene
from thinwall.level.words.listing import numbered_rooms


def centres_inside(lines, box):
    """By the even-odd rule."""
    xs, ys = np.meshgrid(np.arange(box.width) + 0.5, np.arange(box.height) + 0.5)
    inside = np.zeros(xs.shape, bool)
    for line in lines:
        assert line[0] == line[-1]
        for (x0, y0), (x1, y1) in pairwise(line):
            if y0 != y1:
                inside ^= ((y0 > ys) != (y1 > ys)) & (xs < x0 + (ys - y0) * (x1 - x0) / (y1 - y0))
    return {(int(x), int(y)) for y, x in np.argwhere(inside)}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("style", STYLES)
def test_no_cells_centre_is_on_the_wrong_side_of_a_line(style, seed):
    level = thinwall.generate(seed, style, (40, 32))
    outlines = Outlines(Scene(level), level.box)
    for room in level.rooms:
        furniture = {it.at for it in level.things if level.seat(it.at) == room.id}
        lines = outlines.outline(lambda ground, id=room.id: ground[0] == id)
        assert centres_inside(lines, level.box) == {*room.cells, *furniture}
    assert centres_inside(outlines.outline(lambda it: it[1]), level.box) == open_cells(level)


def sharpest_turn(shape):
    level = drawn(
        "\n|a a a a a|\n\n|a a a a a|\n\n|a a a|\n\n|a a a|".replace("\n", "+\n", 1),
    )
    level = replace(level, rooms=(replace(level.rooms[0], shape=shape),))
    (line,) = Outlines(Scene(level), level.box).outline(lambda ground: ground[0])
    ways = [complex(*b) - complex(*a) for a, b in pairwise([*line, line[1]])]
    return max(abs(np.angle(after / before, deg=True)) for before, after in pairwise(ways)), line


def test_cave_walls_are_smooth_and_built_walls_straight():
    assert sharpest_turn("cave")[0] < 50
    turn, line = sharpest_turn("rectangle")
    assert turn == 90 and all(part == round(part) for point in line for part in point)


@pytest.mark.parametrize("style", STYLES)
def test_the_parts_of_a_map_agree_where_they_meet(style):
    level = thinwall.generate(4, style, (40, 32))
    whole = Outlines(Scene(level), level.box)
    part = Outlines(Scene(level), box := level.box.grown(-10))
    walls = [it for it in part.walls if box.holds(it.a) and box.holds(it.b)]
    assert walls
    for wall in walls:
        assert max(map(dist, part.curve(wall.ends), whole.curve(wall.ends))) < 1e-9


@pytest.mark.parametrize("scale", [6.5, 18, 72])
@pytest.mark.parametrize("style", STYLES)
def test_no_label_covers_another_or_a_door(style, scale):
    for seed in range(4):
        level = thinwall.generate(seed, style, (40, 32))
        labels = InkMap(Scene(level, "shown")).labels(lettering_at(scale))
        numbers = {int(it.words): it for it in labels if it.ringed}
        assert sorted(numbers) == [it.id for it in numbered_rooms(level)]
        for id, it in numbers.items():
            assert it.points_at or level.seat((int(it.at[0]), int(it.at[1]))) == id
        named = {it.words for it in labels}
        assert named >= {way.lock for way in level.passages if way.lock and len(way.lock) <= 12}
        boxes = [(it.at, it.half) for it in labels]
        ways = (way for way in level.passages if way.kind in ("door", "secret") or way.lock)
        doors = [
            (((way.a[0] + way.b[0] + 1) / 2, (way.a[1] + way.b[1] + 1) / 2), (0.4, 0.4))
            for way in ways
            if way.edge
        ]
        pairs = [*combinations(boxes, 2), *((box, door) for box in boxes for door in doors)]
        for (one, near), (other, far) in pairs:
            assert any(abs(one[n] - other[n]) >= near[n] + far[n] - 1e-9 for n in (0, 1))


def test_the_legend_has_the_signs_that_the_map_uses_and_no_others():
    level = thinwall.load(FIXTURES / "level-v1-contents.json")
    gm, players = (
        {entry.title for entry in entries_of(InkMap(Scene(level, secrets)))}
        for secrets in ("shown", "mapped")
    )
    assert players == {
        *("stairs up", "stairs down", "arch", "door", "portcullis", "drop", "statue"),
        *("deep water", "lava", "shallows", "tall grass"),
    }
    assert gm - players == {"secret door", "key", "lever", "locked", "barred", "treasure", "spawn"}


@pytest.mark.parametrize("style", [*STYLES, "expedition-3"])
def test_no_sign_touches_a_secret_doors_or_covers_a_portcullis(style):
    for level in (thinwall.generate(seed, style) for seed in range(5)):
        ink = InkMap(scene := Scene(level, "shown"))
        signs = list(placed_signs(ink.marks(), Outlines(scene, level.box)))
        assert not any(it.mark.is_lock for it in signs)
        locks = [it.lock.lock for it in ink.labels(0.72) if it.lock]
        assert set(locks) == {way.lock for way in level.passages} - {None}
        for ring in (it for it in signs if it.mark.kind.secret):
            for other in (it for it in signs if not it.mark.edge):
                apart = max(abs(ring.at[n] - other.at[n]) for n in (0, 1))
                assert apart >= 0.42 * ring.scale + 0.45 * other.scale


def test_monsters_traps_and_each_sort_of_marker_have_a_sign_and_a_label_for_the_game_master():
    draft = thinwall.edit(level := thinwall.generate(1, "halls"))
    cells = draft.free_cells(level.room(1))
    for kind, cell in zip(("ogre", "ogre", "spawn", "Pit Trap"), cells, strict=False):
        draft.place(kind, cell)
    gm, players = (InkMap(Scene(draft.level, secrets)) for secrets in ("shown", "mapped"))
    signs = {entry.title: repr(entry.items) for entry in entries_of(gm)}
    wanted = {"ogre", "spawn", "trap", "inhabitants", "boss", "will bargain"}
    assert len({signs[title] for title in wanted}) == len(wanted) and "marker" not in signs
    captions = {it.caption for lines in level.story.rooms.values() for it in lines if it.sign}
    assert {it.words for it in gm.labels(0.72)} >= {"ogre", "spawn", "Pit Trap", *captions}
    assert wanted.isdisjoint(entry.title for entry in entries_of(players))
