"""The room key, set in two columns."""

from collections.abc import Iterator, Sequence

from thinwall.art.ink.drawing import (
    BLACK,
    GREY,
    Face,
    Group,
    Item,
    Page,
    Shape,
    Text,
    fitted,
    printable,
    width_of,
)
from thinwall.art.ink.spread import Size
from thinwall.formats.paper.key import Entry

Run = tuple[str, Face]
Row = tuple[float, list[Item]]
"""Its height, and what it holds, from its own top left corner."""

_MARGIN, _HEAD, _GUTTER = 38, 30, 18
_SIZES = 10, 9.5, 9, 8.5, 8, 7.5  # points. Smaller type is used only to keep to one page.
_USUAL = 9


def key_pages(title: str, entries: Sequence[Entry], paper: Size) -> list[Page]:
    for size in _SIZES if len(entries) < 30 else ():
        if len(pages := list(_pages(title, entries, paper, size))) == 1:
            return pages
    return list(_pages(title, entries, paper, _USUAL))


def _pages(title: str, entries: Sequence[Entry], paper: Size, size: float) -> Iterator[Page]:
    width, height = paper
    measure = (width - 2 * _MARGIN - _GUTTER) / 2
    columns = list(
        _columns([_rows(it, measure, size) for it in entries], height - 2 * _MARGIN - _HEAD)
    )
    for number in range(0, len(columns), 2):
        items: list[Item] = [
            fitted(
                Text(printable(title), _MARGIN, _MARGIN + 12, 17, "Bold"), width - 2 * _MARGIN - 70
            ),
            Text(f"Key, page {number // 2 + 1}", width - _MARGIN, _MARGIN + 12, 9, "Italic", 1),
            Shape([[(_MARGIN, _MARGIN + 19), (width - _MARGIN, _MARGIN + 19)]], "", BLACK, 1),
        ]
        for place, column in enumerate(columns[number : number + 2]):
            items.append(Group(column, (), _MARGIN + place * (measure + _GUTTER), _MARGIN + _HEAD))
        yield Page(width, height, items)


def _columns(blocks: list[list[Row]], height: float) -> Iterator[list[Item]]:
    """A room is split only if it is longer than half a column."""
    column, y = list[Item](), 0.0
    for rows in blocks:
        whole = sum(tall for tall, _ in rows[:-1])
        for number, (tall, items) in enumerate(rows):
            needs = tall if number else whole if whole < height / 2 else 4 * tall
            if items and y + needs > height:
                yield column
                column, y = [], 0
            column.append(Group(items, (), 0, y))
            y += tall
    yield column


def _rows(entry: Entry, measure: float, size: float) -> list[Row]:
    lead, large = size * 1.22, size * 1.2
    aside = Text(entry.size, measure, large, size * 0.95, "Italic", 1)
    rows = [
        (large * 1.25, line)
        for line in _wrapped([(entry.heading, "Bold")], measure - aside.width - 6, large, 0, 0)
    ]
    rows[0][1].append(aside._replace(y=large * 0.9))
    bar = Shape([[(1.2, 0), (1.2, lead)]], "", GREY, 2.2)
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
    runs: list[Run], measure: float, size: float, first: float, indent: float
) -> Iterator[list[Item]]:
    line, x, space = list[Text](), first, width_of(" ", size)
    for words, face in runs:
        for word in _words(printable(words), measure - indent, size, face):
            wide = width_of(word, size, face)
            if line and x + wide > measure:
                yield [*line]
                line, x = [], indent
            if line and line[-1].face == face:
                line[-1] = line[-1]._replace(words=f"{line[-1].words} {word}")
            else:
                line.append(Text(word, x, size * 0.9, size, face))
            x += wide + max(space, width_of(" ", size, face))
    if line:
        yield [*line]


def _words(text: str, measure: float, size: float, face: Face) -> Iterator[str]:
    """One that is wider than a line comes in pieces."""
    for word in text.split():
        start, used = 0, 0.0
        for place, letter in enumerate(word):
            if (used := used + width_of(letter, size, face)) > measure and place > start:
                yield word[start:place]
                start, used = place, width_of(letter, size, face)
        yield word[start:]
