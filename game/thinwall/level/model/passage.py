"""The ways between rooms."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field
from typing import Literal

from thinwall.common.errors import ThinwallError, quoted, unknown
from thinwall.geometry.grid import AnyCell, Cell, Edge, as_cell, touch
from thinwall.level.model.extras import Extras, HasFields
from thinwall.level.model.kinds import PASSAGES, PORTCULLIS, Kind

PassageKind = Literal["arch", "gap", "door", "secret", "gate"]


@dataclass(frozen=True, slots=True, eq=False)
class Passage(HasFields):
    """A way between two cells. Unless it is a drop, it equals itself turned round."""

    a: Cell
    b: Cell
    kind: PassageKind
    lock: str | None = None
    one_way: bool = False
    """Whether it is a drop, which leads only from `a` to `b`."""
    extras: Extras = field(default=(), repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.kind, str) or self.kind not in PASSAGES:
            raise unknown("kind of passage", self.kind, PASSAGES)
        object.__setattr__(self, "a", as_cell(self.a))
        object.__setattr__(self, "b", as_cell(self.b))

    @property
    def traits(self) -> Kind:
        return PASSAGES[self.kind]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Passage) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def _identity(self) -> tuple[object, ...]:
        """Return what passages are compared by. The order of the ends counts only if one-way."""
        a, b = self.ends if self.one_way or self.a < self.b else (self.b, self.a)
        return a, b, self.kind, self.lock, self.one_way

    @property
    def ends(self) -> tuple[Cell, Cell]:
        return self.a, self.b

    @property
    def edge(self) -> Edge | None:
        """Return the edge that the passage lies on, or None if its cells do not touch."""
        return Edge(*sorted(self.ends)) if touch(self.a, self.b) else None

    @property
    def top_down(self) -> tuple[int, Cell, Cell]:
        """Return a key that sorts passages from the top of the map down."""
        return self.a[1] + self.b[1], self.a, self.b

    @property
    def is_portcullis(self) -> bool:
        """Tell whether the passage is an arch with a lock, which stops a step but not sight."""
        return self.lock is not None and not (self.traits.shuts or self.traits.leaps)

    @property
    def is_free(self) -> bool:
        """Tell whether anyone can pass both ways: it has no lock, drop or secret door."""
        return not (self.lock or self.one_way or self.traits.secret)

    @property
    def has_leaf(self) -> bool:
        """Tell whether a door or a portcullis stands in the passage."""
        return self.traits.shuts or self.is_portcullis

    @property
    def is_bare_drop(self) -> bool:
        """Tell whether the passage is only a one-way ledge, with no door, portcullis or gate."""
        return self.one_way and not (self.has_leaf or self.traits.leaps)

    @property
    def title(self) -> str:
        """Return the passage's everyday name, such as "portcullis" or "secret door"."""
        return PORTCULLIS.title if self.is_portcullis else self.traits.title

    def beyond(self, cell: AnyCell) -> Cell:
        """Return the passage's other cell, given one of its two."""
        if (end := as_cell(cell)) not in self.ends:
            raise ThinwallError(f"{quoted(end)} is not an end of {self}.")
        return self.b if end == self.a else self.a


Shut = Container[Passage]
"""The passages that count as shut, for a question about moving or seeing."""


@dataclass(frozen=True)
class PassagesWhere(Container[Passage]):
    """The passages that pass a test, without listing them."""

    test: Callable[[Passage], object]

    def __contains__(self, passage: object) -> bool:
        return isinstance(passage, Passage) and bool(self.test(passage))


DOORS = PassagesWhere(lambda passage: passage.traits.shuts)
SECRET_DOORS = PassagesWhere(lambda passage: passage.traits.secret)
