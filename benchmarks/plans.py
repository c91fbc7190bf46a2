"""How often, and how fast, a graph of rooms is made with no gate. Exits 1 if a target is missed.

A JSON file of more graphs may be named: each is a list of pairs of room numbers, under a name.
"""

import json
import sys
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import Any, NamedTuple

import thinwall
from thinwall import Level
from thinwall.generation.plans.embedding import GraphEdge, lies_flat

STYLES = "caverns", "halls", "warren", "gauntlet"
GRAPHS = 50  # of each kind, in each style
KINDS = (5, 1), (10, 0), (10, 5), (25, 3), (50, 0), (50, 5), (200, 0)  # rooms and loops
SECONDS = {10: 0.2, 50: 2}


class Result(NamedTuple):
    seconds: float
    gates: int
    floor: float
    hallways: list[int]


def random_planar_graph(rooms: int, loops: int, seed: int) -> list[GraphEdge]:
    """Return the edges of a random tree, bushy for odd seeds, with up to `loops` planar loops."""
    rng = Random(f"{rooms} {loops} {seed}")
    links: list[GraphEdge] = []
    here, seen = 0, {0}
    while len(seen) < rooms:
        if seed % 2:
            here, there = rng.randrange(len(seen)), len(seen)
        else:
            there = rng.randrange(rooms)
        if there not in seen:
            seen.add(there)
            links.append((here, there))
        here = there
    for _ in range(100 * loops):
        a, b = rng.sample(range(rooms), 2)
        wanted = len(links) < rooms - 1 + loops and (a, b) not in links and (b, a) not in links
        if wanted and lies_flat([*links, (a, b)]):
            links.append((a, b))
    return links


def plan_of(links: list[GraphEdge]) -> dict[str, Any]:
    rooms = range(1 + max(map(max, links)))
    return {str(room): {"to": [str(b) for a, b in links if a == room]} for room in rooms}


def ways_of(level: Level) -> list[list[str]]:
    """Return the names of the rooms that each way joins, leaving out nests and hollows."""
    ways: dict[object, set[str]] = defaultdict(set)
    for passage in level.passages:
        rooms = [level.room(level.owner(cell)) for cell in passage.ends]
        if not any(room.host or room.shape == "hollow" for room in rooms):
            way = next((room.id for room in rooms if room.hallway), frozenset(rooms))
            ways[way].update(room.name for room in rooms if not room.hallway)
    return sorted(map(sorted, ways.values()))


def made(links: list[GraphEdge], style: str, seed: int) -> Result:
    start = time.perf_counter()
    level = thinwall.generate(seed, recipe={"base": style, "plan": plan_of(links)})
    seconds = time.perf_counter() - start
    if thinwall.verify(level) or ways_of(level) != sorted(sorted(map(str, it)) for it in links):
        sys.exit(f"Seed {seed} in {style} is not a sound level of {links}.")
    return Result(
        seconds,
        sum(passage.kind == "gate" for passage in level.passages),
        sum(room.size for room in level.rooms) / (level.width * level.height),
        [room.size for room in level.rooms if room.hallway],
    )


def row(name: str, results: list[Result]) -> float:
    """Print a table row for the results, and return the percentage with no gate."""
    whole, seconds = 100 * fmean(not it.gates for it in results), [it.seconds for it in results]
    hallways = [size for it in results for size in it.hallways]
    longest = median(max(it.hallways, default=0) for it in results)
    print(
        f"| {name} | {len(results)} | {whole:.4g} | {median(seconds):.2f} s | {max(seconds):.2f} s "
        f"| {100 * fmean(it.floor for it in results):.0f} | {median(hallways):g}, {longest:g} |"
    )
    return whole


def main(files: list[str]) -> int:
    print("| graphs | levels | % with no gate | median | slowest | % floor | hallway, longest |")
    print("|---" * 7 + "|")
    met = True
    for rooms, loops in KINDS:
        seeds = range(GRAPHS if rooms < 100 else GRAPHS // 10)
        graphs = [random_planar_graph(rooms, loops, seed) for seed in seeds]
        results = [made(graphs[seed], style, seed) for style in STYLES for seed in seeds]
        met &= row(f"{rooms} rooms, {loops} loops", results) >= 99
        met &= median(it.seconds for it in results) <= SECONDS.get(rooms, 60)
    for path in map(Path, files):
        given = [[(a, b) for a, b in it] for it in json.loads(path.read_bytes()).values()]
        results = [made(it, style, seed) for it in given for style in STYLES for seed in range(3)]
        met &= row(f"the {len(given)} of {path.name}", results) == 100
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
