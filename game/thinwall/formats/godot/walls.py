"""What stops a step or a light in a Godot scene, and never opens."""

from itertools import pairwise

from thinwall.formats.godot.conventions import WALLS, pixels
from thinwall.formats.godot.tscn import Node, vectors
from thinwall.geometry.grid import Point
from thinwall.level.rules.outlines import Outline


def add_walls(root: Node, outlines: list[Outline]) -> None:
    """Add a static body that collides along the outlines, of both stone walls and brinks."""
    body = root.add("Walls", "StaticBody2D", collision_layer=WALLS, collision_mask=0)
    for name, kind in ("Stone", "wall"), ("Brinks", "brink"):
        sides = (side for it in outlines if it.kind == kind for side in pairwise(it.points))
        if any(it.kind == kind for it in outlines):
            ends = (pixels(end) for side in sides for end in side)
            shape = root.file.resource("ConcavePolygonShape2D", segments=vectors(ends))
            body.add(name, "CollisionShape2D", shape=shape)


def add_occluders(root: Node, outlines: list[Outline]) -> None:
    """Add a light occluder for each outline of a wall. Brinks get none."""
    occluders = root.add("Occluders", "Node2D")
    for number, wall in enumerate((it for it in outlines if it.kind == "wall"), 1):
        add_occluder(occluders, f"Wall{number}", list(map(pixels, wall.points)))


def add_occluder(parent: Node, name: str, line: list[Point], **properties: object) -> None:
    shape = parent.file.resource(
        "OccluderPolygon2D", closed=False, polygon=vectors(line), **properties
    )
    parent.add(name, "LightOccluder2D", occluder=shape)
