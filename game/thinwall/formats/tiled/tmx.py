"""A Tiled map as XML, from the same map as JSON has it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from xml.sax.saxutils import escape

_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup"}
_ENTITIES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def lines(tiled: Mapping[str, Any]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield from _opened("map", tiled, "type")
    for tileset in tiled["tilesets"]:
        yield from _opened("tileset", tileset, "image", "imagewidth", "imageheight")
        picture = {
            "source": tileset["image"],
            "width": tileset["imagewidth"],
            "height": tileset["imageheight"],
        }
        yield f"<image{_attributes(picture)}/>"
        yield from ("".join([*_opened("tile", tile), "</tile>"]) for tile in tileset["tiles"])
        yield "</tileset>"
    for layer in tiled["layers"]:
        tag = _TAGS[layer["type"]]
        yield from _opened(tag, layer, "type", "x", "y")
        if data := layer.get("data"):
            rows = (data[at : at + layer["width"]] for at in range(0, len(data), layer["width"]))
            yield '<data encoding="csv">'
            yield ",\n".join(",".join(map(str, row)) for row in rows)
            yield "</data>"
        yield from map(_object, layer.get("objects", ()))
        yield f"</{tag}>"
    yield "</map>"


def _object(shape: Mapping[str, Any]) -> str:
    parts = [*_opened("object", shape, "point")]
    if "point" in shape:
        parts.append("<point/>")
    for form in shape.keys() & {"polyline", "polygon"}:
        points = " ".join(f"{point['x']},{point['y']}" for point in shape[form])
        parts.append(f'<{form} points="{points}"/>')
    return "".join([*parts, "</object>"])


def _opened(tag: str, fields: Mapping[str, Any], *left_out: str) -> Iterator[str]:
    """An opening tag with the fields that are not lists, and then its properties."""
    plain = {
        key: it for key, it in fields.items() if key not in left_out and not isinstance(it, list)
    }
    yield f"<{tag}{_attributes(plain)}>"
    if properties := fields.get("properties"):
        texts = (
            it | {"value": str(it["value"]).lower()} if it["type"] == "bool" else it
            for it in properties
        )
        yield "".join(
            ["<properties>", *(f"<property{_attributes(it)}/>" for it in texts), "</properties>"]
        )


def _attributes(fields: Mapping[str, Any]) -> str:
    return "".join(f' {key}="{_text(value)}"' for key, value in fields.items())


def _text(value: object) -> str:
    if isinstance(value, str):
        return escape(_NOT_IN_XML.sub("\ufffd", value), _ENTITIES)
    return str(int(value) if isinstance(value, bool) else value)
