"""The ink map as SVG."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import count

from thinwall.art.ink.drawing import Element, Group, Page, Polyline, Stamps, Text, runs_of
from thinwall.art.shaping import EM, outline, set_run
from thinwall.common.errors import Argument, ThinwallError
from thinwall.common.wording import one_line
from thinwall.formats.job import Files, Job
from thinwall.formats.paper.sheets import sheets_of

_NOT_IN_XML = re.compile("[\ufffe\uffff]")
_MOST_CELLS = 250_000  # which is 40 MB
Letters = dict[tuple[str, int], str]
"""The id of each glyph's outline, by its font and its number there."""


def check_size(size: tuple[int, int], *_: object) -> None:
    """Raise `ThinwallError` if a map of this size has too many cells for an SVG."""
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
        yield from (f"{line}\n".encode() for line in _svg_lines(page))

    return {job.path: lines()}


def _svg_lines(page: Page) -> Iterator[str]:
    width, height = page.width, page.height
    yield (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width:g}pt" height="{height:g}pt" viewBox="0 0 {width:g} {height:g}" '
        'stroke-linecap="round" stroke-linejoin="round" fill-rule="evenodd" clip-rule="evenodd">'
    )
    yield f'<rect width="{width:g}" height="{height:g}" fill="#fff"/>'
    letters = Letters()
    yield from _element_lines(Group(page.items), count(1), letters)
    yield "<defs>"
    for glyph, id in letters.items():
        steps = (
            kind + " ".join(f"{x:.0f} {y:.0f}" for x, y in points)
            for kind, points in outline(*glyph)
        )
        yield f'<path id="{id}" fill-rule="nonzero" d="{"".join(steps)}"/>'
    yield "</defs>\n</svg>"


def _text_element(text: Text, letters: Letters) -> str:
    """Return the SVG for a text as outlines, since many viewers ignore an embedded font."""
    uses = []
    left = 0.0
    for glyphs, width in map(set_run, runs_of(text.words, text.face)):
        for font, number, x, y in glyphs:
            if outline(font, number):
                id = letters.setdefault((font, number), f"letter{len(letters)}")
                uses.append(f'<use xlink:href="#{id}" x="{left + x:g}" y="{y:g}"/>')
        left += width
    place = _transform_attribute(text.x - text.side * text.width, text.y, text.size / EM)
    label = escape(_NOT_IN_XML.sub("", one_line(text.words)))
    return f'<g aria-label="{label}" transform="{place}" fill="{text.colour}">{"".join(uses)}</g>'


def _element_lines(item: Element, ids: Iterator[int], letters: Letters) -> Iterator[str]:
    """Yield an element's lines of SVG, adding the glyphs that it uses to `letters`."""
    if isinstance(item, Group):
        tag = "g"
        if (item.x, item.y, item.scale) != (0, 0, 1):
            tag += f' transform="{_transform_attribute(item.x, item.y, item.scale)}"'
        if item.clip:
            clip = f"clip{next(ids)}"
            yield f'<clipPath id="{clip}"><path d="{_path_data(item.clip)}"/></clipPath>'
            tag += f' clip-path="url(#{clip})"'
        yield f"<{tag}>"
        for part in item.items:
            yield from _element_lines(part, ids, letters)
        yield "</g>"
    elif isinstance(item, Text):
        yield _text_element(item, letters)
    elif isinstance(item, Stamps):
        yield from _stamps_lines(item, f"stamp{next(ids)}")
    elif item.lines:
        paint = f'fill="{item.fill or "none"}"'
        if item.stroke:
            paint += f' stroke="{item.stroke}" stroke-width="{item.width:.4g}"'
        if item.dash:
            paint += ' stroke-dasharray="{}"'.format(" ".join(map(str, item.dash)))
        yield f'<path {paint} d="{_path_data(item.lines)}"/>'


def _stamps_lines(stamps: Stamps, name: str) -> Iterator[str]:
    yield "<defs>"
    for number, (filled, lines) in enumerate(stamps.stamps):
        yield (
            f'<g id="{name}-{number}"><path fill="{stamps.fill}" d="{_path_data([filled])}"/>'
            f'<path fill="none" stroke="{stamps.stroke}" stroke-width="{stamps.width:.4g}" '
            f'd="{_path_data(lines)}"/></g>'
        )
    yield "</defs>"
    for number, x, y in stamps.places:
        yield f'<use xlink:href="#{name}-{number}" x="{x:.2f}" y="{y:.2f}"/>'


def _transform_attribute(x: float, y: float, scale: float) -> str:
    return f"translate({x:.3f} {y:.3f}) scale({scale:.6g})"


def _path_data(lines: Sequence[Polyline]) -> str:
    return "".join(
        "M" + " ".join(f"{x:.3f} {y:.3f}" for x, y in line) + ("z" if line[0] == line[-1] else "")
        for line in lines
    )
