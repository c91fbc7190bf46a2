"""A Thinwall level in any arcade game. docs/arcade.md is the guide.

Points are arcade's: pixels, y up, from the map's bottom left corner. Cells are Thinwall's.
"""

from thinwall.common.errors import MachineError
from thinwall.system.arcade_version import INSTALL_ARCADE, other_arcade

try:
    from thinwall.arcade.barriers import Hit
    from thinwall.arcade.cavern import Cavern
    from thinwall.arcade.headings import Headings
    from thinwall.arcade.lamps import Light
    from thinwall.arcade.physics import PhysicsEngine
    from thinwall.arcade.tiles import Tiles
except ImportError as error:
    if error.name != "arcade" and not other_arcade():
        raise
    raise MachineError(f"thinwall.arcade needs arcade 3.3. Run `{INSTALL_ARCADE}`.") from None

__all__ = ["Cavern", "Headings", "Hit", "Light", "PhysicsEngine", "Tiles"]
