"""What the editor opens on: a file, a level, bare rock, or work that was left unsaved."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from thinwall.editor import work_files
from thinwall.editor.document import Document, File, digest_of
from thinwall.editor.work_files import Claim, InUse, Work
from thinwall.formats.level_file import is_foreign, loads_to_mend, read
from thinwall.generation.recipes.request import Request
from thinwall.level.level import Level
from thinwall.version import NO_GENERATOR


class Opened(NamedTuple):
    document: Document
    claim: Claim
    """The file in which the document's unsaved work is kept."""
    news: str = ""


def open_level(level: Level) -> Opened:
    return Opened(Document(level), Claim(), " ".join(level.shortfalls))


def open_rock(request: Request) -> Opened:
    """Open a new level of nothing but rock, with the request's size and look."""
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
        generator=NO_GENERATOR,
        recipe=recipe.but({"plan": {}, "last": {}, "rooms": 0}).settings(),
    )
    return open_level(level)


def open_file(path: Path) -> Opened:
    """Open a file, or the work that was left unsaved on it if the file has not changed since.

    Another program's file is never saved over, so its document has no file.
    """
    file = File(path.resolve(), digest_of(path))
    text = read(path)
    level, news = loads_to_mend(text, path)
    if is_foreign(text):
        return open_level(level)
    for work in work_files.unsaved_work():
        if work.file == file:
            try:
                return open_work(work)
            except InUse:
                news.insert(0, "Another editor has unsaved work on this file.")
        elif work.file and work.file.path == file.path:
            news.insert(
                0,
                f"This file has changed since your unsaved work of {work.when:%d %b %H:%M}. "
                "That is in the menu, under Unsaved work.",
            )
    return Opened(Document(level, file), Claim(), " ".join(news[:4]))


def open_work(work: Work) -> Opened:
    """Claim some kept work and open it as unsaved. Raise `InUse` if another editor has it."""
    document = Document(work.level(), work.file, unsaved=True)
    return Opened(document, Claim(work.kept_at), "Your unsaved work is back. Esc can discard it.")


def open_latest_work() -> Opened | None:
    """Open the last work that was left unsaved, if any, and that no other editor has open."""
    for work in work_files.unsaved_work():
        with suppress(InUse):
            return open_work(work)
    return None
