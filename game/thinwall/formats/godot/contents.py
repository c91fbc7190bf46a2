"""A Godot scene's stairs, things and rooms, each a node with its fields."""

from thinwall.art.marks import Mark
from thinwall.art.scene import Scene
from thinwall.formats.godot.conventions import ROOMS, add_area, name_at, pixels, users_fields
from thinwall.formats.godot.tiles import add_sprite
from thinwall.formats.godot.tscn import Node, metadata, vector, vectors
from thinwall.formats.godot.walls import add_occluder
from thinwall.formats.tiles.tileset import Tileset
from thinwall.geometry.contours import contour
from thinwall.geometry.grid import middle_of_cell
from thinwall.level.level import Level
from thinwall.level.model.kinds import EXIT, START

# A column's shadow falls from its far sides, which leaves the column itself lit.
_COLUMN = [(-7.0, -7.0), (7, -7), (7, 7), (-7, 7), (-7, -7)]
_FAR_SIDES_ONLY = 1


def add_stairs(root: Node, scene: Scene, tileset: Tileset) -> None:
    """Add the Start and Exit areas, each with a sprite only if the scene shows stairs there."""
    for name, kind, cell in ("Start", START, scene.level.start), ("Exit", EXIT, scene.level.exit):
        area = add_area(root, name, cell)
        if kind in scene.stairs():
            add_sprite(area, "Sprite", tileset.id_of(Mark(kind, (cell,))))


def add_things(root: Node, scene: Scene, tileset: Tileset) -> None:
    things = root.add("Things", "Node2D")
    for thing in scene.level.things:
        mark = scene.mark_of(thing)
        about = metadata(
            kind=thing.kind,
            opens=thing.opens or "",
            sign=mark.sign,
            solid=thing.traits.solid,
            room=max(0, scene.level.seat(thing.at)),
            fields=users_fields(thing.extras),
        )
        area = add_area(things, name_at(thing.traits.name, thing.at), thing.at, **about)
        add_sprite(area, "Sprite", tileset.id_of(mark))
        if mark.kind.used_tile:
            add_sprite(area, "Used", tileset.id_of(mark._replace(used=True)), visible=False)
        if thing.traits.hides:
            add_occluder(area, "Occluder", _COLUMN, cull_mode=_FAR_SIDES_ONLY)


def add_rooms(root: Node, level: Level) -> None:
    rooms = root.add("Rooms", "Node2D")
    for room in level.rooms:
        about = metadata(
            id=room.id,
            name=room.name,
            description=room.description,
            role=room.role,
            shape=room.shape,
            host=room.host or 0,
            vault=room.vault or "",
            fields=users_fields(room.extras),
        )
        centre = middle_of_cell(room.centre)
        position = vector(pixels(centre))
        area = rooms.add(
            f"Room{room.id}", "Area2D", position=position, collision_layer=ROOMS, **about
        )
        outline = vectors(pixels(corner, centre) for corner in contour(room.ground))
        area.add("Shape", "CollisionPolygon2D", polygon=outline)
