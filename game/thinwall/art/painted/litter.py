"""What the painted map shows on a room's floor that a player would ask about, in words."""

from collections.abc import Iterator

from thinwall.art.painted.decor import decor_at, motif_of
from thinwall.art.painted.patches import carpet_in
from thinwall.art.scene import Scene
from thinwall.art.theme.sheet import Tile
from thinwall.level.model.room import Room
from thinwall.system.resources import table, theme_for


def litter_in(scene: Scene, room: Room) -> Iterator[str]:
    """Yield a phrase, such as "bones", for each notable decoration on a room's floor."""
    level = scene.level
    if carpet_in(scene, room):
        yield "a carpet"
    under_exit = decor_at(scene, level.exit) if level.owner(level.exit) == room.id else None
    if under_exit and not under_exit.stands_alone:
        yield "a ring cut in the floor"
    glow, other_glow = table("words/rooms")["themes"][theme_for(level.theme, level.style)]["litter"]
    names = {
        Tile.GLOW: glow,
        Tile.OTHER_GLOW: other_glow,
        Tile.BONES: "bones",
        Tile.COINS: "a few loose coins",
    }
    for sort in dict.fromkeys(motif_of(scene, room)):
        name = names.get(Tile(sort[0].tile))
        if name and not room.vault and any(decor_at(scene, cell) in sort for cell in room.ground):
            yield name
