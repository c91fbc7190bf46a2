"""Print a hash of each of a fixed list of levels. tests/catalogue/ holds the output.

After a change to what seeds give, raise GENERATOR_VERSION and save the output as vN.txt.
"""

from collections.abc import Iterator
from hashlib import sha256
from itertools import combinations, product

import thinwall
from thinwall import Level
from thinwall.system.resources import plans, styles

SEEDS = ("1", "42", "-5", "moss", "洞窟")
SIZES = ((8, 8), (30, 20), (64, 56), (8, 200), (150, 120))
GRAPHS = {
    "grid": [*((n, n + 1) for n in range(16) if n % 4 < 3), *((n, n + 4) for n in range(12))],
    "tree": [((n - 1) // 3, n) for n in range(1, 40)],
    "crossing": list(combinations(range(5), 2)),
}


def levels() -> Iterator[tuple[str, Level]]:
    for style, size, seed in product(styles(), SIZES, SEEDS):
        yield style, thinwall.generate(seed, style, size)
    for name, seed in product(plans(), ("1", "moss@2")):
        yield name, thinwall.generate(seed, name)
    for depth, seed in product(range(1, 7), SEEDS[:3]):
        yield f"expedition-{depth}", thinwall.generate(f"{seed}@{depth}", f"expedition-{depth}")
    for name, width in product((*styles(), *plans()), ((2, 2), (1, 3))):
        yield "{}-wide-{}-{}".format(name, *width), thinwall.generate(1, name, hallway_width=width)
    for style, (name, links) in product(styles(), GRAPHS.items()):
        rooms = sorted({room for link in links for room in link})
        plan = {str(room): {"to": [b for a, b in links if a == room]} for room in rooms}
        yield f"{style}-{name}", thinwall.generate(1, recipe={"base": style, "plan": plan})


def digest(level: Level) -> str:
    rooms = [(it.id, it.shape, it.role, it.host, it.name, it.description) for it in level.rooms]
    ways = [(it.a, it.b, it.kind, it.lock, it.one_way) for it in level.passages]
    things = [(it.kind, it.at, it.opens) for it in level.things]
    terrain = list(map(level.terrain_at, level.box.cells()))
    whole = level.title, level.rows(), terrain, rooms, ways, things, level.start, level.exit
    return sha256(repr((whole, level.story)).encode()).hexdigest()[:16]


def main() -> None:
    for name, level in levels():
        print(name, f"{level.width}x{level.height}", ascii(level.seed), digest(level))


if __name__ == "__main__":
    main()
