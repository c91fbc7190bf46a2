"""Thinwall: a cavern generator whose walls lie on the edges between cells.

These names are the library; docs/library.md is its guide. Importing it never imports arcade.
"""

from thinwall.cavern.grid import Cell, Edge
from thinwall.cavern.level import Level
from thinwall.cavern.room import Passage, Room
from thinwall.cavern.steps import Step
from thinwall.cavern.verify import verify
from thinwall.errors import ThinwallError
from thinwall.formats.level_file import load
from thinwall.generation.pipeline import build_steps, generate
from thinwall.generation.shapes import Site
from thinwall.library import export, save
from thinwall.version import VERSION

__version__ = VERSION

__all__ = [
    "Cell",
    "Edge",
    "Level",
    "Passage",
    "Room",
    "Site",
    "Step",
    "ThinwallError",
    "build_steps",
    "export",
    "generate",
    "load",
    "save",
    "verify",
]
