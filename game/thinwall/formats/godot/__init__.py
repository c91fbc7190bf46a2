"""A Godot 4 scene, with its theme's tileset beside it. docs/godot.md lists its nodes."""

from collections.abc import Iterator

from thinwall.art.scene import Scene
from thinwall.formats.godot.contents import add_rooms, add_stairs, add_things
from thinwall.formats.godot.conventions import users_fields
from thinwall.formats.godot.doorways import Doorways
from thinwall.formats.godot.navigation import add_navigation
from thinwall.formats.godot.tiles import add_tile_layers
from thinwall.formats.godot.tscn import SceneFile, metadata
from thinwall.formats.godot.walls import add_occluders, add_walls
from thinwall.formats.job import Files, Job
from thinwall.formats.tiles.picture import picture_beside, picture_file
from thinwall.formats.tiles.tileset import Tileset, tileset_of
from thinwall.level.rules.outlines import Tracing

_NEAREST = 1  # the texture filter that keeps pixels sharp


def files(job: Job) -> Files:
    """Return the Godot scene file, and the picture of its tileset beside it."""
    picture = picture_beside(job.path)
    shut = Scene(job.level)
    tileset = tileset_of(shut.atlas)
    scene_file = _encoded_scene(job, shut, tileset, picture.name)
    return {job.path: scene_file, **picture_file(picture, tileset)}


def _encoded_scene(job: Job, shut: Scene, tileset: Tileset, picture: str) -> Iterator[bytes]:
    level = job.level
    file = SceneFile(picture)
    opened = Scene(level, opened=set(level.passages), taken=set(level.things))
    about = metadata(
        seed=level.seed,
        style=level.style,
        title=level.title,
        width=level.width,
        height=level.height,
        fields=users_fields(level.extras),
    )
    root = file.root("Level", "Node2D", texture_filter=_NEAREST, **about)
    add_tile_layers(root, opened, tileset)
    add_navigation(root, level)
    job.progress(0.3)
    tracing = Tracing(level, sloped=shut.atlas.has_slopes)
    outlines = tracing.outlines()
    add_walls(root, outlines)
    add_occluders(root, outlines)
    del outlines  # on the largest map, they hold 200 MB
    job.progress(0.6)
    add_stairs(root, shut, tileset)
    Doorways(shut, opened, tileset, tracing).add_to(root)
    add_things(root, shut, tileset)
    add_rooms(root, level)
    yield from file.text()
