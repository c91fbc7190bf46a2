"""One game: the levels visited in it, each as it was left, and what is carried between them."""

from dataclasses import dataclass
from functools import cached_property

from thinwall.level.level import Level
from thinwall.play.source import Source
from thinwall.play.walking.inventory import Inventory
from thinwall.play.walking.stakes import stakes_for
from thinwall.play.walking.walk import Walk
from thinwall.play.walking.weak_walls import par_of


@dataclass(eq=False)
class Visit:
    source: Source
    walk: Walk
    above: "Visit | None" = None
    """Where the stairs up lead: the level whose stairs down were taken."""

    @property
    def level(self) -> Level:
        """Return the level as it was made or stored, before the player's tools changed it."""
        return self.walk.first_level

    @cached_property
    def par(self) -> int:
        return par_of(self.level)


class Game:
    here: Visit

    def __init__(self, inventory: Inventory | None = None) -> None:
        self.inventory = inventory or Inventory()
        self.visits: list[Visit] = []
        self.told: set[str] = set()
        """The kinds whose hint has been given."""
        self.helped = False
        """Whether the whole map, the tour or any other help has been used."""
        self.calm = False
        """Whether the torch never burns down, and there are no snuffers."""

    def add(self, source: Source, level: Level, above: Visit | None = None) -> Visit:
        """Add a visit to a level and make it current. Below stage 1, add stakes unless calm."""
        walk = Walk(level, self.inventory, source.depth)
        if source.stage > 1 and not self.calm:
            walk.stakes = stakes_for(level, source.stage, level.solution() or [])
        self.visits.append(Visit(source, walk, above))
        self.here = self.visits[-1]
        return self.here

    def follow_setting(self, calm: bool) -> None:
        """Make the game calm, or not. One that has been calm below depth 1 stays so."""
        if self.won or (not calm and any(visit.source.stage > 1 for visit in self.visits)):
            return
        self.calm = calm
        for visit in self.visits:
            visit.walk.stakes = None

    def visit_below(self, above: Visit) -> Visit | None:
        """Return the earlier visit that the stairs down from `above` led to, if any."""
        return next((visit for visit in self.visits if visit.above is above), None)

    def visit_like(self, source: Source) -> Visit | None:
        """Return a visit with the seed and style of `source`, if any. Prefer an expedition's."""
        wanted = source.request.seed, source.style
        alike = (it for it in self.visits if (it.source.request.seed, it.source.style) == wanted)
        return max(alike, key=lambda visit: visit.source.stage, default=None)

    @property
    def descent(self) -> list[Visit]:
        """Return the visits that led down to the current one, from the top, and that one."""
        visits = [self.here]
        while above := visits[-1].above:
            visits.append(above)
        return visits[::-1]

    @property
    def steps(self) -> int:
        return sum(visit.walk.steps for visit in self.visits)

    @property
    def won(self) -> bool:
        return any(visit.walk.won for visit in self.visits)
