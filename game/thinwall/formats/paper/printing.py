"""Pages into a PDF with reportlab, and a page into pixels with pdfium."""

from collections.abc import Iterable, Sequence
from functools import cache
from io import BytesIO
from typing import get_args

from PIL import Image
from reportlab.lib.colors import HexColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from thinwall.art.ink.drawing import Face, Group, Item, Line, Page, Shape, font_file

_ROUND = 1


def pdf_of(pages: Iterable[Page], title: str = "") -> bytes:
    """It holds no date, so the same pages give the same bytes."""
    _load_fonts()
    file = BytesIO()
    canvas = Canvas(file, invariant=True, pageCompression=True, initialFontName="Regular")  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setCreator("Thinwall")
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setViewerPreference("PrintScaling", "None")
    for width, height, items in pages:
        canvas.setPageSize((width, height))
        canvas.transform(1, 0, 0, -1, 0, height)
        canvas.setLineCap(_ROUND)
        canvas.setLineJoin(_ROUND)
        _draw(canvas, Group(items))
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def pixels_of(page: Page) -> Image.Image:
    """A pixel to a point."""
    import pypdfium2  # type: ignore[import-untyped]  # late, as only the ink view needs it

    with pypdfium2.PdfDocument(pdf_of([page])) as document:
        picture: Image.Image = document[0].render(rev_byteorder=True).to_pil().convert("RGB")
    return picture


@cache
def _load_fonts() -> None:
    for face in get_args(Face):
        pdfmetrics.registerFont(TTFont(face, BytesIO(font_file(face).read_bytes())))


def _draw(canvas: Canvas, item: Item) -> None:
    if isinstance(item, Shape) and not item.lines:
        return
    canvas.saveState()
    if isinstance(item, Group):
        canvas.transform(item.scale, 0, 0, item.scale, item.x, item.y)
        if item.clip:
            canvas.addLiteral(f"{_path(item.clip)} W* n")
        for part in item.items:
            _draw(canvas, part)
    elif isinstance(item, Shape):
        if item.fill:
            canvas.setFillColor(HexColor(item.fill))
        if item.stroke:
            canvas.setStrokeColor(HexColor(item.stroke))
            canvas.setLineWidth(item.width)
            canvas.setDash(list(item.dash))
        paint = "S" if not item.fill else "B*" if item.stroke else "f*"
        canvas.addLiteral(f"{_path(item.lines)} {paint}")
    else:
        canvas.transform(1, 0, 0, -1, item.x - item.side * item.width, item.y)
        canvas.setFillColor(HexColor(item.colour))
        canvas.setFont(item.face, item.size)
        canvas.drawString(0, 0, item.words)
    canvas.restoreState()


def _path(lines: Sequence[Line]) -> str:
    """reportlab's own paths take five times as long."""
    return "\n".join(
        "{:.3f} {:.3f} m ".format(*line[0])
        + " ".join([f"{x:.3f} {y:.3f} l" for x, y in line[1:]])
        + " h" * (line[0] == line[-1])
        for line in lines
    )
