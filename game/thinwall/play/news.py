"""What the player is told."""

from thinwall.cavern.kinds import TREASURE
from thinwall.cavern.passage import Passage
from thinwall.cavern.things import Thing
from thinwall.common.wording import shortened
from thinwall.play.walk import Move, Walk


def news_of(move: Move, walk: Walk) -> str:
    """A line about the move just made, if it is worth one."""
    if not move.moved:
        return why_shut(move.met, walk) if move.met else ""
    for thing in move.took:
        if thing.traits is TREASURE:
            return f"Treasure! That makes {walk.treasures}."
        if thing.opens and not thing.traits.carried:
            return f"You pull the {_named(thing)}. A way has opened."
        return f"You take the {_named(thing)}."
    if move.opened and move.opened.traits.secret:
        return "A secret room!" if move.entered and move.entered.secret else "A secret way!"
    if move.met and move.met.one_way:
        return "You drop from the ledge. There is no way back up."
    return shortened(move.entered.name, 80) if move.entered and move.entered.ordinary else ""


def why_shut(passage: Passage, walk: Walk) -> str:
    """Why a passage from the player's cell cannot be taken; empty if it can."""
    if passage.one_way and passage.b == walk.position:
        return "" if passage.traits.secret else "This way leads only down to here."
    if passage not in walk.locked:
        return ""
    opener = next(thing for thing in walk.level.things if thing.opens == passage.lock)
    if opener.traits.carried:
        return f"Locked. It needs the {_named(opener)}."
    if opener.at == passage.beyond(walk.position):
        return "Barred from the other side."
    return f"Shut fast. Somewhere there is a {_named(opener)}."


def keys_held(walk: Walk) -> str:
    keys = sorted(
        shortened(thing.opens, 8) for thing in walk.taken if thing.opens and thing.traits.carried
    )
    return f"Keys  {shortened(', '.join(keys), 24)}      " if keys else ""


def _named(thing: Thing) -> str:
    return f"{shortened(thing.opens or '', 30)} {thing.traits.title}".strip()
