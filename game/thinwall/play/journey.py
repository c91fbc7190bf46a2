"""The way that the player has come, from level to level and from game to game."""

from thinwall.play.adventure import Adventure, Visit

# The oldest levels are forgotten beyond these, so that memory stays flat. The one before is kept.
_MOST_LEVELS, _MOST_CELLS = 30, 4 * 1024 * 1024


class Journey:
    def __init__(self) -> None:
        self.stops: list[tuple[Adventure, Visit]] = []

    @property
    def adventure(self) -> Adventure:
        return self.stops[-1][0]

    @property
    def current(self) -> Visit:
        return self.stops[-1][1]

    def arrive(self, adventure: Adventure, visit: Visit) -> None:
        self.stops.append((adventure, visit))
        adventure.here = visit
        cells = visit.walk.level.width * visit.walk.level.height
        del self.stops[: -max(2, min(_MOST_LEVELS, _MOST_CELLS // cells))]

    def go_back(self) -> bool:
        if len(self.stops) < 2:
            return False
        self.stops.pop()
        self.adventure.here = self.current
        return True
