"""A plan: rooms that a user names, and the ways between them. docs/plans.md has the format."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from thinwall.common.errors import quoted
from thinwall.generation.recipes.vault import Vault
from thinwall.geometry.grid import Direction
from thinwall.geometry.search import along, flood
from thinwall.level.model.extras import Extras
from thinwall.level.model.passage import PassageKind
from thinwall.level.model.things import Thing

MOST_ROOMS, MOST_LOOPS = 250, 100

SIDES: dict[str, Direction] = {
    "north": (0, -1),
    "north-east": (1, -1),
    "east": (1, 0),
    "south-east": (1, 1),
    "south": (0, 1),
    "south-west": (-1, 1),
    "west": (-1, 0),
    "north-west": (-1, -1),
}
SIZES = {"small": 0.45, "medium": 1.0, "large": 1.7, "huge": 2.8}
"""Each size as a multiple of the recipe's usual room."""

_MOST_NAMED = 6  # rooms in one message


@dataclass(frozen=True)
class PlannedRoom:
    name: str
    at: str = ""
    side: str = ""
    terrain: str = ""
    holds: tuple[Thing, ...] = ()
    """The things in the room. Their cells are yet to be chosen."""
    size: str | int = ""
    shape: str = ""
    vault: Vault | None = None
    puzzle: str = ""
    """A chamber's puzzle. It then holds a plate, which stands for all that opens its lock."""
    description: str = ""
    extras: Extras = ()


@dataclass(frozen=True)
class PlannedWay:
    a: int
    """A room's index in the plan. A one-way way leads from `a` to `b`."""
    b: int
    kind: PassageKind | None = None
    """With None, the style chooses the kind."""
    lock: str | None = None
    one_way: bool = False
    extras: Extras = ()

    @property
    def ends(self) -> tuple[int, int]:
        return self.a, self.b

    def beyond(self, room: int) -> int:
        return self.b if room == self.a else self.a


@dataclass(frozen=True)
class Plan:
    rooms: tuple[PlannedRoom, ...]
    ways: tuple[PlannedWay, ...]

    @cached_property
    def ways_at(self) -> list[list[PlannedWay]]:
        """Return each room's ways, in or out."""
        found: list[list[PlannedWay]] = [[] for _ in self.rooms]
        for way in self.ways:
            for room in way.ends:
                found[room].append(way)
        return found

    @cached_property
    def secret(self) -> frozenset[int]:
        """Return the secret rooms: those with no stairs, whose only way is a secret door."""
        return frozenset(
            room
            for room, ways in enumerate(self.ways_at)
            if [way.kind for way in ways] == ["secret"]
            and not self.rooms[room].at
            and room != self.start
        )

    @cached_property
    def start(self) -> int:
        """Return the index of the room at the start, or else of the first at neither end."""
        places = [room.at for room in self.rooms]
        return places.index("start" if "start" in places else "")

    @cached_property
    def exit(self) -> int:
        """Return the exit's room. By default it is the furthest from the start, and last named."""
        places = [room.at for room in self.rooms]
        if "exit" in places:
            return places.index("exit")
        return max(self.steps.keys() - self.secret, key=lambda room: (self.steps[room], room))

    @cached_property
    def steps(self) -> dict[int, int]:
        """Return how many ways lie between the start and each room joined to it, nearest first."""
        links = {n: [way.beyond(n) for way in ways] for n, ways in enumerate(self.ways_at)}
        rings = flood({self.start}, along(links))
        return {room: steps for steps, ring in enumerate(rings) for room in sorted(ring)}

    @property
    def margin_for_stairs(self) -> int:
        """Return how far from the map's edge the stairs must be, for a vault round them to fit."""
        vaults = (self.rooms[end].vault for end in (self.start, self.exit))
        return max((vault.reach + 1 for vault in vaults if vault), default=0)

    def names(self, rooms: Iterable[int]) -> str:
        """Return the quoted names of some rooms as one phrase, for a message."""
        names = [quoted(self.rooms[room].name) for room in rooms]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
        return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
