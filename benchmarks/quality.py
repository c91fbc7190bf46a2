"""How good levels are at 64x56, over 200 seeds of each style. Exits 1 if a target is missed."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, groupby, product
from statistics import fmean, median
from typing import NamedTuple

import thinwall
from thinwall import Level, Room
from thinwall.geometry.grid import DIRECTIONS, Box, towards
from thinwall.geometry.region import Region
from thinwall.level.model.kinds import TERRAIN
from thinwall.level.model.passage import SECRET_DOORS, PassagesWhere
from thinwall.level.rules import moves
from thinwall.system.resources import styles

SEEDS = range(1, 201)


class Measure(NamedTuple):
    name: str
    value: float
    least: float
    most: float = 100

    @property
    def met(self) -> bool:
        return self.least <= self.value <= self.most


def percent(truths: Iterable[object]) -> float:
    return 100 * fmean(map(bool, truths))


def par(level: Level) -> int:
    return len(level.solution() or ()) - 1


def walk(level: Level, shut: Callable[[thinwall.Passage], object] = lambda way: False) -> int:
    """Count the steps to the exit with secret doors and `shut` ones barred; -1 for no way."""
    barred = PassagesWhere(lambda way: way.traits.secret or shut(way))
    return len(moves.route(level, level.start, {level.exit}, barred) or ()) - 1


def retreading(level: Level) -> tuple[float, int]:
    """Return the % of the solution that is in rooms already left, and its longest such stretch.

    A chamber, its filled holes and the room of its lamp count as one room.
    """
    puzzles = {
        cell: id
        for id, it in level.chambers.items()
        for cell in (*it.holes, *(cell for lamp in it.outer_lamps for cell in lamp.cells))
    }
    rooms = (puzzles.get(cell) or level.owner(cell) for cell in level.solution() or ())
    entered: set[int] = set()
    again: list[bool] = []
    for room, steps in groupby(rooms):
        again += [room in entered] * len(list(steps))
        entered.add(room)
    return percent(again), max(sum(stretch) for _, stretch in groupby(again))


def has_a_purpose(level: Level, lock: str) -> bool:
    """Tell whether the lock bars something, or opening it saves at least 6 steps."""
    ways = [way for way in level.passages if way.lock == lock]
    shut = PassagesWhere(lambda way: way.traits.secret or way.lock == lock)
    return all(way.b not in level.distances(way.a, shut=shut, limit=6) for way in ways)


def locks_met_first(level: Level) -> Iterator[bool]:
    """Yield, for each lock whose key is not at its door, whether it is nearer than that key."""
    steps = level.distances(level.start, shut=SECRET_DOORS)
    for key in level.things:
        ways = [way for way in level.passages if key.opens and way.lock == key.opens]
        if ways and key.at not in ways[0].ends:
            yield min(steps[cell] for way in ways for cell in way.ends) < steps[key.at]


def pockets(level: Level) -> Iterator[bool]:
    """Yield, for each small lump of rock on the players' map, whether it hides a secret room."""
    secret = Region.union(room.ground for room in level.rooms if room.secret)
    whole = Region.filling(level.box)
    rock = whole.among(cell for cell in level.box.cells() if not level.seat(cell)) | whole & secret
    for lump in (rock - rock.piece(whole - whole.inner())).pieces():
        if 1 < len(lump) <= 18 and all(level.seat(edge.b) > 0 for edge in lump.edges_to(whole)):
            yield bool(lump & secret)


def side_by_side(level: Level) -> int:
    """Count the grid corners that are a jamb of two passages."""
    edges = (way.edge for way in level.passages if not way.traits.leaps)
    jambs = Counter(end for edge in edges if edge for end in edge.ends)
    return sum(times > 1 for times in jambs.values())


def gap_round_a_lock(level: Level) -> bool:
    """Tell whether whoever can cross two squares of open terrain can do without a key."""
    locks = [way for way in level.passages if way.lock]
    waters = Region.union(it for name, it in level.terrain.items() if TERRAIN[name].open)
    shores = {
        cell: {level.owner(near) for near in Box.at(cell).grown(1).cells()} - {0}
        for cell in waters.near(Region.union(room.ground for room in level.rooms))
    }
    leaps = {
        (one, other)
        for cell, rooms in shores.items()
        for near in Box.at(cell).grown(1).cells()
        for one, other in product(rooms, shores.get(near, ()))
        if one != other
    }
    return not all(
        level.connected(level.room(one).centre, level.room(other).centre, shut=locks)
        for one, other in leaps
    )


def shares(texts: Iterable[list[str]]) -> Iterator[float]:
    """Yield, for every two lists of texts, their overlap as a percentage of the smaller."""
    return (100 * len(a & b) / min(len(a), len(b)) for a, b in combinations(map(set, texts), 2))


