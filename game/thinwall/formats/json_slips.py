"""Finding the line of a slip in JSON that was edited by hand. msgspec counts only bytes."""

import json
import re
from collections.abc import Callable

_LARGEST_SEARCHED = 32 * 1024 * 1024  # characters. Python's own parser builds all that it reads.
_TOKEN = re.compile(r'(?P<text>"(?:[^"\\]|\\.)*+")(?P<colon>\s*:)?|[{}]')


def syntax_slip(text: str) -> str:
    """What is wrong and where, for text that is not JSON. Empty if that cannot be told."""
    try:
        if len(text) <= _LARGEST_SEARCHED:
            _parse(text, lambda pairs: None)
    except json.JSONDecodeError as error:
        return f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
    except RecursionError:
        pass
    return ""


def repeated_field(text: str, deepest: int) -> tuple[str, int] | None:
    """The name and the line of a field that one object has twice, of which a parser drops one.

    Objects within more than `deepest` others are passed over.
    """
    repeats: list[bool] = []
    _parse(text, lambda pairs: repeats.append(len(dict(pairs)) < len(pairs)))
    if not any(repeats):
        return None
    open_objects: list[set[str]] = []
    for token in _TOKEN.finditer(text):
        if token[0] == "{":
            open_objects.append(set())
        elif token[0] == "}":
            open_objects.pop()
        elif token["colon"] and len(open_objects) <= deepest + 1:
            if (name := json.loads(token["text"])) in open_objects[-1]:
                return name, text.count("\n", 0, token.start()) + 1
            open_objects[-1].add(name)
    return None


def _parse(text: str, on_object: Callable[[list[tuple[str, object]]], None]) -> None:
    json.loads(text, object_pairs_hook=on_object, parse_int=len)  # the numbers are not wanted
