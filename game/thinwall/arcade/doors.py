"""Which passages of a changing map are shut."""

from collections.abc import Iterable

from thinwall.level.model.furnished_map import FurnishedMap
from thinwall.level.model.passage import Passage
from thinwall.level.rules.outlines import Ends


class Doors:
    """A door, or any passage with a lock, is shut until it is opened."""

    def __init__(self, layout: FurnishedMap, opened: Iterable[Ends] = ()) -> None:
        self._layout = layout
        self.opened = set(opened)
        """By their two cells, the lesser first. So a door stays open when its lock is changed."""
        self.shut: dict[Passage, None] = {}
        self.follow(layout.passages_in(layout.box))

    def set_open(self, passages: Iterable[Passage], is_open: bool) -> None:
        for way in passages:
            (self.opened.add if is_open else self.opened.discard)(_ends_of(way))
            self.follow([way])

    def follow(self, passages: Iterable[Passage]) -> None:
        """Look again at the places where these passages are, or were."""
        for way in passages:
            self.shut.pop(way, None)
            now = self._layout.passage_between(*way.ends)
            if not now or not can_be_shut(now):
                self.opened.discard(_ends_of(way))
            elif _ends_of(now) not in self.opened:
                self.shut[now] = None


def can_be_shut(passage: Passage) -> bool:
    return passage.traits.shuts or passage.lock is not None


def _ends_of(passage: Passage) -> Ends:
    return min(passage.ends), max(passage.ends)
