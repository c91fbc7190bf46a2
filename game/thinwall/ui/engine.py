"""Setting up pyglet and arcade, before either is imported."""

import sys
from types import ModuleType

# Our sounds are plain WAV files and Pillow reads our pictures, so pyglet need not look for these.
_DECODERS = "pyglet.media.codecs.ffmpeg_lib", "pyglet.image.codecs.gdkpixbuf2"

# arcade always imports its Tiled reader and its physics, which take a fifth of its start.
_UNUSED = "pytiled_parser", "arcade.tilemap", "arcade.hitbox.pymunk", "arcade.pymunk_physics_engine"


class _Empty(ModuleType):
    """Stands in for a module whose names are imported and never used."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return object


def set_up_engine() -> None:
    """Leave out what the game has no use for, so that it starts sooner."""
    import pyglet

    pyglet.options.debug_gl = False  # or it asks the driver for errors after every call
    pyglet.options.shadow_window = False  # as arcade has it, whichever is imported first
    for name in _DECODERS:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]
    for name in _UNUSED:
        sys.modules.setdefault(name, _Empty(name))
