"""The level as a picture: the players' map, or the game master's."""

import struct
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from PIL import Image

from thinwall.art.badges import draw_badges
from thinwall.art.gm_marks import GmMarks
from thinwall.art.labels import draw_grid, gm_labels, write_labels
from thinwall.art.paint import paint
from thinwall.art.scene import Scene
from thinwall.formats.job import Files, Job
from thinwall.formats.paper.view import Band, Picture, ink_map, ink_sheet
from thinwall.geometry.grid import Box

MAX_PICTURE_SIDE = 32_768

_BAND_PIXELS = 4_000_000
_THREADS = 3
_HURRY_FROM = 50_000_000  # pixels. A larger picture is packed quickly, not tightly.
_INCHES_A_METRE = 39.3701


def files(job: Job) -> Files:
    picture, size = sized_picture(job)
    return {job.path: encoded(picture, size, job.progress)}


def image_of(job: Job) -> Image.Image:
    picture, size = sized_picture(job)
    image = Image.new("RGB", (picture.columns * size, picture.rows * size))
    for top, bottom in _band_row_ranges(picture, size):
        image.paste(picture.band(top, bottom, size)(), (0, top * size))
    return image


def _band_row_ranges(picture: Picture, size: int) -> Iterator[tuple[int, int]]:
    rows = max(1, _BAND_PIXELS // (picture.columns * size**2))
    return ((top, min(top + rows, picture.rows)) for top in range(0, picture.rows, rows))


def sized_picture(job: Job) -> tuple[Picture, int]:
    """Return the picture for a job's .png, and how many of its pixels make a cell."""
    scene = Scene(job.level, "shown" if job.gm else "mapped")
    picture = ink_sheet(scene, job.units) if job.view == "ink" else picture_of(job, scene)
    cells = max(picture.columns, picture.rows)
    return picture, job.fit_cell_size((48, 24, 12, 8), 8192, MAX_PICTURE_SIDE, cells)


def picture_of(job: Job, scene: Scene) -> Picture:
    """Return a picture of the map alone, with no title, legend or margin."""
    level, view = job.level, job.view
    if view == "ink":
        return ink_map(scene, job.grid)
    marks = GmMarks(scene).within() if job.gm else []
    labels = gm_labels(scene) if job.gm else []

    def band(top: int, bottom: int, size: int) -> Band:
        box = Box(0, top, level.width, bottom)
        image = paint(scene, box, size, view)
        if job.grid:
            draw_grid(image, scene, box)
        draw_badges(image, box, marks)
        write_labels(image, box, labels, on_paper=view == "borders")
        return lambda: image

    return Picture(level.width, level.height, band)


def encoded(picture: Picture, size: int, progress: Callable[[float], None]) -> Iterator[bytes]:
    """Yield a picture as a PNG file, in pieces. It prints at an inch a square.

    Pillow saves only whole pictures, and the largest level's would take 2.4 GB of memory.
    """
    width, height = picture.columns * size, picture.rows * size
    yield b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0))
    pixels_a_metre = round(size * _INCHES_A_METRE)
    yield _chunk(b"pHYs", struct.pack(">2IB", pixels_a_metre, pixels_a_metre, 1))
    yield _chunk(b"IDAT", b"\x78\x9c")
    effort = 1 if width * height > _HURRY_FROM else 6
    check = 1
    packing: deque[Future[tuple[bytes, bytes]]] = deque()
    with ThreadPoolExecutor(_THREADS) as threads:
        for top, bottom in _band_row_ranges(picture, size):
            progress(top / picture.rows)
            packing.append(threads.submit(_compress_band, picture.band(top, bottom, size), effort))
            while packing and (len(packing) > _THREADS or bottom == picture.rows):
                lines, chunk = packing.popleft().result()
                check = zlib.adler32(lines, check)
                yield chunk
    yield _chunk(b"IDAT", b"\x03\x00" + struct.pack(">I", check)) + _chunk(b"IEND", b"")


def _compress_band(band: Band, effort: int) -> tuple[bytes, bytes]:
    """Return a band's raw scanlines, and an IDAT chunk of them that is compressed on its own."""
    image = band()
    padded = image.tobytes("raw", "RGB", 3 * image.width + 1)  # a 0 after each line
    lines = b"\0" + memoryview(padded)[:-1]  # and now before it, which stands for no filter
    packer = zlib.compressobj(effort, wbits=-zlib.MAX_WBITS)
    return lines, _chunk(b"IDAT", packer.compress(lines) + packer.flush(zlib.Z_SYNC_FLUSH))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
