"""A level's page in ink, as a picture to preview."""

from pathlib import Path

from PIL import Image

from thinwall.formats.job import Job
from thinwall.level.level import Level


def page_of(task: tuple[Level, bool, tuple[int, int]]) -> Image.Image:
    """Draw a level's ink page. `task` is the level, whether it is the GM's, and the window size."""
    from thinwall.formats.png import image_of  # late, as it is slow to import

    level, gm, (width, height) = task
    fit = min(width // level.width, height // level.height)
    job = Job(level, Path("page.png"), gm=gm, view="ink", cell_size=min(max(2 * fit, 4), 48))
    return image_of(job).convert("RGBA")
