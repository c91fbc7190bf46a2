"""Every public entry takes values as Python programs really hold them."""

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import thinwall
from tests.support import FIXTURES
from thinwall import Edge, Passage, ThinwallError, Vault

LEVEL = thinwall.load(FIXTURES / "level-v1.json")
NUMBERS = [int, float, Fraction, Decimal, np.uint8, np.int64, np.float32]
CELLS = [
    list,
    np.array,
    lambda cell: np.array(cell, np.uint8),
    *(lambda cell, number=number: tuple(map(number, cell)) for number in NUMBERS),
]


@pytest.mark.parametrize("cell", CELLS)
def test_any_pair_of_whole_numbers_is_a_cell(cell):
    door, gate = Passage((5, 0), (6, 0), "door"), Passage((6, 3), (3, 5), "gate")
    assert LEVEL.room_at(cell((6, 3))).id == 5 and LEVEL.room_at(cell((255, 255))) is None
    assert LEVEL.passage_between(cell((5, 0)), cell((6, 0))) == door
    assert LEVEL.gate_at(cell((3, 5))) == gate
    assert (gate.beyond(cell((6, 3))), gate.beyond(cell((3, 5)))) == ((3, 5), (6, 3))
    assert LEVEL.can_step(cell((1, 0)), cell((0, 0))) and LEVEL.can_step(cell((0, 0)), cell((1, 0)))
    assert LEVEL.connected(cell((0, 0)), cell((3, 6)))
    assert repr(LEVEL.shortest_walk(cell((6, 3)), cell((2, 5)))) == "[(6, 3), (3, 5), (2, 5)]"
    assert repr(LEVEL.neighbours(cell((6, 3)))) == repr(LEVEL.neighbours((6, 3)))
    assert repr(LEVEL.distances(cell((6, 3)))) == repr(LEVEL.distances((6, 3)))
    assert LEVEL.visible(cell((6, 3)), np.float32(4)) == LEVEL.visible((6, 3), 4)
    assert LEVEL.tiles().to_tile(cell((200, 3))) == (401, 7)
    assert Passage(cell((5, 0)), cell((6, 0)), "door") in set(LEVEL.passages)
    assert Edge(cell((1, 0)), cell((1, 1))) in set(LEVEL.walls())


def with_slabs(seed, size, cell, number):
    def slab(site):
        return site.mask(cell((x, y)) for x in range(5) for y in range(4))

    recipe = {"rooms": number(3), "room_size": cell((12, 30)), "shapes": {"slab": number(2)}}
    return thinwall.generate(seed, size=size, recipe=recipe, shapes={"slab": slab})


@pytest.mark.parametrize("number", NUMBERS)
@pytest.mark.parametrize("cell", CELLS)
def test_any_number_is_a_number_in_making_a_level(cell, number):
    assert with_slabs(number(7), cell((200, 30)), cell, number) == with_slabs(
        7, "200x30", tuple, int
    )


@pytest.mark.parametrize("half", [Fraction(1, 2), Decimal("0.5"), np.float32(0.5), np.float64(0.5)])
def test_any_real_number_is_a_share(half):
    assert thinwall.generate(1, recipe={"doors": half}) == thinwall.generate(
        1, recipe={"doors": 0.5}
    )


@pytest.mark.parametrize("number", NUMBERS)
def test_any_whole_number_is_a_cell_size(number):
    thinwall.export(LEVEL, "a.png", cell_size=number(30), view=" Rooms")
    with Image.open("a.png") as picture:
        assert picture.size == (300, 240)


@pytest.mark.parametrize("room", [LEVEL.room, *NUMBERS])
def test_a_room_or_its_id_goes_wherever_either_does(room):
    assert LEVEL.room(room(5)) is LEVEL.rooms[4]
    assert LEVEL.border(room(3), room(5)) == [((7, 1), (7, 2)), ((6, 1), (6, 2))]
    assert LEVEL.connected(room(1), room(9)) and LEVEL.connected((0, 0), room(4))
    assert LEVEL.shortest_walk((1, 2), room(4)) == [(1, 2), (1, 1)]
    assert LEVEL.treasures[room(4)] == (1, 1) and room(1) not in LEVEL.treasures


def test_a_passage_or_an_edge_equals_itself_turned_round():
    a, b = (1, 2), (1, 3)
    assert len({Edge(a, b), Edge(b, a)}) == len({Passage(a, b, "door"), Passage(b, a, "door")}) == 1
    assert not Edge(a, b) != Edge(b, a)  # noqa: SIM202
    assert Edge(a, b) != Edge(a, (2, 2)) and Passage(a, b, "door") != Passage(a, b, "arch")
    assert set(LEVEL.border(3, 5)) == set(LEVEL.border(5, 3))


def test_what_is_not_a_cell_or_not_a_passages_end_is_refused():
    for cell in ((3.5, 4), "34", {3, 4}, (3, 4, 5), 3, None, (float("nan"), 1), ("3", "4")):
        with pytest.raises(ThinwallError, match="A cell is two whole numbers"):
            LEVEL.room_at(cell)
    with pytest.raises(ThinwallError, match="not an end"):
        LEVEL.passages[0].beyond((9, 9))


def small(**arguments):
    return thinwall.generate(**{"seed": 1, "size": (9, 9)} | arguments)


def exported(name="a.gif", **arguments):
    return thinwall.export(**{"level": small(), "path": name, "force": True} | arguments)


def placed(value):
    (draft := thinwall.edit(LEVEL)).place("rat", (0, 1), own=value)
    return draft.level


