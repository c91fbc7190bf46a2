"""The notes that a user wrote in a level file."""

from thinwall.common.wording import plain
from thinwall.formats.json_fields import decode, encode
from thinwall.level.model.doorway import Doorway
from thinwall.level.model.extras import Extras


def notes_in(extras: Extras) -> list[str]:
    """The lines of each field named `notes` or `note`: text, a list of texts, or any JSON."""
    notes = []
    for name, raw in extras:
        if plain(name) in ("notes", "note"):
            value = decode(raw, object)
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, str):
                    notes += part.splitlines()
                elif part is not None:
                    notes.append(encode(part).decode())
    return [note for note in notes if note.strip()]


def notes_on(doorway: Doorway) -> list[str]:
    """The notes on any of its passages. Those that several share are given once."""
    each = dict.fromkeys(tuple(notes_in(passage.extras)) for passage in doorway.passages)
    return [note for notes in each for note in notes]
