"""Writing a recipe's settings as TOML, which Python can only read."""

import json
from collections.abc import Mapping
from typing import Any


def toml_of(settings: Mapping[str, Any]) -> str:
    """Plain settings come first, and then each table under its heading."""
    tables = {key: value for key, value in settings.items() if isinstance(value, Mapping)}
    lines = [f"{key} = {_value(value)}" for key, value in settings.items() if key not in tables]
    for key, table in tables.items():
        lines += ["", f"[{key}]", *_pairs(table)]
    return "\n".join([*lines, ""])


def _pairs(table: Mapping[str, Any]) -> list[str]:
    return [f"{_value(key)} = {_value(it)}" for key, it in table.items() if it is not None]


def _value(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(_value(item) for item in value if item is not None)}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
