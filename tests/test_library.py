"""Levels and pictures in memory."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import thinwall
from tests.support import STYLES

LEVEL = thinwall.generate("洞窟", size=(30, 25))


def test_dumps_is_the_level_files_text_and_loads_reads_it_as_text_or_bytes():
    thinwall.save(LEVEL, "a.json")
    text = thinwall.dumps(LEVEL)
    assert text == Path("a.json").read_text("utf-8")
    for stored in (text, "\ufeff" + text, text.encode(), text.encode("utf-16")):
        assert thinwall.loads(stored) == LEVEL
    with pytest.raises(thinwall.ThinwallError):
        thinwall.loads(text[:-20])


@pytest.mark.parametrize("options", [{}, {"gm": True, "grid": True}, {"view": "ink"}], ids=str)
def test_a_picture_in_memory_is_the_png(options):
    picture = thinwall.picture(LEVEL, cell_size=12, **options)
    with Image.open(thinwall.export(LEVEL, "a.png", cell_size=12, **options)[0]) as file:
        assert (file.size, file.tobytes()) == (picture.size, picture.tobytes())


@pytest.mark.parametrize("size, pixels", [((30, 25), (720, 600)), ((300, 20), (900, 60))])
def test_a_level_shows_itself_in_jupyter(size, pixels):
    with Image.open(BytesIO(thinwall.generate(1, size=size)._repr_png_())) as picture:
        assert picture.size == pixels and len(picture.getcolors(10**6)) > 10


def test_the_styles_are_listed():
    assert sorted(thinwall.styles()) == sorted(STYLES)
