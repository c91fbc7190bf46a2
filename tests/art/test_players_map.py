"""Nothing that players are given points to a secret or a prize (rule 20)."""

from dataclasses import replace
from pathlib import Path

import pytest
from pypdfium2 import PdfDocument

import thinwall
from tests.support import FIXTURES, beside, drawn
from thinwall.art.scene import Scene


def dead_ends(level):
    """List the cells of the players' map at which a hallway one cell wide stops at a wall."""
    scene = Scene(level, "mapped")
    return [
        cell
        for room in level.rooms
        for cell in room.cells
        if room.hallway and scene.owner(cell) > 0 and not scene.level.gate_at(cell)
        if sum(
            not scene.wall_between(cell, near) and scene.owner(near) > 0 for near in beside(cell)
        )
        < 2
    ]


@pytest.mark.parametrize("style", ["caverns", "halls", "temple"])
def test_no_hallway_is_a_dead_end(style):
    levels = [thinwall.generate(seed, style) for seed in range(20)]
    assert [cell for level in levels for cell in dead_ends(level)] == []
    assert sum(Scene(level, "mapped").level.rooms != level.rooms for level in levels) > 4


def test_no_hallway_of_a_stored_level_is_a_dead_end():
    for path in FIXTURES.rglob("level*.json"):
        assert dead_ends(thinwall.load(path)) == []


def test_a_fork_loses_only_its_blind_branch_and_a_chain_of_hallways_goes_whole():
    level = drawn(
        """
        +-+-+-+-+-+-+-+
        |a'h h h'b'i'j|
        + +-+ +-+ +-+S+
        |a| |h| |b| |c|
        + +-+S+-+ +-+ +
        |a'c c c c c c|
        """,
        hallways="hij",
    )
    scene = Scene(level, "mapped")
    hidden = [cell for room in level.rooms for cell in room.cells if not scene.owner(cell)]
    assert hidden == [(2, 1), (5, 0), (6, 0)]
    assert scene.wall_between((4, 0), (5, 0)) and not scene.wall_between((3, 0), (4, 0))


def test_a_wide_hallway_to_a_secret_door_is_left_out_too():
    hidden = 0
    for seed in range(8):
        level = thinwall.generate(seed, recipe={"base": "halls", "shortcuts": 0.5}, hallway_width=2)
        scene = Scene(level, "mapped")
        for cell in (it for way in level.passages if way.kind == "secret" for it in way.ends):
            if level.room_at(cell).hallway:
                assert scene.owner(cell) <= 0
                hidden += 1
    assert hidden > 4


def test_gems_are_on_the_game_masters_map_alone():
    level = thinwall.generate("moss", "expedition-1")
    assert len([it for it in level.things if it.traits.freed_by]) == 2
    for gm in False, True:
        thinwall.export(level, f"{gm}.pdf", gm=gm)
        assert ("gem" in PdfDocument(f"{gm}.pdf")[0].get_textpage().get_text_range()) == gm
    assert not [it for it in Scene(level, "unmarked").marks() if it.kind.freed_by]


def test_the_players_pictures_are_those_of_a_twin_with_no_gems():
    level = thinwall.generate("moss", "expedition-1")
    draft = thinwall.edit(level)
    for gem in [it for it in level.things if it.traits.freed_by]:
        draft.remove(gem)
    twin = replace(draft.level, title=level.title)
    for name in "map.png", "map.svg":
        thinwall.export(level, f"own-{name}")
        thinwall.export(twin, f"twin-{name}")
        assert Path(f"own-{name}").read_bytes() == Path(f"twin-{name}").read_bytes()
