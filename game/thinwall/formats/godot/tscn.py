"""Godot's text format for scenes. It knows nothing of levels."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from io import StringIO

from thinwall.geometry.grid import Point


class Code(str):
    """A value that is written as it stands. Any other text is quoted."""

    __slots__ = ()


_as_json = json.JSONEncoder(ensure_ascii=False).encode
_PIECE = 1 << 20  # bytes
PICTURE = Code('ExtResource("tiles")')


class SceneFile:
    """Nodes, and the resources that they use. Names are ours alone: a user's text is a value."""

    def __init__(self, picture: str) -> None:
        self._picture = picture
        self._resources, self._nodes = bytearray(), bytearray()
        self._ids: dict[bytes, int] = {}
        """Each resource's id, by a digest of its text."""

    def resource(self, type: str, /, **properties: object) -> Code:
        """Add a sub-resource, unless an equal one is there, and return a reference to it."""
        lines = _property_lines(properties)
        if (digest := sha256(f"{type}{lines}".encode()).digest()) not in self._ids:
            self._ids[digest] = id = len(self._ids) + 1
            self._resources += f'\n[sub_resource type="{type}" id="{id}"]\n{lines}'.encode()
        return Code(f'SubResource("{self._ids[digest]}")')

    def root(self, name: str, type: str, /, **properties: object) -> "Node":
        """Write the scene's root node, and return it so that children can be added."""
        self._nodes += (
            f'\n[node name="{name}" type="{type}"]\n{_property_lines(properties)}'.encode()
        )
        return Node(self, ".")

    def add(self, parent: str, name: str, type: str, properties: Mapping[str, object]) -> None:
        head = f'[node name="{name}" type="{type}" parent="{parent}"]'
        self._nodes += f"\n{head}\n{_property_lines(properties)}".encode()

    def text(self) -> Iterator[bytes]:
        """Yield the .tscn file in pieces. Its picture's path is relative, so it can be moved."""
        picture = f'[ext_resource type="Texture2D" path={written(self._picture)} id="tiles"]'
        yield f"[gd_scene format=4]\n\n{picture}\n".encode()
        for part in self._resources, self._nodes:
            yield from (bytes(part[at : at + _PIECE]) for at in range(0, len(part), _PIECE))


class Node:
    def __init__(self, file: SceneFile, path: str) -> None:
        self.file, self._path = file, path
        self._names: Counter[str] = Counter()

    def add(self, name: str, type: str, /, **properties: object) -> "Node":
        """Add and return a child node. A second of the same name has `_2` after it."""
        self._names[name] += 1
        if self._names[name] > 1:
            name = f"{name}_{self._names[name]}"
        self.file.add(self._path, name, type, properties)
        return Node(self.file, name if self._path == "." else f"{self._path}/{name}")


def metadata(**values: object) -> dict[str, object]:
    """Return `values` as the node properties that Godot's `get_meta` reads."""
    return {f"metadata/{name}": value for name, value in values.items()}


def vector(point: Point) -> Code:
    return Code("Vector2({:.8g}, {:.8g})".format(*point))


def vectors(points: Iterable[Point]) -> Code:
    text = StringIO()  # as joining would first hold a string for each of a million points
    text.writelines(f", {x:.8g}, {y:.8g}" for x, y in points)
    return Code(f"PackedVector2Array({text.getvalue()[2:]})")


def written(value: object) -> str:
    """Return a value in Godot's syntax: JSON without the character 0, or `Code` as it stands."""
    if isinstance(value, Code):
        return value
    text = _as_json(value)
    return r"\\".join(part.replace(r"\u0000", "\ufffd") for part in text.split(r"\\"))


def _property_lines(properties: Mapping[str, object]) -> str:
    return "".join(f"{name} = {written(value)}\n" for name, value in properties.items())
