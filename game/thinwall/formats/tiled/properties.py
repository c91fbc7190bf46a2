"""Tiled's custom properties: ours, and a user's own fields."""

from typing import Any

import msgspec
from msgspec import ValidationError

from thinwall.level.model.extras import Extras

_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}
_MOST_INT = 2**31 - 1  # Tiled keeps 32 bits
# pytmx refuses a whole map if a property has the name of one of an object's or a map's attributes.
_RESERVED = {
    "id", "name", "type", "class", "x", "y", "width", "height", "rotation", "visible", "gid",
    "template", "parent", "closed", "image", "points", "as_points", "properties", "filename",
    "version", "tiledversion", "orientation", "renderorder", "infinite", "compressionlevel",
    "tilewidth", "tileheight", "backgroundcolor", "background_color", "nextlayerid",
    "nextobjectid", "layers", "tilesets", "objects", "images",
}  # fmt: skip


def properties(**values: float | str) -> list[dict[str, object]]:
    return [_property(name, value) for name, value in values.items()]


def with_users_fields(owner: dict[str, Any], extras: Extras) -> dict[str, Any]:
    """Add a user's fields to a Tiled object's properties, and return it. Clashes get "own_"."""
    for name, raw in extras:
        while name in _RESERVED or any(name == it["name"] for it in owner["properties"]):
            name = f"own_{name}"
        owner["properties"].append(_property(name, _scalar_or_json_text(raw)))
    return owner


def _property(name: str, value: float | str) -> dict[str, object]:
    return {"name": name, "type": _TYPES[type(value)], "value": value}


def _scalar_or_json_text(raw: bytes) -> float | str:
    """Return a JSON scalar's value, or the raw text of anything else or of too large an integer."""
    try:
        value: float | str = msgspec.json.decode(raw, type=bool | int | float | str)
    except ValidationError:
        return raw.decode()
    return raw.decode() if isinstance(value, int) and abs(value) > _MOST_INT else value
