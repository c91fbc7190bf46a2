"""What a pick or a plank does to a level. They make the same edits as anyone else."""

from thinwall.level.editing.draft import edit
from thinwall.level.level import Level
from thinwall.level.model.kinds import GEM
from thinwall.level.model.passage import Passage
from thinwall.level.proof.stuck import ways_to_get_stuck
from thinwall.level.rules.tools import Use


def level_after(level: Level, use: Use) -> Level:
    """Return the level as a tool's use leaves it: bridged or breached, with a passage if needed."""
    draft = edit(level)
    room = level.owner(use.start)
    if use.prize:
        draft.remove(use.prize)
        draft.dig([*use.gap, use.end], room)
        draft.place(GEM.name, use.end)
    elif use.gap:
        draft.dig(use.gap, room)
    if use.gap:
        draft.lay("bridge", [*use.gap, use.end] if use.prize else use.gap)
    near = (use.start, *use.gap)[-1]
    far = draft.room_at(use.end)
    if far and far.id != room:
        draft.set_passage(Passage(near, use.end, "arch" if use.gap else "gap"))
    return draft.level


def leaves_nobody_stuck(level: Level, use: Use) -> bool:
    """Tell whether nobody can get stuck after a tool's use, as by a drop with no way back."""
    return not any(ways_to_get_stuck(level_after(level, use)))
