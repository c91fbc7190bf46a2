"""Rooms on the clipboard. They are a level file that has nothing else."""

from dataclasses import replace

from thinwall.common.errors import ThinwallError
from thinwall.common.frozen import FrozenMap
from thinwall.formats.level_file import MAX_LEVEL_BYTES, loads_to_mend, text_of
from thinwall.level.editing.whole_rooms import Selection, pasted


def clipping_of(selection: Selection) -> str:
    """Return the text of a level file with only these rooms."""
    rock = replace(
        selection.level,
        rooms=(),
        passages=(),
        things=(),
        terrain=FrozenMap({}),
        recipe=None,
        extras=(),
        kept_story=None,
    )
    return text_of(pasted(rock, selection, selection.in_place)[0]).decode()


def selection_in(text: str) -> Selection:
    """Return all the rooms of the level whose file's text this is."""
    try:
        level = loads_to_mend(text[:MAX_LEVEL_BYTES], "the clipboard")[0]
    except ThinwallError:
        raise ThinwallError("The clipboard holds no rooms. Select some, and copy them.") from None
    if not level.rooms:
        raise ThinwallError("The level on the clipboard has no rooms.")
    return Selection(level, level.rooms_by_id)
