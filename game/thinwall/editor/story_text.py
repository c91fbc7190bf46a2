"""A story's lines as one text to edit, and the lines that an edited text stands for."""

import textwrap
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from thinwall.common.wording import normalised, one_line
from thinwall.level.level import Level
from thinwall.level.model.story import Line, Story
from thinwall.level.rules.true_story import true_story, with_names

_LONGEST_LABEL, _LONGEST_CAPTION = 24, 24


def story_text(level: Level, room: int) -> str:
    """Return a room's story lines as one text to edit. Room 0 stands for the whole place."""
    lines = _true_lines(level, room)
    return "\n".join(
        _as_text(line, level) for line in lines if line.text and not line.is_for_other_depths
    )


def with_story_text(level: Level, room: int, text: str) -> Level:
    """Return the level with a room's story set from `text`. Changed lines become the user's."""
    old = _true_lines(level, room)
    shown = [line for line in old if line.text and not line.is_for_other_depths]
    lines = list(_parsed(text, shown, level))
    # A line that stands in on other depths goes with the one that it stands in for.
    ours = {line.who for line in lines if not line.users}
    lines += [it for it in old if not it.text or (it.is_for_other_depths and it.who in ours)]
    story = true_story(level.kept_story.story, level) if level.kept_story else Story(level.seed)
    if room:
        return level.with_story(replace(story, rooms={**story.rooms, room: tuple(lines)}))
    return level.with_story(replace(story, lines=tuple(lines)))


def _true_lines(level: Level, room: int) -> Sequence[Line]:
    """Return the story lines that still hold for a room, or with 0 for the whole place."""
    story = true_story(level.kept_story.story, level) if level.kept_story else Story(level.seed)
    return story.rooms.get(room, ()) if room else story.lines


def _as_text(line: Line, level: Level) -> str:
    return one_line(str(with_names(line, level)))


def _parsed(text: str, old: Sequence[Line], level: Level) -> Iterator[Line]:
    """Yield an edited text's story lines. A changed one keeps its label's old sign and cell."""
    typed = [it for it in text.splitlines() if it.strip()]
    was = {_as_text(it, level): it for it in old}
    changed = [line for words, line in was.items() if words not in typed]
    for words in typed:
        if words in was:
            yield was[words]
            continue
        label, colon, rest = words.partition(": ")
        if not (colon and rest and 0 < len(label) <= _LONGEST_LABEL):
            label, rest = "", words
        line = Line(label, rest, users=True)
        if before := next((it for it in changed if _stem(it.label) == _stem(label)), None):
            changed.remove(before)
            line = replace(line, at=before.at, sign=before.sign, caption=_new_caption(before, rest))
            line = replace(line, who=before.who, sentences=before.sentences)
        yield line


def _stem(label: str) -> str:
    """Return a label, normalised, without its number, so that "Danger 2" matches "Danger 5"."""
    return normalised(label).rstrip("0123456789 ")


def _new_caption(before: Line, text: str) -> str:
    """Return an edited line's caption: the old one, unless a sign's text begins anew."""
    begins_alike = text.split()[:3] == before.text.split()[:3]
    if not before.sign or begins_alike:
        return before.caption
    subject = text.partition(",")[0].partition(".")[0]
    return textwrap.shorten(subject, _LONGEST_CAPTION, placeholder="") or subject[:_LONGEST_CAPTION]
