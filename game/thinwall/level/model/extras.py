"""The fields that a user added to a level, a room, a passage or a thing."""

from collections.abc import Mapping
from typing import Any

import msgspec

from thinwall.common.errors import ThinwallError, quoted
from thinwall.common.frozen import frozen
from thinwall.common.values import plain_numbers

Extras = tuple[tuple[str, bytes], ...]
"""Names and JSON, so that a value is written back exactly as it was read."""


class HasFields:
    __slots__ = ()
    extras: Extras

    @property
    def fields(self) -> Mapping[str, Any]:
        """Return your own fields, by name. A list is given as a tuple."""
        fields: Mapping[str, Any] = frozen(
            {name: msgspec.json.decode(value) for name, value in self.extras}
        )
        return fields


def extras_from(fields: Mapping[str, object]) -> Extras:
    """Encode a user's fields as names and JSON. Raise `ThinwallError` if JSON cannot hold one."""
    extras = []
    for name, value in fields.items():
        try:
            data = msgspec.json.encode(value, enc_hook=_as_plain_data)
            msgspec.json.encode(name), msgspec.json.decode(data)
        except (TypeError, ValueError, OverflowError, RecursionError, msgspec.MsgspecError):
            raise ThinwallError(
                f"The field {quoted(name)} holds {quoted(value)}, which a level file cannot."
            ) from None
        extras.append((name, data))
    return tuple(extras)


def _as_plain_data(value: object) -> object:
    """Turn numpy's numbers and arrays, and mappings that are not dicts, into plain data."""
    plain = dict(value) if isinstance(value, Mapping) else plain_numbers(value)
    if plain is value:
        raise TypeError
    return plain
