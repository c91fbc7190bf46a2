"""The room key, set in two columns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from thinwall.art.fonts import as_shown, direction_mark, runs_from_the_right
from thinwall.art.ink.drawing import (
    BLACK,
    GREY,
    Element,
    Figure,
    Group,
    Page,
    Text,
    Typeface,
    fitted,
    runs_of,
    width_of,
)
from thinwall.art.ink.spread import PageSize
from thinwall.common.wrapping import line_spans
from thinwall.formats.paper.key import KeyEntry

StyledText = tuple[str, Typeface]
PageRow = tuple[float, list[Element]]
"""A row's height, and its elements, placed from the row's top left corner."""

_MARGIN, _HEAD, _GUTTER = 38, 30, 18
_SIZES = 10, 9.5, 9, 8.5, 8, 7.5  # points. Smaller type is used only to keep to one page.
_USUAL, _LEADING = 9, 1.22


def key_pages(title: str, entries: Sequence[KeyEntry], paper: PageSize) -> list[Page]:
    """Lay out the key in two columns, in smaller type if that keeps it to one page."""
    if _heading(title, paper).words != " ".join(title.split()):  # it is cut short there
        entries = [KeyEntry(title, "", "", []), *entries]
    if len(entries) < 30 and least_pages(entries, paper) < 4:
        for size in _SIZES:
            if len(pages := list(_pages(title, entries, paper, size))) == 1:
                return pages
    return list(_pages(title, entries, paper, _USUAL))


def least_pages(entries: Iterable[KeyEntry], paper: PageSize) -> int:
    """Return a quick lower bound on the number of pages that the entries fill."""
    letters: Counter[str] = Counter()
    for entry in entries:
        letters.update(" ".join(" ".join([entry.aloud, *map(" ".join, entry.facts)]).split()))
    length = sum(
        times * min(width_of(letter, _USUAL, face) for face in ("Regular", "Italic"))
        for letter, times in letters.items()
        if not runs_of(letter, "Regular")[0].is_shaped  # such a letter may join and be narrower
    )
    return int(length * _USUAL * _LEADING / ((paper[0] - 2 * _MARGIN) * (paper[1] - 2 * _MARGIN)))


def _heading(title: str, paper: PageSize) -> Text:
    return fitted(Text(title, _MARGIN, _MARGIN + 12, 17, "Bold"), paper[0] - 2 * _MARGIN - 70)


def _pages(title: str, entries: Sequence[KeyEntry], paper: PageSize, size: float) -> Iterator[Page]:
    width, height = paper
    measure = (width - 2 * _MARGIN - _GUTTER) / 2
    blocks = [(it.heading, _typeset_entry(it, measure, size)) for it in entries]
    columns = list(_columns(blocks, height - 2 * _MARGIN - _HEAD))
    for number in range(0, len(columns), 2):
        items: list[Element] = [
            _heading(title, paper),
            Text(f"Key, page {number // 2 + 1}", width - _MARGIN, _MARGIN + 12, 9, "Italic", 1),
            Figure([[(_MARGIN, _MARGIN + 19), (width - _MARGIN, _MARGIN + 19)]], "", BLACK, 1),
        ]
        bookmarks = []
        for place, (column, headings) in enumerate(columns[number : number + 2]):
            items.append(Group(column, (), _MARGIN + place * (measure + _GUTTER), _MARGIN + _HEAD))
            bookmarks += [(1, heading) for heading in headings]
        yield Page(width, height, items, bookmarks)


def _columns(
    blocks: list[tuple[str, list[PageRow]]], height: float
) -> Iterator[tuple[list[Element], list[str]]]:
    """Yield columns as (elements, headings). Only an entry of over half a column is split."""
    column: list[Element] = []
    headings: list[str] = []
    y = 0.0
    for heading, rows in blocks:
        whole = sum(tall for tall, _ in rows[:-1])
        for number, (tall, items) in enumerate(rows):
            needs = tall if number else whole if whole < height / 2 else 4 * tall
            if items and y + needs > height:
                yield column, headings
                column = []
                headings = []
                y = 0
            if not number:
                headings.append(heading)
            column.append(Group(items, (), 0, y))
            y += tall
    yield column, headings


def _typeset_entry(entry: KeyEntry, measure: float, size: float) -> list[PageRow]:
    lead, large = size * _LEADING, size * 1.2
    aside = Text(entry.size, measure, large, size * 0.95, "Italic", 1)
    rows = [
        (large * 1.25, line)
        for line in _wrapped([(entry.heading, "Bold")], measure - aside.width - 6, large, 0, 0)
    ]
    rows[0][1].append(aside._replace(y=large * 0.9))
    bar = Figure([[(1.2, 0), (1.2, lead)]], "", GREY, 2.2)
    rows += [
        (lead, [bar, *line]) for line in _wrapped([(entry.aloud, "Italic")], measure, size, 7, 7)
    ]
    rows.append((size * 0.15, []))
    for bold, rest in entry.facts:
        rows += [
            (lead, line)
            for line in _wrapped([(bold, "Bold"), (rest, "Regular")], measure, size, 0, 9)
        ]
    return [*rows, (size * 0.75, [])]


def _wrapped(
    runs: list[StyledText], measure: float, size: float, first: float, indent: float
) -> list[list[Element]]:
    """Wrap runs of styled text to the width `measure`, and return each line's elements."""
    lines: list[list[Element]] = [[]]
    x = first
    for typed, face in runs:
        words = " ".join(as_shown(typed).split())
        measured = partial(width_of, size=size, face=face)
        mark = direction_mark(words)
        for number, span in enumerate(line_spans(words, measure - indent, measured, x - indent)):
            if number:
                lines.append([])
                x = indent
            if line := words[span.start : span.stop].rstrip():
                text = Text(mark + line, x, size * 0.9, size, face)
                if runs_from_the_right(mark):
                    text = text._replace(x=measure, side=1)
                lines[-1].append(text)
                x += measured(f"{line} ")
    return [line for line in lines if line]
