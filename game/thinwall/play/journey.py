"""The levels played so far, each as it was left."""

from typing import NamedTuple

from thinwall.play.source import Source
from thinwall.play.walk import Walk

# The oldest levels are forgotten beyond these, so that memory stays flat. The one before is kept.
_MOST_LEVELS, _MOST_CELLS = 30, 4 * 1024 * 1024


class Visit(NamedTuple):
    source: Source
    walk: Walk


class Journey:
    def __init__(self) -> None:
        self.visits: list[Visit] = []

    @property
    def current(self) -> Visit:
        return self.visits[-1]

    def arrive(self, visit: Visit) -> None:
        self.visits.append(visit)
        cells = visit.walk.level.width * visit.walk.level.height
        del self.visits[: -max(2, min(_MOST_LEVELS, _MOST_CELLS // cells))]

    def go_back(self) -> bool:
        if len(self.visits) < 2:
            return False
        self.visits.pop()
        return True
