"""A Godot scene's doorways and gates. What opens is a node of its own, the `Leaf`."""

from collections import defaultdict
from math import atan2

from thinwall.art.marks import Mark
from thinwall.art.scene import Scene
from thinwall.art.theme.sheet import TILE
from thinwall.formats.godot.conventions import DOORS, add_area, name_at, pixels, users_fields
from thinwall.formats.godot.navigation import add_link, needs_link
from thinwall.formats.godot.tiles import add_sprite
from thinwall.formats.godot.tscn import Node, metadata, vector
from thinwall.formats.godot.walls import add_occluder
from thinwall.formats.tiles.blobs import shape_of
from thinwall.formats.tiles.tileset import Tileset
from thinwall.geometry.grid import Cell, Point, middle_of_cell
from thinwall.level.model.doorway import Doorway
from thinwall.level.model.kinds import RUNE
from thinwall.level.rules.outlines import Tracing


class Doorways:
    def __init__(self, shut: Scene, opened: Scene, tileset: Tileset, tracing: Tracing) -> None:
        """Keep the marks of two scenes of one level: with all shut, and with all open."""
        self._level = shut.level
        self._signs = shut.signs
        self._tileset, self._tracing = tileset, tracing
        self._shut, self._open = _marks_by_doorway(shut), _marks_by_doorway(opened)

    def add_to(self, root: Node) -> None:
        """Add the Doorways and Gates nodes to `root`, with a child for each doorway and gate."""
        every = self._level.doorways()
        doorways = root.add("Doorways", "Node2D")
        for doorway in (it for it in every if not it.first.traits.leaps):
            cell, beyond = sorted(doorway.first.ends)
            side = "east" if beyond[0] > cell[0] else "south"
            self._add_doorway(doorways, f"{name_at('doorway', cell)}_{side}", doorway)
        gates = root.add("Gates", "Node2D")
        for gate in (it for it in every if it.first.traits.leaps):
            self._add_gate(gates, name_at("gate", gate.first.a), gate)

    def _add_doorway(self, parent: Node, name: str, doorway: Doorway) -> None:
        way = doorway.first
        (ax, ay), (bx, by) = doorway.ends
        origin = (ax + bx) / 2, (ay + by) / 2
        position = vector(pixels(origin))
        node = parent.add(name, "Node2D", position=position, **self._metadata(doorway))
        shut, opened = self._shut[doorway], self._open[doorway]
        self._add_marks(node, [it for it in shut if it in opened], origin)
        if way.has_leaf:
            when_open = node.add("Open", "Node2D", visible=False)
            self._add_marks(when_open, [it for it in opened if it not in shut], origin)
            leaf = self._add_leaf(node, doorway, origin)
            self._add_marks(leaf, [it for it in shut if it not in opened], origin)
        if way.one_way:
            _add_ledge(node, doorway)
        if needs_link(way):
            for number, passage in enumerate(doorway.passages, 1):
                add_link(node, f"Link{number}", passage, origin)

    def _add_leaf(self, parent: Node, doorway: Doorway, origin: Point) -> Node:
        """Add and return the body that blocks a shut doorway. A secret door's is drawn as wall."""
        leaf = parent.add("Leaf", "StaticBody2D", collision_layer=DOORS, collision_mask=0)
        a, b = ends = [pixels(self._tracing.place(end), origin) for end in doorway.ends]
        shape = leaf.file.resource("SegmentShape2D", a=vector(a), b=vector(b))
        leaf.add("Shape", "CollisionShape2D", shape=shape)
        if doorway.first.traits.shuts:
            add_occluder(leaf, "Occluder", ends)
        if doorway.first.traits.secret:
            sides = (it.ends[::step] for it in doorway.passages for step in (1, -1))
            for number, (cell, beyond) in enumerate(sides, 1):
                at = _offset_from(origin, middle_of_cell(cell))
                add_sprite(leaf, f"Wall{number}", self._wall_tile(cell, beyond), at)
        return leaf

    def _wall_tile(self, cell: Cell, beyond: Cell) -> int:
        side = beyond[0] - cell[0], beyond[1] - cell[1]
        return self._tileset.id("wall", shape_of(lambda way: way == side, lambda _: False))

    def _add_gate(self, parent: Node, name: str, gate: Doorway) -> None:
        node = parent.add(name, "Node2D", **self._metadata(gate))
        for letter, cell in zip("AB", gate.cells, strict=True):
            end = add_area(node, letter, cell)
            marks = [it for it in self._shut[gate] if it.cells == (cell,)]
            self._add_marks(end, [it for it in marks if not it.is_lock], middle_of_cell(cell))
            for lock in (it for it in marks if it.is_lock):
                add_sprite(end, "Lock", self._tileset.id_of(lock))
        add_link(node, "Link1", gate.first, (0, 0))

    def _add_marks(self, parent: Node, marks: list[Mark], origin: Point) -> None:
        """Add a sprite for each mark. One that spans a wide doorway is stretched."""
        for number, mark in enumerate((it for it in marks if it.is_main or not it.kind.widens), 1):
            name = f"Sprite{number}"
            tile = self._tileset.id_of(mark)
            if mark.kind.widens:
                upright = mark.cells[0][1] == mark.cells[-1][1]
                scale = (1, mark.width) if upright else (mark.width, 1)
                add_sprite(parent, name, tile, scale=vector(scale))
            else:
                own = mark if mark.is_lock else mark._replace(width=1, leaf=0)
                add_sprite(parent, name, tile, _offset_from(origin, own.middle))

    def _metadata(self, doorway: Doorway) -> dict[str, object]:
        way = doorway.first
        return metadata(
            kind=way.kind,
            room_a=self._level.owner(way.a),
            room_b=self._level.owner(way.b),
            lock=way.lock or "",
            sign=self._signs.get(way.lock or "", ""),
            one_way=way.one_way,
            cells_wide=doorway.width,
            fields=users_fields(doorway.extras),
        )


def _add_ledge(parent: Node, drop: Doorway) -> None:
    """Add the one-way collision shape that stops a body from climbing a drop."""
    (ax, ay), (bx, by) = drop.first.ends
    ledge = parent.add("Ledge", "StaticBody2D", collision_layer=DOORS, collision_mask=0)
    half = drop.width * TILE / 2
    ledge.add(
        "Shape",
        "CollisionShape2D",
        # A one-way shape stops what moves along its own y axis, so that points back up the drop.
        rotation=round(atan2(bx - ax, ay - by), 7),
        shape=ledge.file.resource("SegmentShape2D", a=vector((-half, 0)), b=vector((half, 0))),
        one_way_collision=True,
    )


def _marks_by_doorway(scene: Scene) -> dict[Doorway, list[Mark]]:
    level = scene.level
    marks = defaultdict[Doorway, list[Mark]](list)
    for mark in scene.marks():
        if mark.edge:
            way = level.passage_between(*mark.edge)
        else:
            of_gate = mark.kind.leaps or mark.kind is RUNE or mark.is_lock
            way = level.gate_at(mark.cells[0]) if of_gate else None
        if way:
            marks[level.doorway(way)].append(mark)
    return marks


def _offset_from(origin: Point, point: Point) -> Point:
    return point[0] - origin[0], point[1] - origin[1]
