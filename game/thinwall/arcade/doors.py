"""Which passages of a changing map are shut."""

from collections.abc import Iterable

from thinwall.level.model.furnished_map import FurnishedMap
from thinwall.level.model.passage import Passage
from thinwall.level.rules.outlines import Ends


class Doors:
    """A door, or any passage with a lock, is shut until it is opened."""

    def __init__(self, layout: FurnishedMap) -> None:
        self._layout = layout
        self.opened: set[Ends] = set()
        """Each open door's two cells, lesser first, so that it stays open if its lock changes."""
        self.shut: dict[Passage, None] = {}
        self.follow(layout.passages_in(layout.box))

    def set_open(self, passages: Iterable[Passage], is_open: bool) -> None:
        for way in passages:
            (self.opened.add if is_open else self.opened.discard)(_sorted_ends(way))
            self.follow([way])

    def follow(self, passages: Iterable[Passage]) -> None:
        """Update `shut` and `opened` for passages that were added, changed or removed."""
        for way in passages:
            self.shut.pop(way, None)
            now = self._layout.passage_between(*way.ends)
            if not now or not can_be_shut(now):
                self.opened.discard(_sorted_ends(way))
            elif _sorted_ends(now) not in self.opened:
                self.shut[now] = None


def can_be_shut(passage: Passage) -> bool:
    return passage.traits.shuts or passage.lock is not None


def _sorted_ends(passage: Passage) -> Ends:
    return min(passage.ends), max(passage.ends)
