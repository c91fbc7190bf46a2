"""Telling the game master of letters that no font of the pages has."""

from thinwall.art.fonts import LACKING, as_shown
from thinwall.art.ink.drawing import runs_of
from thinwall.common.wording import shortened
from thinwall.formats.paper.key import Key
from thinwall.level.level import Level


def lacking_letters(level: Level, with_key: bool) -> str:
    """Return a sentence naming the letters of a level's title or key that no font has, or ""."""
    texts = [level.title]
    if with_key:
        for heading, _, aloud, facts in Key(level).entries():
            texts += heading, aloud, *map("".join, facts)
    letters = dict.fromkeys(as_shown("".join(texts)).replace(LACKING, ""))
    lacking = "".join(it for it in letters if runs_of(it, "Regular")[0].text == LACKING)
    if not lacking:
        return ""
    return f"The pages' fonts lack {shortened(lacking, 20)}, so boxes stand there. A .md has them."
