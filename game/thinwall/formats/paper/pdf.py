"""The ink map as a PDF. The game master's has the room key after each map."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import Any

from thinwall.art.ink.drawing import Page
from thinwall.art.ink.spread import PAPERS, Spread
from thinwall.common.errors import Argument, ThinwallError
from thinwall.formats.job import Files, Job
from thinwall.formats.paper.key import Key
from thinwall.formats.paper.key_pages import key_pages, least_pages
from thinwall.formats.paper.sheets import sheets_of
from thinwall.geometry.grid import Box

MOST_PAGES = 300
_MOST_ROOMS_A_PAGE = 30


def check_size(size: tuple[int, int], depths: int, options: Mapping[str, Any]) -> None:
    """Refuse a PDF of too many pages, empty ones included, before any level is made."""
    spread = Spread.over(Box(0, 0, *size), PAPERS[options["paper"]], options["battle"])
    _check_page_count(depths * len(spread))


def _check_page_count(pages: int) -> None:
    if pages > MOST_PAGES:
        raise ThinwallError(
            f"That PDF would take {pages} pages or more, and the limit is {MOST_PAGES}. "
            "Ask for less, or export a .md, and a .png with ",
            Argument("view", "ink"),
            ".",
        )


def _with_bookmark(pages: Iterator[Page], title: str) -> Iterator[Page]:
    """Yield the pages, with the first one's bookmarks replaced by a top-level one for `title`."""
    yield next(pages)._replace(bookmarks=[(0, title)])
    yield from pages


def files(job: Job) -> Files:
    """Return a PDF of each depth's map and, for a game master, its key; refuse too many pages."""
    levels = job.levels
    paper = PAPERS[job.paper]
    if job.gm:
        _check_page_count(sum(ceil(len(level.rooms) / _MOST_ROOMS_A_PAGE) for level in levels))
    parts: list[Iterator[Page]] = []
    total = 0
    for depth, level in enumerate(levels, 1):
        sheets = sheets_of(level, job.gm, job.units, depth if job.below else 0)
        count, pages = sheets.pages(paper, job.battle)
        entries = list(Key(level, job.units).entries()) if job.gm else []
        _check_page_count(total + count + least_pages(entries, paper))
        key = key_pages(sheets.title, entries, paper) if job.gm else []
        total += count + len(key)
        _check_page_count(total)
        title = f"Depth {depth}: {sheets.title}" if job.below else sheets.title
        parts += _with_bookmark(pages, title), iter(key)

    def pages_in_turn() -> Iterator[Page]:
        for number, page in enumerate(page for part in parts for page in part):
            job.progress(number / total)
            yield page

    def document() -> Iterator[bytes]:
        from thinwall.formats.paper.printing import pdf_of  # late, as reportlab is slow to import

        yield pdf_of(pages_in_turn(), job.level.title)

    return {job.path: document()}
