"""Generated chambers, against a search that shares no code with the package."""

from pathlib import Path

import pytest

import thinwall
from tests.support import STYLES, beside
from thinwall import ThinwallError
from thinwall.play.walking.guides import Tour
from thinwall.play.walking.walk import Walk

TURNS = {"falling mirror": 1, "rising mirror": -1}
TURNS |= {f"wheeled {kind}": turn for kind, turn in TURNS.items()}


def fewest_pushes(level, room, straight=False):
    """With `straight`, no push may bring a piece nearer to where it began."""
    floor, things = set(room.cells), [it for it in level.things if level.seat(it.at) == room.id]
    holes = {it for it in room.ground.box.cells() if level.terrain_at(it) in ("water", "chasm")}
    pieces = [it for it in things if it.kind in ("block", "round stone", *TURNS)]
    plates, eyes, lamps = (
        {it.at for it in things if it.kind == kind} for kind in ("plate", "sun eye", "sun lamp")
    )

    def beam_end(standing, x, y, dx, dy):
        while True:
            x, y = x + dx, y + dy
            if turn := TURNS.get(standing.get((x, y))):
                dx, dy = turn * dy, turn * dx
            elif (x, y) in standing or (x, y) not in floor | holes:
                return x, y

    def rolled(cell, dx, dy, free):
        onward = cell[0] + dx, cell[1] + dy
        return rolled(onward, dx, dy, free) if onward in free else cell

    def away(piece, cell):
        return abs(piece.at[0] - cell[0]) + abs(piece.at[1] - cell[1])

    open_sides = [(lamp, it) for lamp in lamps for it in beside(lamp) if it in floor | holes]
    door = next(cell for cell in room.cells if level.passages_at(cell))
    ways = (way.ends[::turn] for way in level.passages for turn in (1, -1))
    open_sides += [(a, b) for a, b in ways if b in floor and level.room_at(a).name == "Lamp Room"]
    ring, met = [(tuple((it.at, False) for it in pieces), door)], set()
    for pushes in range(40):
        following = []
        for places, player in ring:
            standing = {
                at: it.kind for (at, sunk), it in zip(places, pieces, strict=True) if not sunk
            }
            ground, reach = floor | {at for at, sunk in places if sunk}, [player]
            for cell in reach:
                reach += [
                    it
                    for it in beside(cell)
                    if it in ground and it not in standing and it not in reach
                ]
            if (places, min(reach)) in met:
                continue
            met.add((places, min(reach)))
            lit = {beam_end(standing, x, y, u - x, v - y) for (x, y), (u, v) in open_sides}
            if plates <= standing.keys() and eyes <= lit:
                return pushes
            for n, ((x, y), sunk) in enumerate(places):
                for to in () if sunk else beside((x, y)):
                    can = (2 * x - to[0], 2 * y - to[1]) in reach and to in floor | holes
                    turns_back = away(pieces[n], to) < away(pieces[n], (x, y))
                    if can and to not in standing and not (straight and turns_back):
                        if pieces[n].kind.startswith(("round", "wheeled")):
                            to = rolled(to, to[0] - x, to[1] - y, ground - standing.keys())
                        after = (*places[:n], (to, to not in ground), *places[n + 1 :])
                        following.append((after, (x, y)))
        ring = following
    return None


def elements(level, chamber):
    kinds = {thing.kind for thing in chamber.things}
    blocks = sum(thing.kind == "block" for thing in chamber.things)
    found = {"plates": "plate" in kinds, "light": "sun eye" in kinds}
    found["water"] = blocks > sum(thing.kind == "plate" for thing in chamber.things)
    found |= {"rolling": "round stone" in kinds, "door": chamber.outer_lamps}
    found["wheels"] = any(kind.startswith("wheeled") for kind in kinds)
    return {name for name, there in found.items() if there}


