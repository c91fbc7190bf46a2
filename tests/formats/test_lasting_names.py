"""Users' scripts refer to Tiled's ids and Godot's names, so an edit leaves the others alone."""

import json
import re
from pathlib import Path

import pytest

import thinwall


@pytest.fixture
def before_and_after():
    level = thinwall.generate("moss", "halls")
    draft = thinwall.edit(level)
    draft.remove(next(it for it in level.things if it.traits.solid))
    loop = next(it for it in level.passages if it not in level.chokepoints() and not it.lock)
    draft.wall(*loop.ends)
    draft.place("rat", level.start)
    draft.place("rat", level.start)
    return level, thinwall.loads(thinwall.dumps(draft.level))


@pytest.mark.parametrize("thick", [False, True])
def test_tiled_objects_keep_their_ids(before_and_after, thick):
    def objects(level):
        thinwall.export(level, "a.tmj", thick=thick, force=True)
        tiled = json.loads(Path("a.tmj").read_text("utf-8"))
        found = [it for layer in tiled["layers"] for it in layer.get("objects", ())]
        assert len({it["id"] for it in found}) == len(found)
        assert max(it["id"] for it in found) < tiled["nextobjectid"] < 2**31
        return {it["id"]: (it["type"], it["x"], it["y"], it.get("polyline")) for it in found}

    before, after = map(objects, before_and_after)
    kept = {id: it for id, it in before.items() if it in after.values()}
    assert len(before) - 15 < len(kept) < len(before) and kept.items() <= after.items()


def test_godot_nodes_keep_their_names(before_and_after):
    def nodes(level):
        thinwall.export(level, "a.tscn", force=True)
        pattern = r'name="(\w+)" type="\w+" parent="(?:Things|Doorways)"\]\n(position = .*)'
        found = re.findall(pattern, Path("a.tscn").read_text("utf-8"))
        doorways = [it for it in level.doorways() if not it.first.traits.leaps]
        assert len(dict(found)) == len(found) == len(level.things) + len(doorways)
        return set(found)

    before, after = map(nodes, before_and_after)
    assert len(before - after) == len(after - before) == 2
