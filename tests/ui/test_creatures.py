from math import dist

import pytest

from tests.support import drawn
from thinwall.play.walking.walk import Walk
from thinwall.ui.layers.creatures import Creature, Creatures

ROW = "|" + "a " * 8 + "~ " * 7 + "~|"
LEVEL = drawn("\n".join(["+", *[ROW, "+"] * 9]), start=(7, 4), side=16)


@pytest.mark.parametrize(
    "kind, at, comes", [("bat", (6, 4), False), ("fish", (9, 4), False), ("moth", (1, 4), True)]
)
def test_moths_come_to_the_torch_and_the_others_keep_from_it(kind, at, comes):
    creatures = Creatures(Walk(LEVEL))
    creatures.all, distances = [creature := Creature(kind, at, at)], []
    for _ in range(300):
        creatures.update(0.1)
        distances.append(dist(creature.at, LEVEL.start))
        assert LEVEL.terrain_at(creature.goal) in (
            ("water",) if kind == "fish" else ("floor", "water")
        )
    assert (sum(distances[100:]) / 200 < 3) is comes
