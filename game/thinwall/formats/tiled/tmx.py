"""A Tiled map as XML, from the same map as JSON has it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import StringIO
from typing import Any
from xml.sax.saxutils import XMLGenerator
from xml.sax.xmlreader import AttributesImpl

_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_xml(tiled: Mapping[str, Any]) -> Iterator[bytes]:
    """Yield a map as XML in pieces, so that its objects are never all in memory."""

    def written() -> bytes:
        text = file.getvalue()
        file.seek(0)
        file.truncate()
        return text.encode()

    xml = _Writer(file := StringIO(), "UTF-8", short_empty_elements=True)
    xml.startDocument()
    with xml.element("map", tiled, "type"):
        for tileset in tiled["tilesets"]:
            with xml.element("tileset", tileset, "image", "imagewidth", "imageheight"):
                size = {"width": tileset["imagewidth"], "height": tileset["imageheight"]}
                xml.leaf("image", {"source": tileset["image"], **size})
                for tile in tileset["tiles"]:
                    xml.leaf("tile", tile)
        for layer in tiled["layers"]:
            with xml.element(_TAGS[layer["type"]], layer, "type", "x", "y", "objects"):
                if data := layer.get("data"):
                    rows = (
                        data[at : at + layer["width"]] for at in range(0, len(data), layer["width"])
                    )
                    with xml.element("data", {"encoding": "csv"}):
                        xml.characters(",\n".join(",".join(map(str, row)) for row in rows))
                for shape in layer.get("objects", ()):
                    xml.shape(shape)
                    yield written()
    yield written()


class _Writer(XMLGenerator):
    @contextmanager
    def element(self, tag: str, fields: Mapping[str, Any], *left_out: str) -> Iterator[None]:
        """Write an element with the fields that are not lists, and then its properties."""
        plain = (
            it for it in fields.items() if it[0] not in left_out and not isinstance(it[1], list)
        )
        self.startElement(tag, AttributesImpl({key: _xml_text(value) for key, value in plain}))
        if properties := fields.get("properties"):
            with self.element("properties", {}):
                for it in properties:
                    is_bool = it["type"] == "bool"
                    self.leaf(
                        "property", it | {"value": str(it["value"]).lower()} if is_bool else it
                    )
        yield
        self.endElement(tag)
        self.characters("\n")

    def leaf(self, tag: str, fields: Mapping[str, Any]) -> None:
        with self.element(tag, fields):
            pass

    def shape(self, shape: Mapping[str, Any]) -> None:
        with self.element("object", shape, "point"):
            if "point" in shape:
                self.leaf("point", {})
            for form in shape.keys() & {"polyline", "polygon"}:
                self.leaf(form, {"points": " ".join(f"{it['x']},{it['y']}" for it in shape[form])})


def _xml_text(value: object) -> str:
    """Return a value as XML text: a bool as 0 or 1, and any illegal character as U+FFFD."""
    if isinstance(value, str):
        return _NOT_IN_XML.sub("\ufffd", value)
    return str(int(value) if isinstance(value, bool) else value)
