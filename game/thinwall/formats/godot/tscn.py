"""Godot's text format for scenes. It knows nothing of levels."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from thinwall.geometry.grid import Point


class Code(str):
    """A value that is written as it stands. Any other text is quoted."""

    __slots__ = ()


PICTURE = Code('ExtResource("tiles")')


class SceneFile:
    """Nodes, and the resources that they use. Names are ours alone: a user's text is a value."""

    def __init__(self, picture: str) -> None:
        self._picture = picture
        self._resources: list[str] = []
        self._nodes: list[str] = []
        self._ids: dict[tuple[str, str], int] = {}

    def resource(self, type: str, /, **properties: object) -> Code:
        """Add a sub-resource, unless an equal one is there, and return a reference to it."""
        lines = _property_lines(properties)
        if (type, lines) not in self._ids:
            self._ids[type, lines] = id = len(self._ids) + 1
            self._resources.append(f'\n[sub_resource type="{type}" id="{id}"]\n{lines}')
        return Code(f'SubResource("{self._ids[type, lines]}")')

    def root(self, name: str, type: str, /, **properties: object) -> "Node":
        self._nodes.append(f'\n[node name="{name}" type="{type}"]\n{_property_lines(properties)}')
        return Node(self, ".")

    def add(self, parent: str, name: str, type: str, properties: Mapping[str, object]) -> None:
        head = f'[node name="{name}" type="{type}" parent="{parent}"]'
        self._nodes.append(f"\n{head}\n{_property_lines(properties)}")

    def text(self) -> Iterator[bytes]:
        """Yield the .tscn file in pieces. Its picture's path is relative, so it can be moved."""
        picture = f'[ext_resource type="Texture2D" path={written(self._picture)} id="tiles"]'
        for part in chain([f"[gd_scene format=4]\n\n{picture}\n"], self._resources, self._nodes):
            yield part.encode()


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
    return Code(f"Vector2({_comma_separated(point)})")


def vectors(points: Iterable[Point]) -> Code:
    return Code(f"PackedVector2Array({_comma_separated(chain.from_iterable(points))})")


def written(value: object) -> str:
    """Return a value in Godot's syntax: JSON without the character 0, or `Code` as it stands."""
    if isinstance(value, Code):
        return value
    text = json.dumps(value, ensure_ascii=False)
    return r"\\".join(part.replace(r"\u0000", "\ufffd") for part in text.split(r"\\"))


def _comma_separated(numbers: Iterable[float]) -> str:
    return ", ".join(f"{number:.8g}" for number in numbers)


def _property_lines(properties: Mapping[str, object]) -> str:
    return "".join(f"{name} = {written(value)}\n" for name, value in properties.items())
