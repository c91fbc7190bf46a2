"""The notes that a user wrote in a level file."""

import msgspec

from thinwall.common.wording import normalised
from thinwall.level.model.doorway import Doorway
from thinwall.level.model.extras import Extras, extras_from

_NAMES = "notes", "note"


def notes_in(extras: Extras, blank_lines: bool = False) -> list[str]:
    """Return the lines of each `notes` or `note` field: text, a list of texts, or any JSON."""
    notes = []
    for name, raw in extras:
        if normalised(name) in _NAMES:
            value = msgspec.json.decode(raw)
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, str):
                    notes += part.splitlines()
                elif part is not None:
                    notes.append(msgspec.json.encode(part).decode())
    return [note for note in notes if note.strip() or blank_lines]


def notes_on(doorway: Doorway) -> list[str]:
    """Return the notes on a doorway's passages. Notes that several share are given once."""
    each = dict.fromkeys(tuple(notes_in(passage.extras)) for passage in doorway.passages)
    return [note for notes in each for note in notes]


def without_notes(extras: Extras) -> Extras:
    return tuple((name, value) for name, value in extras if normalised(name) not in _NAMES)


def with_notes(extras: Extras, text: str) -> Extras:
    """Return the fields with their notes replaced by `text`, or with none if it is blank."""
    return *without_notes(extras), *extras_from({_NAMES[0]: text} if text.strip() else {})
