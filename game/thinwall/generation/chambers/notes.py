"""The note that the chamber stages leave. Each chamber is known by its room's id."""


class Chambers:
    def __init__(self) -> None:
        self.for_keys: dict[int, str] = {}
        """The chambers that may be given a key to guard, and the puzzles to be shared out."""
        self.puzzles: dict[int, str] = {}
        """The name of each chamber's puzzle, once that is settled."""
        self.planned_locks: dict[int, str] = {}
        """The lock that each planned chamber opens."""

    @property
    def rooms(self) -> set[int]:
        """Return the ids of all the chambers, whether for keys or for puzzles."""
        return self.for_keys.keys() | self.puzzles.keys()