ENTRIES = {
    **{name: lambda junk, name=name: small(**{name: junk}) for name in ("seed", "style", "size")},
    "recipe": lambda junk: small(recipe=junk),
    "a recipe's key": lambda junk: small(recipe={junk: 1} if junk.__hash__ else {}),
    **{
        f"recipe {key}": lambda junk, key=key: thinwall.save(
            small(recipe={key: junk}), "a", force=True
        )
        for key in ("base", "name", "theme", "layout", "rooms", "doors", "room_size", "shapes")
    },
    **{
        f"recipe {key}": lambda junk, key=key: small(recipe={key: junk})
        for key in ("lakes", "sea", "keys", "vaults", "vault_share", "start", "exit", "tiles")
    },
    **{
        name: lambda junk, name=name: small(**{name: junk})
        for name in ("rooms", "vaults", "start", "exit", "stages", "strict")
    },
    **{
        f"{name} {place}": lambda junk, name=name, usual=usual, place=place: small(
            stages=[lambda draft: getattr(draft, name)(*usual[:place], junk, *usual[place + 1 :])]
        )
        for name, usual in {
            "free_cells": (1,),
            "place": ("ogre", (4, 4), None),
            "lay": ("rug", []),
            "set_passage": (None,),
            "describe": (1, "Name", "Words"),
            "fall_short": ("Words",),
        }.items()
        for place in range(len(usual))
    },
    **{
        f"draft {name} {place}": lambda junk, name=name, usual=usual, place=place: getattr(
            thinwall.edit(LEVEL), name
        )(*usual[:place], junk, *usual[place + 1 :])
        for name, usual in {
            "dig": ([(7, 7)], None),
            "fill": ([(1, 1)],),
            "breach": ((2, 0), (3, 0)),
            "wall": ((5, 0), (6, 0)),
            "remove": (None,),
            "move": (LEVEL.things[0], (1, 1)),
            "things_at": ((1, 1),),
            "shortest_walk": ((0, 0), (1, 1), (), (), None),
        }.items()
        for place in range(len(usual))
    },
    "edit": thinwall.edit,
    "a field": lambda junk: thinwall.dumps(placed(junk)),
    "blocked": lambda junk: LEVEL.distances((0, 0), blocked=junk),
    "limit": lambda junk: LEVEL.distances((0, 0), limit=junk),
    "a cost": lambda junk: LEVEL.shortest_walk((0, 0), (1, 1), cost=lambda cell: junk),
    "room_named": LEVEL.room_named,
    "a vault": lambda junk: small(vaults=[junk]),
    **{
        f"vault {key}": lambda junk, key=key: Vault.from_text(**{"drawing": "..\n+."} | {key: junk})
        for key in ("drawing", "name", "at", "legend")
    },
    "shapes": lambda junk: small(shapes=junk),
    "a shape": lambda junk: small(shapes={"mine": junk}),
    "a shape's result": lambda junk: small(shapes={"cave": lambda site: junk}),
    "a shape's cells": lambda junk: small(shapes={"cave": lambda site: site.mask(junk)}),
    **{
        f"export {key}": lambda junk, key=key: exported(**{key: junk})
        for key in ("level", "path", "force", "gm", "grid", "cell_size", "view", "thick", "steps")
    },
    **{
        f"pdf {key}": lambda junk, key=key: exported("a.pdf", **{key: junk})
        for key in ("paper", "battle", "depths")
    },
    **{
        f"picture {key}": lambda junk, key=key: thinwall.picture(**{"level": LEVEL, key: junk})
        for key in ("level", "gm", "grid", "cell_size", "view")
    },
    "dumps": thinwall.dumps,
    "loads": thinwall.loads,
    "radius": lambda junk: LEVEL.visible((0, 0), junk),
    "viewpoint": lambda junk: LEVEL.visible(junk, 3),
    "shut": lambda junk: LEVEL.distances((0, 0), shut=junk),
    "to_tile": LEVEL.tiles().to_tile,
    "to_cell": LEVEL.tiles().to_cell,
    **{
        name: getattr(LEVEL, name)
        for name in ("neighbours", "distances", "links", "chokepoints", "tiles")
    },
    "save level": lambda junk: thinwall.save(junk, "a.json"),
    "save path": lambda junk: thinwall.save(LEVEL, junk),
    "load": thinwall.load,
    "verify": thinwall.verify,
    "beyond": LEVEL.passages[0].beyond,
    **{
        name: getattr(LEVEL, name)
        for name in ("room", "room_at", "gate_at", "terrain_at", "things_at")
    },
    **{
        name: lambda junk, name=name: getattr(LEVEL, name)(junk, junk)
        for name in ("can_step", "passage_between", "border", "connected", "shortest_walk")
    },
}
JUNK = [
    *(None, True, 5, -1, 1.5, float("nan"), float("inf"), 10**5000, 2j, object()),
    *("", "x\0", "\ud800", b"x", Path(), [], [None], [[1]], (10**5000, 1), {}, {1: 2}, {1, 2}),
    *(np.array([1, 2]), np.zeros((2, 2))),
]


@pytest.mark.parametrize("entry", ENTRIES)
@pytest.mark.slow
def test_any_value_at_any_entry_works_or_raises_thinwall_error(entry):
    escaped = {}
    for number, junk in enumerate(JUNK):
        try:
            with suppress(ThinwallError):
                ENTRIES[entry](junk)
        except Exception as error:
            escaped[number] = error
    assert escaped == {}
