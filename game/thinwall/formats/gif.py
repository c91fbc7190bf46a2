"""The level being built, as a moving picture with captions."""

from collections.abc import Iterator
from io import BytesIO

from PIL import Image

from thinwall.art.labels import write_centred
from thinwall.art.paint import paint
from thinwall.art.scene import Scene
from thinwall.art.views import View
from thinwall.common.errors import Argument, ThinwallError
from thinwall.formats.job import Files, Job
from thinwall.geometry.region import Region
from thinwall.level.editing.steps import Replay

MAX_GIF_SIDE = 2048

_MOST_FRAMES = 100  # a longer build shows several steps a frame
_CAPTION_HEIGHT, _CAPTION_WIDTH = 32, 440
_FRAME_MS, _LAST_FRAME_MS = 400, 4000


def files(job: Job) -> Files:
    if job.view == "ink":
        raise ThinwallError(
            Argument("view", "ink"), " is for .png and the tabletop formats, not for .gif."
        )
    size = job.fit_cell_size((24, 12, 8, 6, 4, 3, 2, 1), comfortable=1024, limit=MAX_GIF_SIDE)
    return {job.path: _encoded_gif(job, size, job.view)}


def _encoded_gif(job: Job, cell_size: int, view: View) -> Iterator[bytes]:
    """Yield a GIF that replays the level's making, in at most `_MOST_FRAMES` captioned frames."""
    level = job.level
    replay = Replay(list(job.history(level)), level.width, level.height)
    scene = Scene(level)
    finished = paint(scene, level.box, cell_size, view)
    sample = _captioned(finished, "One palette for every frame")
    palette = sample.quantize(255, Image.Quantize.FASTOCTREE)
    picture = Image.new("RGB", finished.size)
    count = min(_MOST_FRAMES, len(replay.steps))
    frames = []
    for frame in range(1, count + 1):
        job.progress(frame / count)
        passed = replay.seek(frame * len(replay.steps) // count)
        scene.layout = replay.layout()
        changed = Region(cell for step in passed for cell in step.touched)
        if frame == count:
            picture = finished
        elif changed or frame == 1:
            box = level.box if frame == 1 else changed.box.grown(1).within(level.box)
            picture.paste(paint(scene, box, cell_size, view), box.times(cell_size)[:2])
        captioned = _captioned(picture, replay.caption)
        frames.append(captioned.quantize(palette=palette, dither=Image.Dither.NONE))
    durations = [min(_FRAME_MS, 15_000 // count)] * (count - 1) + [_LAST_FRAME_MS]
    file = BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    yield file.getvalue()


def _captioned(picture: Image.Image, caption: str) -> Image.Image:
    """Return a copy of the picture with a caption strip below, widened if it is too narrow."""
    width = max(picture.width, _CAPTION_WIDTH)
    frame = Image.new("RGB", (width, picture.height + _CAPTION_HEIGHT))
    frame.paste(picture, ((width - picture.width) // 2, 0))
    middle = width // 2, picture.height + _CAPTION_HEIGHT // 2
    write_centred(frame, caption, middle, 16, "#f0e8d6", "black")
    return frame
