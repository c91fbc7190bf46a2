"""What an edit costs on a small map and on the largest, beside going through the level file."""

import json
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import thinwall

SIZES = (64, 56), (1024, 1024)
EDITS = 300


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def dig_and_ask(draft: thinwall.Draft, cell: thinwall.Cell) -> None:
    draft.dig([cell])
    assert draft.neighbours(cell)


def through_the_file(level: thinwall.Level, wall: thinwall.Edge) -> None:
    file = json.loads(thinwall.dumps(level))
    file["cells"][wall.b[1]][wall.b[0]] = level.owner(wall.a)
    assert thinwall.loads(json.dumps(file)).neighbours(wall.b)


def measures(size: tuple[int, int]) -> dict[str, float]:
    level = thinwall.generate(1, size=size)
    walls = [
        wall
        for wall in level.walls()
        if level.room_at(wall.a) and level.box.holds(wall.b) and level.terrain_at(wall.b) == "rock"
    ]
    chosen = walls[:: max(1, len(walls) // EDITS)]
    cells = list(dict.fromkeys(wall.b for wall in chosen))
    draft = thinwall.edit(level)
    draft.visible(level.start, 8)  # from here on, it keeps its scenery too
    return {
        "dig a cell, and ask its neighbours": median(
            milliseconds(partial(dig_and_ask, draft, cell)) for cell in cells
        ),
        "undo that": median(milliseconds(draft.undo) for _ in cells),
        "`thinwall.edit`": milliseconds(partial(thinwall.edit, level)),
        "`draft.level`": milliseconds(lambda: draft.level),
        "`draft.problems()`": milliseconds(draft.problems),
        "dig a cell through the level file": milliseconds(
            partial(through_the_file, level, walls[0])
        ),
    }


def main() -> None:
    small, large = map(measures, SIZES)
    print("| edit | 64x56 | 1024x1024 |\n|---|---|---|")
    for name in small:
        print(f"| {name} | {small[name]:.3f} ms | {large[name]:.3f} ms |")


if __name__ == "__main__":
    main()
