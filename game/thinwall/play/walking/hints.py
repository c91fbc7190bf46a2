"""Explaining each kind of thing once, while that is still of use."""

from math import dist

from thinwall.art.marks import Mark
from thinwall.geometry.grid import Box
from thinwall.play.walking.walk import Walk

_ACROSS, _DOWN = 12, 7  # cells from the player, so that a hint's subject is on screen
_AT_HAND = 3  # cells
_READ, _LONGEST = 3, 7  # seconds


class Hints:
    """Shows one hint at a time, about the nearest thing, so that none comes too late."""

    def __init__(self, walk: Walk, told: set[str]) -> None:
        """Start hinting. `told` has the kinds that need no more hints, and is added to."""
        self._walk, self._told = walk, told
        self.current: Mark | None = None
        self._seconds = 0.0

    def look(self) -> bool:
        """Choose the hint to show after a move, and return whether a new one shows."""
        untold = self._unexplained_marks_in_view()
        current = self.current
        if current and not any(it.notable for it in self._marks_matching(current)):
            self._retire_current_hint()  # it has been taken or opened
            return self.look()
        if current and not any(it.kind is current.kind for it in untold):  # it is left behind
            if self._seconds >= _READ:
                self._retire_current_hint()
            self.current = current = None
        nearest = min(untold, key=self._distance_to_player, default=None)
        if not nearest or (current and current.kind is nearest.kind):
            return False
        if current and self._seconds >= _READ:
            self._retire_current_hint()
        elif current and self._distance_to_player(nearest) > _AT_HAND:
            return False
        self.current, self._seconds = nearest, 0
        return True

    def update(self, seconds: float) -> None:
        """Age the current hint, and go on to the next once it has shown for long enough."""
        self._seconds += seconds
        if self.current and self._seconds > _LONGEST:
            self._retire_current_hint()
            self.look()

    def _retire_current_hint(self) -> None:
        """Clear the current hint, and mark its kind as told so that it does not show again."""
        if self.current:
            self._told.add(self.current.kind.name)
        self.current = None

    def _unexplained_marks_in_view(self) -> list[Mark]:
        walk = self._walk
        x, y = self._walk.position
        return [
            mark
            for mark in walk.marks(Box(x - _ACROSS, y - _DOWN, x + _ACROSS + 1, y + _DOWN + 1))
            if mark.notable
            and mark.kind.hint
            and mark.kind.name not in self._told
            and not walk.visible.isdisjoint(mark.cells)
        ]

    def _marks_matching(self, mark: Mark) -> list[Mark]:
        there = self._walk.marks(Box.around(mark.cells))
        return [it for it in there if (it.kind, it.cells) == (mark.kind, mark.cells)]

    def _distance_to_player(self, mark: Mark) -> float:
        return min(dist(cell, self._walk.position) for cell in mark.cells)
