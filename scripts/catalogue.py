"""Print a hash of each of a fixed list of levels. tests/catalogue/ holds the output.

After a change to what seeds give, raise GENERATOR_VERSION and save the output as vN.txt.
"""

from hashlib import sha256

import thinwall
from thinwall.system.resources import styles

SEEDS = ("1", "42", "-5", "moss", "洞窟")
SIZES = ((8, 8), (30, 20), (64, 56), (8, 200), (150, 120))


def main() -> None:
    for style in styles():
        for width, height in SIZES:
            for seed in SEEDS:
                level = thinwall.generate(seed, style, (width, height))
                rooms = [
                    (it.id, it.shape, it.role, it.host, it.name, it.description)
                    for it in level.rooms
                ]
                ways = [(it.a, it.b, it.kind, it.lock, it.one_way) for it in level.passages]
                things = [(it.kind, it.at, it.opens) for it in level.things]
                terrain = list(map(level.terrain_at, level.box.cells()))
                whole = repr(
                    (
                        level.title,
                        level.rows(),
                        terrain,
                        rooms,
                        ways,
                        things,
                        level.start,
                        level.exit,
                    )
                )
                print(
                    style, f"{width}x{height}", ascii(seed), sha256(whole.encode()).hexdigest()[:16]
                )


if __name__ == "__main__":
    main()
