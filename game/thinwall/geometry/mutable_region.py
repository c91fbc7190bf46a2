"""A set of cells that changes in place, for the indexes of an editable map."""

from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region
from thinwall.geometry.rows import Rows, add, box, remove


class MutableRegion(Region):
    """A `Region` whose `|=` and `-=` work in place, at the same cost on a map of any size."""

    __slots__ = ()
    __hash__ = None  # type: ignore[assignment]
    _kept_rows: Rows

    def __init__(self, first: Region | None = None) -> None:
        self._frame = None
        self._mask = 0
        self._kept_rows = first._rows.copy() if first else {}

    def __ior__(self, other: Region) -> "MutableRegion":
        add(self._kept_rows, other._kept_rows or other._rows)
        return self

    def __isub__(self, other: Region) -> "MutableRegion":
        remove(self._kept_rows, other._rows)
        return self

    @property
    def box(self) -> Box:
        return box(self._rows)

    def copy(self) -> Region:
        """Return the present cells as an immutable `Region`."""
        return Region.union([self])

    def _immutable(self) -> Region:
        return self.copy()
