"""A broken wall is a gap: open, with rubble and no arch, under a pick and in every export."""

import json
from pathlib import Path

import pytest

import thinwall
from tests.support import drawn
from thinwall.formats.export import FORMATS
from thinwall.geometry.grid import EAST
from thinwall.level.editing.tools import level_after
from thinwall.level.rules.tools import use_towards

WALLED = drawn("+\n|a a|b b|\n+ + + + +\n|a a|b b|\n+ + + + +\n|a aDb b|")


def breached(kind):
    draft = thinwall.edit(WALLED)
    draft.breach((1, 0), (2, 0), kind=kind)
    return draft.level


def test_a_pick_leaves_a_gap():
    assert level_after(WALLED, use_towards(WALLED, (1, 0), EAST)) == breached(" Gap")


def test_a_gap_is_walked_seen_through_and_stored():
    level = thinwall.loads(thinwall.dumps(breached("gap")))
    assert level.passage_between((1, 0), (2, 0)).kind == "gap"
    assert level.can_step((1, 0), (2, 0)) and (3, 0) in level.visible((0, 0), 5)


@pytest.mark.parametrize("extension", sorted(FORMATS.keys() - {".gif", ".foundry.json"}))
def test_no_export_shows_a_gap_as_a_wall_or_an_arch(extension):
    def written(level):
        options = {"gm": True} if "gm" in FORMATS[extension].options else {}
        return thinwall.export(level, f"a{extension}", force=True, **options)[0].read_bytes()

    assert len({written(level) for level in (WALLED, breached("arch"), breached("gap"))}) == 3


def test_foundry_has_no_wall_across_a_gap():
    def walls(level):
        thinwall.export(level, "a.foundry.json", force=True)
        return [wall["c"] for wall in json.loads(Path("a.foundry.json").read_text())["walls"]]

    assert walls(breached("gap")) == walls(breached("arch")) != walls(WALLED)
