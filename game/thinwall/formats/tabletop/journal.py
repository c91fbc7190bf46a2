"""The room key as a Foundry journal entry, which only the game master may open."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

import msgspec

from thinwall.common.wording import one_line
from thinwall.formats.job import Job
from thinwall.formats.paper.key import Key, KeyEntry

VERSION = "12.0"  # Foundry refuses a document from a version newer than its own

_NO_ACCESS, _HTML = 0, 1  # Foundry's constants
# Foundry makes links and dice rolls of @Name[...] and [[...]]. It looks within one text at a time.
_ACTED_ON = re.compile(r"[@\[]")


def journal_file(job: Job) -> Iterator[bytes]:
    """Yield the room key as a Foundry journal, a page to an entry, hidden from players."""
    level = job.level
    key = Key(level, job.units, litter=job.view == "painted")
    pages = [_page(entry, place) for place, entry in enumerate(key.entries(), 1)]
    yield msgspec.json.encode(
        {
            "name": one_line(level.title).strip() or "Thinwall",
            "pages": pages,
            "ownership": {"default": _NO_ACCESS},
            "_stats": {"coreVersion": VERSION},
        }
    )


def _page(entry: KeyEntry, place: int) -> dict[str, Any]:
    parts = [f"<p><em>{entry.size}</em></p>"] if entry.size else []
    if entry.aloud.strip():
        parts.append(f"<blockquote><p>{_escaped_html(entry.aloud)}</p></blockquote>")
    for lead, rest in entry.facts:
        bold = f"<strong>{_escaped_html(lead)}</strong> " if lead else ""
        parts.append(f"<p>{bold}{_escaped_html(rest)}</p>")
    return {
        "name": one_line(entry.heading),
        "type": "text",
        "sort": 100_000 * place,
        "title": {"show": True, "level": 1},
        "text": {"format": _HTML, "content": "".join(parts)},
    }


def _escaped_html(words: str) -> str:
    """Return the words as one line of HTML, with what Foundry would act on broken up by spans."""
    return _ACTED_ON.sub(r"<span>\g<0></span>", escape(one_line(words), quote=False))
