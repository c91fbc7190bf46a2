"""What the editor opens on: a file, a level, bare rock, or work that was left unsaved."""

from pathlib import Path
from typing import NamedTuple

from thinwall.editor import work_files
from thinwall.editor.document import Document, File, digest_of
from thinwall.editor.work_files import Work
from thinwall.formats.level_file import loads_to_mend, read
from thinwall.formats.one_page_dungeon import is_one_page_dungeon
from thinwall.generation.recipes.request import Request
from thinwall.level.level import Level
from thinwall.version import GENERATOR_VERSION


class Opened(NamedTuple):
    document: Document
    kept_at: Path
    """Where its unsaved work goes."""
    news: str = ""


def open_level(level: Level) -> Opened:
    return Opened(Document(level), work_files.new_place(), " ".join(level.shortfalls))


def open_rock(request: Request) -> Opened:
    """Nothing but rock, with the request's size and look."""
    width, height = request.size
    recipe = request.recipe
    level = Level(
        width=width,
        height=height,
        rooms=(),
        passages=(),
        start=(0, 0),
        exit=(0, 0),
        seed=request.seed,
        style=recipe.name,
        theme=recipe.theme,
        generator=GENERATOR_VERSION,
        recipe=recipe.but({"plan": {}, "last": {}, "rooms": 0}).settings(),
    )
    return open_level(level)


def open_file(path: Path) -> Opened:
    """Work on it that was left unsaved comes back as a stroke, so that Undo gives the file.

    Another program's file is never saved over, so its document has no file.
    """
    digest = digest_of(path)
    text = read(path)
    level, told = loads_to_mend(text, path)
    if is_one_page_dungeon(text):
        return open_level(level)
    document = Document(level, File(path.resolve(), digest))
    for work in work_files.unsaved_work():
        if work.file and document.file and work.file.path == document.file.path:
            document.replace(work.level())
            document.file = work.file
            return Opened(document, work.kept_at, "Your unsaved work is back. Undo gives the file.")
    return Opened(document, work_files.new_place(), " ".join(told[:4]))


def open_work(work: Work) -> Opened:
    document = Document(work.level(), work.file, unsaved=True)
    return Opened(document, work.kept_at, "Your unsaved work is back.")
