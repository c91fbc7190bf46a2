"""Stages of a user's own. They run last, each on a `Draft` of what has been built."""

from collections.abc import AsyncGenerator, Callable, Coroutine, Generator

from thinwall.common.errors import ThinwallError
from thinwall.common.wording import as_text
from thinwall.level.editing.draft import Draft

OwnStage = Callable[[Draft], object]


def name_of(stage: OwnStage, number: int) -> str:
    """Return the name of a user's stage, or "number N" if it has none."""
    return as_text(str(getattr(stage, "__name__", f"number {number + 1}")))


def run(stage: OwnStage, draft: Draft, name: str) -> None:
    """Run a user's stage to its end, even one that yields. Raise if it leaves the level broken."""
    try:
        result = stage(draft)
        if isinstance(result, Generator):
            for _ in result:
                pass
    except ThinwallError as error:
        raise ThinwallError(f"The stage {name} failed. {error}") from error
    if isinstance(result, Coroutine):
        result.close()  # or Python warns that it was never awaited
    if isinstance(result, Coroutine | AsyncGenerator):
        raise ThinwallError(f"The stage {name} is async. Define it with a plain def.")
    if problems := draft.problems():
        sentences = " ".join(map(str, problems[:3]))
        raise ThinwallError(f"The stage {name} breaks the rules. {sentences}")
