"""Whatever the pointer does, the map stays whole, and every stroke can be undone and made again."""

from contextlib import suppress
from random import Random

import pytest

import thinwall
from tests.support import STYLES
from thinwall import ThinwallError
from thinwall.art.paint import paint
from thinwall.art.scene import Scene
from thinwall.editor.opening import open_rock
from thinwall.formats.level_file import loads_to_mend, text_of
from thinwall.generation.asking import requested
from thinwall.geometry.grid import Box
from thinwall.level.editing.salvaging import resized


def random_stroke(hand, rng):
    session, level = hand.session, hand.level
    places = [level.start, level.exit, *(it.at for it in level.things)]
    places += [cell for passage in level.passages for cell in passage.ends]

    def point():
        x, y = rng.choice(places)
        if rng.random() < 0.5:
            x, y = rng.randrange(-1, level.width + 1), rng.randrange(-1, level.height + 1)
        return x + rng.random(), y + rng.random()

    session.choose(tool := rng.choice(session.tools))
    for option in tool.options:
        option.value = rng.choice(option.choices)
    session.move(first := point())
    session.outline()
    near = first[0] + rng.uniform(-4, 4), first[1] + rng.uniform(-4, 4)
    with suppress(ThinwallError):
        if (roll := rng.random()) < 0.03:
            sides = (side + rng.randint(-3, 3) for side in level.box)
            hand.document.replace(resized(level, Box(*sides)))
        elif roll < 0.12:
            session.tools[0].rooms.update(it.id for it in level.rooms if rng.random() < 0.2)
            session.reroll()
        elif roll < 0.3 and hand.verdict.mend:
            hand.mend()
        else:
            hand.drag(first, *rng.choice([[], [near], [point()]]), erases=rng.random() < 0.25)


def run(hand, seed, strokes):
    style = STYLES[seed % len(STYLES)]
    if seed % 7 == 6:
        level = open_rock(requested(seed, style, (30, 24), None)).document.level
    else:
        level = thinwall.generate(seed, style, (30, 24), hallway_width=1 + seed % 2)
    hand, rng, files = hand(level), Random(seed), {0: text_of(level)}
    document = hand.document
    for _ in range(strokes):
        random_stroke(hand, rng)
        level, text = hand.level, text_of(hand.level)
        assert files.setdefault(document.state, text) == text, "a refused stroke changed it"
        assert not [it for it in document.draft.problems() if it.rule in (1, 2, 9)]
        assert hand.verdict.playable == (not document.draft.problems())
    again, mended = loads_to_mend(text.decode(), "it")
    assert (again, mended) == (level, [])
    assert (
        paint(Scene(level), level.box, 6).tobytes() == paint(Scene(again), level.box, 6).tobytes()
    )
    for back_or_on, more in (document.undo, "can_undo"), (document.redo, "can_redo"):
        while getattr(document, more):
            back_or_on()
            assert text_of(hand.level) == files[document.state]
    assert len(files) > strokes // 4


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 14))]
)
def test_random_strokes_keep_the_map_whole_and_can_all_be_undone(hand, seed):
    run(hand, seed, 60)
