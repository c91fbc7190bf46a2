"""The level as a picture: the players' map, or the game master's."""

import struct
import zlib
from collections.abc import Iterable, Iterator

from PIL import Image

from thinwall.art.notes import draw_grid, gm_labels, write_labels
from thinwall.art.paint import paint
from thinwall.art.scene import Scene
from thinwall.art.tiles import TILE
from thinwall.formats.job import Files, Job
from thinwall.geometry.grid import Box

MAX_PICTURE_SIDE = 32_768

_BAND_PIXELS = 8_000_000


def files(job: Job) -> Files:
    size = job.fit_cell_size((48, 24, 12, 8), comfortable=8192, limit=MAX_PICTURE_SIDE)
    return {job.path: picture(job, Scene(job.level, "shown" if job.gm else "mapped"), size)}


def picture(job: Job, scene: Scene, cell_size: int) -> Iterator[bytes]:
    """A PNG file, in pieces."""
    width, height = job.level.width * cell_size, job.level.height * cell_size
    return _encoded(width, height, _bands(job, scene, cell_size))


def _bands(job: Job, scene: Scene, cell_size: int) -> Iterator[Image.Image]:
    level = job.level
    labels = gm_labels(scene) if job.gm else []
    rows = max(1, _BAND_PIXELS // (level.width * max(cell_size, TILE) ** 2))
    for top in range(0, level.height, rows):
        box = Box(0, top, level.width, min(top + rows, level.height))
        band = paint(scene, box, cell_size, job.view)
        if job.grid:
            draw_grid(band, scene, box)
        write_labels(band, box, labels, on_paper=job.view == "borders")
        yield band


def _encoded(width: int, height: int, bands: Iterable[Image.Image]) -> Iterator[bytes]:
    """Pillow saves only whole pictures, and the largest level's would take 2.4 GB of memory."""
    yield b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0))
    packer, line = zlib.compressobj(), 3 * width
    for band in bands:
        pixels = band.tobytes()
        lines = b"".join(b"\0" + pixels[at : at + line] for at in range(0, len(pixels), line))
        yield _chunk(b"IDAT", packer.compress(lines))
    yield _chunk(b"IDAT", packer.flush()) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
