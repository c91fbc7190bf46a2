"""The finds and the tools that the player carries from level to level."""

from collections.abc import Iterable
from random import Random

from thinwall.level.model.kinds import FINDS, Kind

SIGHT, TELL_RANGE = 10, 3  # cells, with no finds


class Inventory:
    def __init__(self, finds: Iterable[Kind] = ()) -> None:
        self.finds = list(finds)

    def offer(self, chest: str) -> list[Kind]:
        """Return two useful finds for a chest to offer. The text `chest` seeds the choice."""
        shuffled = Random(f"offer:{chest}").sample(list(FINDS.values()), len(FINDS))
        return [it for it in shuffled if not it.most or self.finds.count(it) < it.most][:2]

    def has(self, name: str) -> bool:
        return FINDS[name] in self.finds

    def use_up(self, name: str) -> None:
        self.finds.remove(FINDS[name])

    @property
    def sight(self) -> int:
        return SIGHT + sum(find.sight for find in self.finds)

    @property
    def secret_range(self) -> int:
        """Return the distance in cells at which the player notices signs of a secret."""
        return TELL_RANGE + sum(find.tells for find in self.finds)

    @property
    def charts(self) -> int:
        """Return how many rooms the player's map scraps reveal."""
        return sum(find.charts for find in self.finds)
