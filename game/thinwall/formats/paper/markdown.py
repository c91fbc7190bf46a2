"""The room key as Markdown."""

import re
from collections.abc import Iterator

from thinwall.common.wording import one_line
from thinwall.formats.contents import origin
from thinwall.formats.job import Files, Job
from thinwall.formats.paper.key import Key

# What could begin markup, a link or a formula; and at the start of a line, a list or a rule.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$!@]|:(?=\S)|(?<=www)\.")
_STARTS = re.compile(r"^(\d+(?=[.)])|(?=[-+=]))")


def files(job: Job) -> Files:
    return {job.path: (f"{line}\n".encode() for line in _key_lines(job))}


def _key_lines(job: Job) -> Iterator[str]:
    for depth, level in enumerate(job.levels, 1):
        title = _escaped(level.title or "Room key")
        yield f"# Depth {depth}: {title}" if job.below else f"# {title}"
        yield f"\n{'Made from ' * level.is_generated}{_escaped(origin(level), False)}."
        yield f"Squares are (column, row), and {job.units.in_words} wide."
        for number, (heading, size, aloud, facts) in enumerate(Key(level, job.units).entries()):
            job.progress((depth - 1 + number / (len(level.rooms) + 3)) / len(job.levels))
            yield f"\n## {_escaped(heading, starts=False)}"
            if size:
                yield f"\n*{size}*"
            if aloud.strip():
                yield f"\n> {_escaped(aloud)}"
            if facts:
                yield ""
            yield from (
                f"- **{_escaped(lead)}** {_escaped(rest, False)}" if lead else f"- {_escaped(rest)}"
                for lead, rest in facts
            )
        if depth < len(job.levels):
            yield ""


def _escaped(words: str, starts: bool = True) -> str:
    """Return the text on one line, escaped so that Markdown does not act on it."""
    line = " ".join(one_line(words).split())
    line = _MARKUP.sub(r"\\\g<0>", line)
    return _STARTS.sub(r"\1\\", line) if starts else line
