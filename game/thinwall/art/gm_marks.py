"""What the game master's map marks: all of the scene, and the story's monsters and traps."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from thinwall.art.marks import Mark
from thinwall.art.scene import Scene
from thinwall.common.wording import normalised
from thinwall.geometry.grid import Box
from thinwall.level.level import Level
from thinwall.level.model.kinds import MARKER, SIGNS, Kind

_MOST_IN_A_LEGEND = 20  # letters
_FOR_MARKERS = [kind for name, kind in SIGNS.items() if name.startswith("marker")]


def story_marks(level: Level) -> Iterator[Mark]:
    """Yield a mark for each line of a room's story that has both a sign and a square."""
    if level.story:
        for lines in level.story.rooms.values():
            yield from (
                Mark(SIGNS[it.sign], (it.at,), it.caption) for it in lines if it.at and it.sign
            )


class GmMarks:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._of_the_story = list(story_marks(scene.level))
        self._kinds: dict[str, Kind] = {}
        spare = iter(_FOR_MARKERS)
        for mark in scene.marks():
            if mark.kind is MARKER and (name := normalised(mark.label)) not in self._kinds:
                self._kinds[name] = _kind_for(mark.label, spare)

    def within(self, box: Box | None = None) -> list[Mark]:
        """Return the scene's and the story's marks in `box`, with a sign for each user's marker."""
        marks = [
            it._replace(kind=self._kinds[normalised(it.label)]) if it.kind is MARKER else it
            for it in self._scene.marks(box)
        ]
        return marks + [it for it in self._of_the_story if not box or box.holds(it.cells[0])]


def _kind_for(label: str, spare: Iterator[Kind]) -> Kind:
    """Return the sign that a label such as "pit trap" names, or else a spare one or `MARKER`."""
    for word in re.findall(r"\w+", normalised(label)):
        if kind := SIGNS.get(word.removesuffix("s")) or SIGNS.get(word):
            return kind
    has_space = len(label) <= _MOST_IN_A_LEGEND
    return replace(kind, title=label) if has_space and (kind := next(spare, None)) else MARKER