def of_any_style(levels: list[Level]) -> Iterator[Measure]:
    yield Measure(
        "% with the exit behind a lock",
        percent(walk(level, lambda way: way.lock) < 0 for level in levels),
        90,
    )
    shares_again, stretches = zip(*map(retreading, levels), strict=True)
    yield Measure("median % of par in rooms already left", median(shares_again), 0, 25)
    yield Measure("median of the longest such stretch, in steps", median(stretches), 0, 30)
    locks = [(level, thing.opens) for level in levels for thing in level.things if thing.opens]
    yield Measure(
        "% of locks that bar something or save 6 steps",
        percent(has_a_purpose(*lock) for lock in locks),
        100,
    )
    yield Measure(
        "% of locks that are nearer than their key",
        percent(first for level in levels for first in locks_met_first(level)),
        60,
    )
    yield Measure(
        "% of small pockets of rock that are secret rooms",
        percent(secret for level in levels for secret in pockets(level)),
        0,
        50,
    )
    yield Measure("passages side by side", sum(map(side_by_side, levels)), 0, 0)
    gaps = percent(map(gap_round_a_lock, levels))
    yield Measure("% with a gap of one or two squares round a lock", gaps, 0, 0)
    said = [[room.description for room in level.rooms] for level in levels]
    yield Measure(
        "descriptions that repeat in a level", sum(len(it) - len(set(it)) for it in said), 0, 0
    )
    yield Measure("most % of descriptions that two levels share", max(shares(said)), 0, 10)
    sentences = ([part for text in own for part in re.split(r"(?<=\.) ", text)] for own in said)
    yield Measure("mean % of sentences that two levels share", fmean(shares(sentences)), 0, 10)
    yield Measure("% with a shortfall", percent(level.shortfalls for level in levels), 0, 2)


def is_varied(level: Level) -> bool:
    suites = level.suites()
    return len(suites) > 1 and max(map(len, suites)) > 1 and bool(level.treasures)


def pinholes(level: Level) -> int:
    rock = (cell for cell in level.box.cells() if not level.seat(cell))
    return sum(all(level.owner(towards(cell, way)) for way in DIRECTIONS) for cell in rock)


def exit_share(level: Level) -> float:
    """Return par as a share of the longest walk from the start with secret doors shut."""
    return par(level) / max(level.distances(level.start, shut=SECRET_DOORS).values())


def has_something(level: Level, room: Room) -> bool:
    cells = (
        near for cell in room.cells for near in (cell, *(towards(cell, way) for way in DIRECTIONS))
    )
    inside = (cell for cell in cells if level.seat(cell) == room.id or level.seat(cell) < 0)
    return any(level.terrain_kind(cell) or level.things_at(cell) for cell in inside)


def of_caverns(levels: list[Level]) -> Iterator[Measure]:
    def share(name: str, test: Callable[[Level], object], least: float) -> Measure:
        return Measure(f"% with {name}", percent(map(test, levels)), least)

    def shortcut(level: Level, way: thinwall.Passage) -> bool:
        return way.traits.secret and not any(
            level.room(level.owner(end)).secret for end in way.ends
        )

    rooms = [(level, room) for level in levels for room in level.rooms]
    ordinary = [pair for pair in rooms if pair[1].ordinary]
    floor = [100 * sum(room.size for room in level.rooms) / (64 * 56) for level in levels]
    yield share("open terrain", lambda level: any(TERRAIN[name].open for name in level.terrain), 80)
    yield share("a bridge", lambda level: "bridge" in level.terrain, 30)
    yield share("a vault", lambda level: any(room.vault for room in level.rooms), 90)
    yield share(
        "a lever or a drop",
        lambda level: (
            any(it.kind == "lever" for it in level.things)
            or any(way.one_way for way in level.passages)
        ),
        60,
    )
    yield share(
        "a secret shortcut", lambda level: any(shortcut(level, way) for way in level.passages), 30
    )
    yield Measure(
        "% of ordinary rooms that hold or border terrain or a thing",
        percent(has_something(*pair) for pair in ordinary),
        80,
    )
    yield share("two suites, a suite of several rooms and a secret", is_varied, 90)
    yield share("a loop of rooms", lambda level: len(level.passages) >= len(level.rooms), 80)
    yield Measure("ordinary rooms a level", len(ordinary) / len(levels), 8, 12)
    yield Measure(
        "median hallway, in cells", median(room.size for _, room in rooms if room.hallway), 8
    )
    yield Measure("least floor, % of the map", min(floor), 25, 45)
    yield Measure("most floor, % of the map", max(floor), 25, 45)
    yield Measure("median one-cell holes", median(map(pinholes, levels)), 0, 5)
    yield Measure("least par, % of the longest walk", 100 * min(map(exit_share, levels)), 70, 1000)


def measures(style: str) -> tuple[list[Measure], list[Measure]]:
    """Return a style's quality measures: those for any style, and those for `caverns` alone."""
    levels = [thinwall.generate(seed, style) for seed in SEEDS]
    return list(of_any_style(levels)), list(of_caverns(levels)) if style == "caverns" else []


def main() -> int:
    results = {style: measures(style) for style in styles()}

    def shown(measure: Measure) -> str:
        return f"{measure.value:.3g}{'' if measure.met else ' (missed)'}"

    print(f"| measure | {' | '.join(results)} | target |\n{'|---' * (len(results) + 2)}|")
    for row in zip(*(general for general, _ in results.values()), strict=True):
        print(
            f"| {row[0].name} | {' | '.join(map(shown, row))} | {row[0].least} to {row[0].most} |"
        )
    print("\n| `caverns` | value | target |\n|---|---|---|")
    for measure in results["caverns"][1]:
        print(f"| {measure.name} | {shown(measure)} | {measure.least} to {measure.most} |")
    return 0 if all(it.met for both in results.values() for part in both for it in part) else 1


if __name__ == "__main__":
    sys.exit(main())