def in_order(level):
    order = level.lock_order()
    return sorted(level.chambers.values(), key=lambda chamber: order.index(chamber.lock))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_an_expedition_teaches_each_element_and_then_asks_for_thought(seed):
    known = set()
    for depth in range(1, 7):
        level = thinwall.generate(f"{seed}@{depth}", f"expedition-{depth}")
        assert thinwall.verify(level) == [] and 1 <= len(level.chambers) <= 3
        for chamber in in_order(level):
            room, new = level.room(chamber.room), elements(level, chamber) - known
            pushes = fewest_pushes(level, room)
            assert len(new) <= 1 and (depth > 1 or (pushes <= 4 and new == {"plates"}))
            if new:
                assert depth > 3 or (pushes <= 6 and elements(level, chamber) - {"plates"} <= new)
                assert pushes >= 2
            elif "rolling" in elements(level, chamber):
                assert pushes >= 5
            elif depth >= 3:
                assert pushes >= 7 and fewest_pushes(level, room, straight=True) is None
            known |= new
            assert any(cell in chamber.floor for cell in level.solution())
    assert elements(level, chamber) == {"plates", "water", "light"}
    assert [it.room.id for it in level.links(level.room_at(level.exit))] == [chamber.room]


@pytest.mark.parametrize("style", STYLES)
def test_any_style_takes_chambers_keeps_its_count_of_rooms_and_can_be_toured(style):
    recipe = {"base": style, "chambers": 2, "puzzles": " First Water"}
    level = thinwall.generate(5, recipe=recipe, rooms=12)
    assert thinwall.verify(level) == [] and len(level.chambers) == 2
    assert sum(room.ordinary for room in level.rooms) == 12
    tour = Tour(walk := Walk(level))
    while tour.route:
        tour.advance()
    assert tour.complete and str(walk.chambers) == "2/2"


def test_the_six_styles_have_none_and_a_small_map_says_that_none_fitted():
    assert not any(thinwall.generate(1, style).chambers for style in STYLES)
    level = thinwall.generate(1, recipe={"chambers": [1, 1]}, size=(10, 10))
    assert "There is space for 0 chambers, not 1." in level.shortfalls


PLAN = {
    "Door": {"to": ["Trial", {"room": "Hoard", "lock": "gold"}]},
    "Trial": {"chamber": {"opens": "Gold", "puzzle": "light"}, "to": ["Cell"]},
    "Cell": {},
    "Hoard": {"at": "exit"},
}


@pytest.mark.parametrize("seed", range(4))
def test_in_a_plan_a_chamber_stands_for_a_key(seed):
    level = thinwall.generate(seed, recipe={"base": "halls", "plan": PLAN})
    assert sorted(room.name for room in level.rooms if room.ordinary) == sorted(PLAN)
    assert level.chambers[level.room_named("Trial").id].lock == "gold"
    assert thinwall.verify(level) == [] and fewest_pushes(level, level.room_named("Trial")) >= 7


@pytest.mark.parametrize(
    "room, words",
    [
        ({"chamber": True}, "needs the lock"),
        ({"chamber": {"opens": "gold", "puzzle": "lite"}}, "light"),
        ({"chamber": "gold", "size": "huge"}, "leave out size"),
    ],
)
def test_a_wrong_chamber_in_a_plan_is_one_line(room, words):
    with pytest.raises(ThinwallError, match=words):
        thinwall.generate(1, recipe={"plan": PLAN | {"Trial": room}})


@pytest.mark.slow
def test_every_format_takes_chambers_and_the_key_gives_a_solution():
    level = thinwall.generate("1@6", "expedition-6", (40, 36))
    for ending in "json", "txt", "pdf", "svg", "md", "png", "tmx", "foundry.json", "uvtt":
        thinwall.export(level, f"a.{ending}")
    assert thinwall.load("a.json") == level and 'value="sun eye"' in Path("a.tmx").read_text()
    for name in "a.md", "a.txt", *map(str, Path().glob("*-key.txt")):
        assert "each plate bears a piece and the beam falls on the eye" in Path(name).read_text(
            "utf-8"
        )
