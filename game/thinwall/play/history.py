"""The history of levels visited, across games, which Backspace goes back through."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from thinwall.play.game import Game, Visit

# The oldest levels are forgotten beyond these, so that memory stays flat. Two are always kept.
_MOST_LEVELS = 30
_MOST_CELLS = 4 * 1024 * 1024


class Stop(NamedTuple):
    game: Game
    visit: Visit


class Bookmark(NamedTuple):
    """A stop in a game that is on disk."""

    folder: str
    """The name of the game's folder."""
    visit: int


class History:
    def __init__(self, earlier: Iterable[Bookmark] = ()) -> None:
        """Start a history. `earlier` are the stops from before the program last started."""
        self.stops: list[Stop] = []
        self._earlier = list(earlier)

    @property
    def game(self) -> Game:
        return self.stops[-1].game

    @property
    def current(self) -> Visit:
        return self.stops[-1].visit

    @property
    def trail(self) -> list[Stop | Bookmark]:
        """Return the latest stops and bookmarks before the current stop, oldest first."""
        trail: list[Stop | Bookmark] = [*self._earlier, *self.stops[:-1]]
        return trail[-_MOST_LEVELS:]

    def arrive(self, game: Game, visit: Visit) -> None:
        """Make `visit` the current stop. Forget the oldest beyond a limit, lower on big maps."""
        self.stops.append(Stop(game, visit))
        game.here = visit
        cells = visit.walk.level.width * visit.walk.level.height
        if len(self.stops) > (most := max(2, min(_MOST_LEVELS, _MOST_CELLS // cells))):
            del self.stops[:-most]
            self._earlier.clear()

    def go_back(self, game_named: Callable[[str], Game | None] = lambda name: None) -> bool:
        """Go back one stop, skipping bookmarks of lost games. Return False if there is none."""
        while len(self.stops) < 2 and self._earlier:
            name, number = self._earlier.pop()
            if (game := game_named(name)) and 0 <= number < len(game.visits):
                self.stops.insert(0, Stop(game, game.visits[number]))
        if len(self.stops) < 2:
            return False
        self.stops.pop()
        self.game.here = self.current
        return True
