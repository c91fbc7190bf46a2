"""The ink map as SVG."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import count

from thinwall.art.ink.drawing import EM, Group, Item, Line, Page, Text, advance, runs_of
from thinwall.common.errors import Argument, ThinwallError
from thinwall.common.wording import one_line
from thinwall.formats.job import Files, Job
from thinwall.formats.paper.sheets import sheets_of

_NOT_IN_XML = re.compile("[\ufffe\uffff]")
_MOST_CELLS = 250_000  # which is 40 MB
Letters = dict[tuple[str, str], str]
"""The id of each letter's outline, by the letter and its font."""


def check_size(size: tuple[int, int], *_: object) -> None:
    if size[0] * size[1] > _MOST_CELLS:
        raise ThinwallError(
            f"A .svg holds at most {_MOST_CELLS:,} cells. Export a .png with ",
            Argument("view", "ink"),
            ".",
        )


def files(job: Job) -> Files:
    def lines() -> Iterator[bytes]:
        sheets = sheets_of(job.level, job.gm, job.units)
        job.progress(0.1)
        page = sheets.sheet(sheets.unbounded)
        job.progress(0.6)
        yield from (f"{line}\n".encode() for line in _document(page))

    return {job.path: lines()}


def _document(page: Page) -> Iterator[str]:
    from thinwall.formats.paper.outlines import outline  # late, as fontTools is slow to import

    width, height = page.width, page.height
    yield (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width:g}pt" height="{height:g}pt" viewBox="0 0 {width:g} {height:g}" '
        'stroke-linecap="round" stroke-linejoin="round" fill-rule="evenodd" clip-rule="evenodd">'
    )
    yield f'<rect width="{width:g}" height="{height:g}" fill="#fff"/>'
    letters = Letters()
    yield from _item(Group(page.items), count(1), letters)
    yield "<defs>"
    for (letter, font), id in letters.items():
        yield f'<path id="{id}" fill-rule="nonzero" d="{outline(letter, font)}"/>'
    yield "</defs>\n</svg>"


def _text(text: Text, letters: Letters) -> str:
    uses = []
    x = 0.0
    for font, run in runs_of(text.words, text.face):
        for letter in run:
            if not letter.isspace():
                id = letters.setdefault((letter, font), f"letter{len(letters)}")
                uses.append(f'<use xlink:href="#{id}" x="{x:g}"/>')
            x += advance(letter, font)
    place = _transform(text.x - text.side * text.width, text.y, text.size / EM)
    label = escape(_NOT_IN_XML.sub("", one_line(text.words)))
    return f'<g aria-label="{label}" transform="{place}" fill="{text.colour}">{"".join(uses)}</g>'


def _item(item: Item, ids: Iterator[int], letters: Letters) -> Iterator[str]:
    if isinstance(item, Group):
        tag = "g"
        if (item.x, item.y, item.scale) != (0, 0, 1):
            tag += f' transform="{_transform(item.x, item.y, item.scale)}"'
        if item.clip:
            clip = f"clip{next(ids)}"
            yield f'<clipPath id="{clip}"><path d="{_path(item.clip)}"/></clipPath>'
            tag += f' clip-path="url(#{clip})"'
        yield f"<{tag}>"
        for part in item.items:
            yield from _item(part, ids, letters)
        yield "</g>"
    elif isinstance(item, Text):
        yield _text(item, letters)
    elif item.lines:
        paint = f'fill="{item.fill or "none"}"'
        if item.stroke:
            paint += f' stroke="{item.stroke}" stroke-width="{item.width:.4g}"'
        if item.dash:
            paint += ' stroke-dasharray="{}"'.format(" ".join(map(str, item.dash)))
        yield f'<path {paint} d="{_path(item.lines)}"/>'


def _transform(x: float, y: float, scale: float) -> str:
    return f"translate({x:.3f} {y:.3f}) scale({scale:.6g})"


def _path(lines: Sequence[Line]) -> str:
    return "".join(
        "M" + " ".join(f"{x:.3f} {y:.3f}" for x, y in line) + ("z" if line[0] == line[-1] else "")
        for line in lines
    )
