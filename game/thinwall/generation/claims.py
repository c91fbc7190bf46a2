"""The cells that stages have claimed. Each stage respects the claims of the earlier ones."""

from thinwall.geometry.mutable_region import MutableRegion
from thinwall.geometry.region import Region
from thinwall.level.model.passage import Passage


class Claims:
    def __init__(self, stairs: Region) -> None:
        self.stairs = stairs
        self.closed = MutableRegion(stairs)
        """Floor where no new way may open, such as secret rooms, gates and the ends of hallways."""
        self.used = MutableRegion(stairs)
        """Cells with stairs, a passage's end, terrain or a thing."""
        self.doorways = MutableRegion()
        """Cells that have been the end of a passage. New ways keep clear of them."""
        self.rim = MutableRegion()
        """Rock that rooms keep out of: along the map's edge, and all that is reserved."""
        self.reserved = MutableRegion()
        """Vaults and the rock round them. No room or terrain may spread here."""
        self.walled = MutableRegion()
        """What is reserved, but for the rock just outside each way in. No route may cross it."""
        self.vault_doorways = MutableRegion()
        """The cells where vaults are drawn with a +."""
        self.key_places = MutableRegion()
        """The cells where vaults are drawn with a key or a lever."""

    def add_passage(self, passage: Passage) -> None:
        """Claim a passage's two cells as a doorway, and close them too if it is a gate."""
        self.add_doorway(ends := Region(passage.ends))
        if passage.traits.leaps:
            self.closed |= ends

    def add_doorway(self, cells: Region) -> None:
        """Claim the cells as both doorway and used."""
        self.doorways |= cells
        self.used |= cells
