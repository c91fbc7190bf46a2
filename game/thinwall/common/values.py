"""Python values as callers pass them: a list for a tuple, 3.0 or numpy's 3 for 3."""

from collections.abc import Mapping, Set
from numbers import Number
from operator import index
from typing import Any, TypeVar

from thinwall.common.errors import ThinwallError, quoted

T = TypeVar("T")


def as_int(value: Any) -> int | None:
    """Return `value` as a plain int, or None unless it is a whole number."""
    try:
        if issubclass(type(value), Number) and not hasattr(value, "__index__"):
            return int(value) if int(value) == value else None
        return index(value)
    except (TypeError, ValueError, OverflowError):
        return None


def whole_pair(value: Any) -> tuple[int, int] | None:
    """Return `value` as two plain ints, or None unless it holds two whole numbers in order."""
    if isinstance(value, Set | Mapping | bytes):
        return None
    try:
        x, y = map(as_int, value)
    except (TypeError, ValueError):
        return None
    return None if x is None or y is None else (x, y)


def plain_numbers(value: Any) -> Any:
    """Convert a number to an int or a float, and an array to a list. Leave other values alone."""
    if type(value) is float:  # the usual types go first, as a check for an abstract one is slow
        return int(value) if value.is_integer() else value
    if type(value) in (int, bool) or isinstance(value, (str, bytes, Set, Mapping)):
        return value
    if (number := as_int(value)) is not None:
        return number
    try:
        return float(value) if isinstance(value, Number) else list(map(plain_numbers, value))  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        return value


def expect(value: object, kind: type[T]) -> T:
    """Return `value`, or raise `ThinwallError` if it is not of this type."""
    if not isinstance(value, kind):
        raise ThinwallError(f"Expected a {kind.__name__}, not {quoted(value)}.")
    return value


def require_bool(name: str, value: Any) -> bool:
    """Return the argument `name` as a bool. Text is refused, since "no" would count as True."""
    if value is None or (not hasattr(value, "__len__") and value in (False, True)):
        return bool(value)
    raise ThinwallError(f"{name} is True or False, not {quoted(value)}.")
