"""Give every two rooms that touch their one passage."""

from collections.abc import Callable, Iterator
from itertools import groupby
from random import Random

from thinwall.cavern.steps import Step
from thinwall.common.wording import counted
from thinwall.generation.draft import Draft
from thinwall.geometry.grid import Cell, Edge

_BORDERS_A_STEP = 1000


def open_passages(draft: Draft, rng: Random) -> Iterator[Step]:
    """No two share a jamb, where their borders offer other places."""
    pairs = [
        (room, other)
        for room, others in draft.touching.items()
        for other in sorted(others - draft.neighbours([room]))
        if other > room
    ]

    def border(number: int) -> list[Edge]:
        one, other = (draft.rooms[id].ground for id in pairs[number])
        return one.edges_to(other)

    places = _Places(border, rng)
    for number in range(len(pairs)):
        places.choose(number, may_move_others=3)
        if number % _BORDERS_A_STEP == _BORDERS_A_STEP - 1:
            yield draft.step(f"Found places for {number + 1} passages")
    for _, numbers in groupby(range(len(pairs)), lambda number: pairs[number][0]):
        edges = [places.chosen[number] for number in numbers]
        for edge in edges:
            draft.open_doorway(edge.a, edge.b, rng)
        yield draft.step(f"Opened {counted(len(edges), 'passage')} between touching rooms")


class _Places:
    def __init__(self, border: Callable[[int], list[Edge]], rng: Random) -> None:
        self._border, self._rng = border, rng
        self.chosen: dict[int, Edge] = {}
        self._jambs: dict[Cell, tuple[int, ...]] = {}
        """For each grid corner, the borders whose passage ends there."""

    def choose(self, number: int, may_move_others: int) -> bool:
        """Returns whether the place is clear of all others."""
        edges = self._border(number)
        first = self._rng.randrange(len(edges))
        edges = edges[first:] + edges[:first]
        for edge in edges:
            if not self._rivals(number, edge):
                self._take(number, edge)
                return True
        before = self.chosen.get(number, edges[0])
        for edge in edges if may_move_others else ():
            self._take(number, edge)
            if all(
                self.choose(rival, may_move_others - 1)
                for rival in sorted(self._rivals(number, edge))
            ):
                return True
        self._take(number, before)
        return False

    def _rivals(self, number: int, edge: Edge) -> set[int]:
        one, other = edge.ends
        return {*self._jambs.get(one, ()), *self._jambs.get(other, ())} - {number}

    def _take(self, number: int, edge: Edge) -> None:
        for corner in self.chosen[number].ends if number in self.chosen else ():
            self._jambs[corner] = tuple(other for other in self._jambs[corner] if other != number)
        self.chosen[number] = edge
        for corner in edge.ends:
            self._jambs[corner] = (*self._jambs.get(corner, ()), number)
