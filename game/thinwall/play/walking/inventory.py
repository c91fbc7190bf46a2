"""The finds that the player carries from level to level."""

from collections.abc import Iterable

from thinwall.level.model.kinds import FINDS, Kind
from thinwall.system.resources import table

SIGHT, TELL_RANGE = 10, 3  # cells, with no finds


class Inventory:
    def __init__(self, finds: Iterable[Kind] = ()) -> None:
        self.finds = list(finds)

    def open_chest(self) -> Kind | None:
        """Take the next find from a secret room's chest, while any are left."""
        for name in table("expedition")["finds"][len(self.finds) :]:
            self.finds.append(FINDS[name])
            return self.finds[-1]
        return None

    @property
    def sight(self) -> int:
        return SIGHT + sum(find.sight for find in self.finds)

    @property
    def tell_range(self) -> int:
        return TELL_RANGE + sum(find.tells for find in self.finds)

    @property
    def charts(self) -> int:
        return sum(find.charts for find in self.finds)
