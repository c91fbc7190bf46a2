"""What can be written about a part of the level, and putting what was written back."""

from dataclasses import replace

from thinwall.common.wording import as_text
from thinwall.editor.document import Document
from thinwall.editor.story_text import story_text, with_story_text
from thinwall.editor.tools.things import MARKER, marker_at
from thinwall.level.model.notes import notes_in, with_notes
from thinwall.level.model.passage import Passage
from thinwall.level.model.room import Room
from thinwall.level.model.things import Thing, without_label

Subject = Room | Thing | Passage | None
"""None is the whole level."""

NAME, DESCRIPTION, NOTES, TITLE, LABEL = "Name", "Read aloud", "Notes", "Title", "Label"
STORY = "Story"
ONE_LINE = NAME, TITLE, LABEL


def heading_of(document: Document, subject: Subject) -> str:
    if isinstance(subject, Room):
        return f"Room {subject.id}"
    if isinstance(subject, Passage):
        return document.draft.map.doorway(subject).title.capitalize()
    return subject.traits.title.capitalize() if subject else "The level"


def texts_of(document: Document, subject: Subject) -> dict[str, str]:
    """Return each of the subject's texts that can be edited, by its heading."""
    level = document.level
    texts = {}
    if isinstance(subject, Room):
        subject = level.room(subject.id)
        texts = {NAME: subject.name, DESCRIPTION: subject.description}
    elif isinstance(subject, Thing) and subject.traits.name == MARKER:
        texts = {LABEL: subject.label}
    elif subject is None:
        texts = {TITLE: level.title}
    texts[NOTES] = "\n".join(notes_in((subject or level).extras, blank_lines=True))
    if subject is None or isinstance(subject, Room):
        texts[STORY] = story_text(level, subject.id if subject else 0)
    return texts


def write(document: Document, subject: Subject, texts: dict[str, str]) -> None:
    """Store a subject's edited texts, as one stroke. An unchanged text stays exactly as stored."""
    before = texts_of(document, subject)
    changed = {key: as_text(text) for key, text in texts.items() if text != before[key]}
    if STORY not in changed:
        _write_words(document, subject, changed)
        return
    story = changed.pop(STORY)
    apart = Document(document.level)
    # The story comes first, as its text has the names that the rooms had.
    apart.replace(
        with_story_text(apart.level, subject.id if isinstance(subject, Room) else 0, story)
    )
    _write_words(apart, subject, changed)
    document.replace(apart.level)


def _write_words(document: Document, subject: Subject, changed: dict[str, str]) -> None:
    """Store changed titles, names, descriptions, labels and notes, but not the story."""
    level = document.level
    if not changed:
        return
    if isinstance(subject, Room):
        subject = level.room(subject.id)
    extras = subject.extras if subject else level.extras
    if NOTES in changed:
        extras = with_notes(extras, changed[NOTES])
    if subject is None:
        document.replace(replace(level, title=changed.get(TITLE, level.title), extras=extras))
        return
    with document.stroke() as draft:
        if isinstance(subject, Room):
            draft.alter_room(subject.id, extras=extras)
            draft.describe(subject.id, changed.get(NAME), changed.get(DESCRIPTION))
        elif isinstance(subject, Thing) and LABEL in changed:
            draft.remove(subject)
            marker = marker_at(subject.at, changed[LABEL])
            draft.put(replace(marker, extras=without_label(extras) + marker.extras))
        else:
            draft.set_fields(subject, extras)
