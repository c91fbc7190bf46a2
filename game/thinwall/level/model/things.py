"""Things: keys, treasure, furniture and whatever else is at a cell."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from thinwall.common.wording import as_text, normalised, one_line
from thinwall.geometry.grid import Cell, as_cell
from thinwall.level.model.extras import Extras, HasFields, extras_from
from thinwall.level.model.kinds import MARKER, THINGS, TREASURE, Kind
from thinwall.level.model.room import Room


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Thing(HasFields):
    kind: str
    at: Cell
    opens: str | None = None
    """For a key, a lever, a plate or an eye, the name of its lock."""
    extras: Extras = field(default=(), repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "at", as_cell(self.at))

    @property
    def traits(self) -> Kind:
        """Return the thing's `Kind`. An unknown kind, or a plate with no lock, is a marker."""
        kind = THINGS.get(self.kind, MARKER)
        return MARKER if kind.weighed and self.opens is None else kind

    @property
    def is_key(self) -> bool:
        """Tell whether stepping on the thing opens a lock, as with a key or a lever."""
        return self.opens is not None and self.traits.taken

    @property
    def is_goal(self) -> bool:
        """Tell whether the thing is a plate or an eye that helps to open a chamber's lock."""
        return self.opens is not None and (self.traits.weighed or self.traits.catches)

    @property
    def label(self) -> str:
        """Return what the thing is called: for a marker, its `label` field or else its kind."""
        if not (self.traits.private or self.traits.pushed):
            return self.traits.title
        own = self.fields.get("label") if self.extras else None
        return own if isinstance(own, str) and own.strip() else self.kind

    @property
    def title(self) -> str:
        """Return the label, after the name of any lock that the thing opens: "iron key"."""
        lock = (self.opens or "").removesuffix(f" {self.label}")
        return f"{lock} {self.label}".strip()


def thing_named(typed: str, at: Cell, opens: str | None = None, extras: Extras = ()) -> Thing:
    """Make a thing of the kind that a user typed. A marker keeps that spelling as its label."""
    label = " ".join(one_line(as_text(typed)).split())
    kind = normalised(label)
    if kind not in THINGS and label != kind and without_label(extras) == extras:
        extras = *extras, *extras_from({"label": label})
    return Thing(kind, at, opens, extras)


def without_label(extras: Extras) -> Extras:
    return tuple(field for field in extras if normalised(field[0]) != "label")


def treasure_in(rooms: Iterable[Room]) -> list[Thing]:
    """Return a new treasure for the middle of each secret room among `rooms`."""
    return [Thing(TREASURE.name, room.centre) for room in rooms if room.secret]
