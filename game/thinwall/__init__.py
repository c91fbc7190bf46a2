"""Thinwall: a cavern generator whose walls lie on the edges between cells.

These names are the library; docs/library.md is its guide. Importing it never imports arcade.
"""

from thinwall.version import VERSION

__version__ = VERSION

__all__ = [
    "Cell",
    "Doorway",
    "Draft",
    "Edge",
    "Flow",
    "Level",
    "Line",
    "Link",
    "Outline",
    "Passage",
    "Problem",
    "Room",
    "Site",
    "Step",
    "Story",
    "Thing",
    "ThinwallError",
    "Tiles",
    "Vault",
    "build_steps",
    "dumps",
    "edit",
    "export",
    "generate",
    "load",
    "loads",
    "picture",
    "reroll",
    "save",
    "styles",
    "tell",
    "verify",
]

# They are imported when first used, as the command must be ready for Ctrl-C before that.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from thinwall.library import *  # noqa: F403
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'thinwall' has no attribute {name!r}")
        from thinwall import library

        return getattr(library, name)

    def __dir__():
        return __all__
