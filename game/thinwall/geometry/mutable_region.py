"""A set of cells that does change, for the indexes of an editable map."""

from thinwall.geometry.grid import Box
from thinwall.geometry.region import Region
from thinwall.geometry.rows import Rows, add, box, remove


class MutableRegion(Region):
    """`|=` and `-=` work in place, so they cost no more on a large map than on a small one.

    It can be read wherever a `Region` can. Nothing that is made from it changes with it.
    """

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
        """The cells that it has now."""
        return Region.union([self])

    def _settled(self) -> Region:
        return self.copy()
