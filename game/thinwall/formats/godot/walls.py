"""What stops a step or a light in a Godot scene, and never opens."""

from thinwall.art.scene import Scene
from thinwall.formats.godot.conventions import WALLS, pixels
from thinwall.formats.godot.tscn import Node, vectors
from thinwall.geometry.contours import chained, straight_runs
from thinwall.geometry.grid import Edge, Point
from thinwall.level.level import Level
from thinwall.level.rules.walls import walls_and_brinks


def add_walls(root: Node, level: Level) -> None:
    body = root.add("Walls", "StaticBody2D", collision_layer=WALLS, collision_mask=0)
    for name, edges in zip(("Stone", "Brinks"), walls_and_brinks(level), strict=True):
        if edges:
            body.add(name, "CollisionShape2D", shape=_segments(root, edges))


def _segments(root: Node, edges: list[Edge]) -> object:
    ends = (pixels(end) for run in straight_runs(edges) for end in run)
    return root.file.resource("ConcavePolygonShape2D", segments=vectors(ends))


def add_occluders(root: Node, scene: Scene) -> None:
    occluders = root.add("Occluders", "Node2D")
    for number, line in enumerate(chained(straight_runs(scene.all_walls())), 1):
        add_occluder(occluders, f"Wall{number}", list(map(pixels, line)))


def add_occluder(parent: Node, name: str, line: list[Point], **properties: object) -> None:
    shape = parent.file.resource(
        "OccluderPolygon2D", closed=False, polygon=vectors(line), **properties
    )
    parent.add(name, "LightOccluder2D", occluder=shape)
