"""How a level differs from the one before, which is far less to send than the whole level."""

from dataclasses import fields
from typing import Any, NamedTuple

from thinwall.level.level import Level

_LISTS = "rooms", "passages", "things"


class LevelChange(NamedTuple):
    values: dict[str, Any]
    """The fields that differ, but for the three lists."""
    lists: dict[str, list[Any]]
    """Each entry is a new room, passage or thing, or else the place of one in the old list."""

    @classmethod
    def between(cls, old: Level | None, new: Level) -> "LevelChange":
        """Return how `new` differs from `old`. Parts never change, so identity is compared."""
        values = {
            field.name: getattr(new, field.name)
            for field in fields(new)
            if field.name not in _LISTS
            and (not old or getattr(old, field.name) is not getattr(new, field.name))
        }
        lists = {}
        for name in _LISTS:
            places = {id(part): place for place, part in enumerate(getattr(old, name, ()))}
            lists[name] = [places.get(id(part), part) for part in getattr(new, name)]
        return cls(values, lists)

    def applied_to(self, old: Level | None) -> Level:
        values = {field.name: getattr(old, field.name) for field in fields(old)} if old else {}
        for name, entries in self.lists.items():
            values[name] = tuple(values[name][it] if type(it) is int else it for it in entries)
        return Level(**values | self.values)
