"""Pages into a PDF with reportlab, and a page into pixels with pdfium."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import cache, lru_cache
from io import BytesIO
from itertools import chain
from threading import RLock
from typing import Final

from PIL import Image
from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from thinwall.art.fonts import FontRun, backwards, font_file
from thinwall.art.ink.drawing import Element, Figure, Group, Page, Polyline, Stamps, Text, runs_of
from thinwall.art.shaping import EM, outline, run_width, set_run
from thinwall.common.wording import one_line

_ROUND = 1
_UNSEEN: Final = 3  # a PDF's mode for text that is not drawn
_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_ONE_AT_A_TIME = RLock()  # Neither pdfium nor a font of reportlab's may serve two threads at once.


_reportlabs_letter_map = ttfonts.makeToUnicodeCMap


def _letter_map(font: str, subset: Sequence[int]) -> str:
    """Return a font's ToUnicode map in UTF-16. reportlab's own makes emoji copy wrongly."""
    codes = [int.from_bytes(chr(code).encode("utf-16-be")) for code in subset]
    return str(_reportlabs_letter_map(font, codes))


ttfonts.makeToUnicodeCMap = _letter_map  # type: ignore[assignment]


def pdf_of(pages: Iterable[Page], title: str = "") -> bytes:
    """Return the pages as a PDF. It holds no date, so the same pages give the same bytes."""
    with _ONE_AT_A_TIME:
        # Unless told not to, reportlab recodes every page as ASCII, which is slow and larger.
        usual = rl_config.useA85
        rl_config.useA85 = 0
        try:
            return _pdf_of(pages, title)
        finally:
            rl_config.useA85 = usual


def _pdf_of(pages: Iterable[Page], title: str) -> bytes:
    file = BytesIO()
    first_font = runs_of("", "Regular")[0].font
    canvas = Canvas(
        file,
        invariant=True,
        pageCompression=True,
        initialFontName=_register_font(first_font),  # type: ignore[arg-type]
    )
    canvas.setTitle(title)
    canvas.setCreator("Thinwall")
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setViewerPreference("PrintScaling", "None")
    for number, (width, height, items, bookmarks) in enumerate(pages):
        for place, (depth, words) in enumerate(bookmarks):
            name = f"{number}-{place}"
            canvas.bookmarkPage(name)
            canvas.addOutlineEntry(" ".join(one_line(words).split()), name, depth)
        canvas.setPageSize((width, height))
        canvas.transform(1, 0, 0, -1, 0, height)
        canvas.setLineCap(_ROUND)
        canvas.setLineJoin(_ROUND)
        _draw(canvas, Group(items))
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def pixels_of(page: Page) -> Image.Image:
    """Render a page as an image, at one pixel to a point."""
    import pypdfium2  # type: ignore[import-untyped]  # late, as only the ink view needs it

    with (
        _ONE_AT_A_TIME,
        pypdfium2.PdfDocument(pdf_of([page])) as document,
        closing(document[0].render(rev_byteorder=True)) as bitmap,
    ):
        picture: Image.Image = bitmap.to_pil().convert("RGB")
    return picture


@cache
def _register_font(font: str) -> str:
    pdfmetrics.registerFont(TTFont(font, BytesIO(font_file(font).read_bytes())))
    return font


def _draw(canvas: Canvas, item: Element) -> None:
    if isinstance(item, Figure) and not item.lines:
        return
    canvas.saveState()
    if isinstance(item, Group):
        canvas.transform(item.scale, 0, 0, item.scale, item.x, item.y)
        if item.clip:
            canvas.addLiteral(f"{_path(item.clip)} W* n")
        for part in item.items:
            _draw(canvas, part)
    elif isinstance(item, Figure):
        if item.fill:
            canvas.setFillColor(HexColor(item.fill))
        if item.stroke:
            canvas.setStrokeColor(HexColor(item.stroke))
            canvas.setLineWidth(item.width)
            canvas.setDash(list(item.dash))
        paint = "S" if not item.fill else "B*" if item.stroke else "f*"
        canvas.addLiteral(f"{_path(item.lines)} {paint}")
    elif isinstance(item, Stamps):
        _draw_stamps(canvas, item)
    else:
        _draw_text(canvas, item)
    canvas.restoreState()


def _draw_stamps(canvas: Canvas, stamps: Stamps) -> None:
    canvas.setFillColor(HexColor(stamps.fill))
    canvas.setStrokeColor(HexColor(stamps.stroke))
    canvas.setLineWidth(stamps.width)
    drawn = [f"{_path([filled])} f {_path(lines)} S" for filled, lines in stamps.stamps]
    canvas.addLiteral(
        "".join([f"q 1 0 0 1 {x:.2f} {y:.2f} cm {drawn[it]} Q\n" for it, x, y in stamps.places])
    )


def _draw_text(canvas: Canvas, text: Text) -> None:
    scale = text.size / EM
    canvas.transform(scale, 0, 0, -scale, text.x - text.side * text.width, text.y)
    canvas.setFillColor(HexColor(text.colour))
    x = 0.0
    for run in runs_of(text.words, text.face):
        if run.is_shaped:
            _draw_shaped_run(canvas, run, x)
        else:
            canvas.setFont(_register_font(run.font), EM)
            canvas.drawString(x, 0, run.text)
        x += run_width(run)


def _draw_shaped_run(canvas: Canvas, run: FontRun, left: float) -> None:
    """Draw a run's glyphs as outlines, under unseen letters that can be searched and copied."""
    glyphs, width = set_run(run)
    steps = [
        "".join(f"{left + it.x + x:.0f} {-it.y - y:.0f} " for x, y in points) + _OPERATORS[kind]
        for it in glyphs
        for kind, points in outline(it.font, it.number)
    ]
    canvas.saveState()
    if steps:
        canvas.addLiteral(" ".join([*steps, "f"]))
    letters = canvas.beginText(left, 0)
    letters.setFont(_register_font(run.font), EM)
    letters.setTextRenderMode(_UNSEEN)
    letters.setHorizScale(100 * width / (pdfmetrics.stringWidth(run.text, run.font, EM) or 1))
    letters.textOut(backwards(run.text) if run.is_right_to_left else run.text)
    canvas.drawText(letters)
    canvas.restoreState()


def _path(lines: Sequence[Polyline]) -> str:
    """Return the PDF path operators for some lines. reportlab's own take five times as long."""
    steps = "".join([_operator_template(len(line), line[0] == line[-1]) for line in lines])
    return steps % tuple(chain.from_iterable(chain.from_iterable(lines)))


@lru_cache(maxsize=64)
def _operator_template(points: int, closed: bool) -> str:
    """Return the %-format of the PDF operators that trace a line through so many points."""
    return "%.3f %.3f m" + " %.3f %.3f l" * (points - 1) + (" h\n" if closed else "\n")
