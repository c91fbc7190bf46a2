"""Making many levels on all cores, and checking each against the rules."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import islice

from thinwall.cavern.layout import Layout
from thinwall.cavern.steps import Replay
from thinwall.cavern.verify import verify
from thinwall.generation.pipeline import finished
from thinwall.generation.stairs import stairs_of
from thinwall.play.source import Source
from thinwall.system.workers import on_all_cores


def problems_of(source: Source) -> list[str]:
    """What is wrong with the level. It is built twice, since rule 7 is about two levels."""
    try:
        steps = list(source.steps())
        level = finished(steps)
        replay = Replay(steps, *source.request.size)
        replay.seek(len(steps))
        problems, replayed = verify(level), replay.layout()
        if any(
            getattr(level, part.name) != getattr(replayed, part.name) for part in fields(Layout)
        ):
            problems.append("Replaying the steps does not give the level.")
        if level.exit != stairs_of(source.deeper().request)[0]:
            problems.append("Rule 13: the exit is not the start of the depth below.")
        if source.level() != level:
            problems.append("Rule 7: the same seed gave two different levels.")
    except Exception as error:  # a crash is a failure of this seed, and the others still count
        return [f"Generation failed: {error!r}"]
    return problems


def check_all(sources: Iterable[Source], chunk: int) -> Iterator[tuple[Source, list[str]]]:
    """Each source with its problems, in order. A worker takes `chunk` levels at a time."""
    sources = iter(sources)
    for results in on_all_cores(_check_each, iter(lambda: list(islice(sources, chunk)), [])):
        yield from results


def _check_each(sources: list[Source]) -> list[tuple[Source, list[str]]]:
    return [(source, problems_of(source)) for source in sources]
