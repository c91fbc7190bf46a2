"""The ink map as SVG."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from itertools import count

from thinwall.art.ink.drawing import Face, Group, Item, Line, Page, Shape, font_file
from thinwall.common.errors import ThinwallError
from thinwall.formats.job import Files, Job
from thinwall.formats.paper.sheets import sheets_of

_STYLES: dict[Face, str] = {
    "Regular": "",
    "Bold": "font-weight:bold",
    "Italic": "font-style:italic",
}
_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}
_MOST_CELLS = 250_000  # which is 40 MB
_TEXT = 100  # Text is set at this size and scaled, as browsers have a least size of their own.


def check_size(size: tuple[int, int], *_: object) -> None:
    if size[0] * size[1] > _MOST_CELLS:
        raise ThinwallError(
            f"A .svg holds at most {_MOST_CELLS:,} cells. Export a .png with --view ink."
        )


def files(job: Job) -> Files:
    def lines() -> Iterator[bytes]:
        sheets = sheets_of(job.level, job.gm)
        job.progress(0.1)
        page = sheets.sheet(sheets.unbounded)
        job.progress(0.6)
        yield from (f"{line}\n".encode() for line in _document(page))

    return {job.path: lines()}


def _document(page: Page) -> Iterator[str]:
    width, height, _ = page
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}pt" height="{height:g}pt" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="Vollkorn, Georgia, serif" '
        'stroke-linecap="round" stroke-linejoin="round" fill-rule="evenodd" clip-rule="evenodd">'
    )
    yield "<style>"
    for face, style in _STYLES.items():
        data = b64encode(font_file(face).read_bytes()).decode()
        yield f"@font-face{{font-family:Vollkorn;src:url(data:font/ttf;base64,{data});{style}}}"
    yield f'</style>\n<rect width="{width:g}" height="{height:g}" fill="#fff"/>'
    yield from _item(Group(page.items), count(1))
    yield "</svg>"


def _item(item: Item, ids: Iterator[int]) -> Iterator[str]:
    if isinstance(item, Group):
        moved = f' transform="{_transform(item.x, item.y, item.scale)}"'
        clip = f"clip{next(ids)}" if item.clip else ""
        if clip:
            yield f'<clipPath id="{clip}"><path d="{_path(item.clip)}"/></clipPath>'
        yield (
            f"<g{moved * (item[2:] != (0, 0, 1))}" + f' clip-path="url(#{clip})"' * bool(clip) + ">"
        )
        for part in item.items:
            yield from _item(part, ids)
        yield "</g>"
    elif not isinstance(item, Shape):
        yield (
            f'<text transform="{_transform(item.x, item.y, item.size / _TEXT)}" '
            f'font-size="{_TEXT}" text-anchor="{_ANCHORS[item.side]}" fill="{item.colour}" '
            f'style="{_STYLES[item.face]}">{escape(item.words)}</text>'
        )
    elif item.lines:
        stroke = f' stroke="{item.stroke}" stroke-width="{item.width:.4g}"' * bool(item.stroke)
        dash = ' stroke-dasharray="{}"'.format(" ".join(map(str, item.dash)))
        paint = f'fill="{item.fill or "none"}"{stroke}{dash * bool(item.dash)}'
        yield f'<path {paint} d="{_path(item.lines)}"/>'


def _transform(x: float, y: float, scale: float) -> str:
    return f"translate({x:.3f} {y:.3f}) scale({scale:.6g})"


def _path(lines: Sequence[Line]) -> str:
    return "".join(
        "M" + " ".join(f"{x:.3f} {y:.3f}" for x, y in line) + "z" * (line[0] == line[-1])
        for line in lines
    )
