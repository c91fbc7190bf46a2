"""Making many levels on all cores, and checking each against the rules."""

import signal
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context

from thinwall.cavern.steps import Replay
from thinwall.cavern.verify import verify
from thinwall.generation.pipeline import finished
from thinwall.source import Source

_AT_A_TIME = 2000  # so that asking for a billion seeds does not fill the memory


def problems_of(source: Source) -> list[str]:
    """What is wrong with the level. It is built twice, since rule 7 is about two levels."""
    try:
        steps = list(source.steps())
        level = finished(steps)
        replay = Replay(steps, *source.size)
        replay.seek(len(steps) - 1)
        problems, replayed = verify(level), replay.layout()
        if (replayed.owners, replayed.passages) != (level.owners, level.passages):
            problems.append("Replaying the steps does not give the level.")
        if source.level() != level:
            problems.append("Rule 7: the same seed gave two different levels.")
    except Exception as error:  # a crash is a failure of this seed, and the others still count
        return [f"Generation failed: {error!r}"]
    return problems


def check_all(sources: Iterable[Source], chunk: int) -> Iterator[tuple[Source, list[str]]]:
    """Each source with its problems, in order. A worker takes `chunk` levels at a time."""
    sources = iter(sources)
    pool = ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=_leave_ctrl_c_to_parent)
    try:
        while batch := list(islice(sources, _AT_A_TIME)):
            yield from zip(batch, pool.map(problems_of, batch, chunksize=chunk), strict=True)
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_ctrl_c_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
