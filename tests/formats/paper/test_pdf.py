"""Pages, as poppler reads them."""

import re
import subprocess
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

import thinwall
from tests.support import STYLES, assert_one_line, drawn, thinwall_command, without_secrets
from thinwall import ThinwallError
from thinwall.level.words.listing import numbered_rooms

pytestmark = pytest.mark.linux


def poppler(*words):
    return subprocess.run(words, capture_output=True, check=True, encoding="utf-8").stdout


def pages(path):
    """Return the words of each page of a PDF, as one line."""
    texts = poppler("pdftotext", "-raw", path, "-").split("\f")[:-1]
    return [" ".join(text.split()) for text in texts]


def sizes(path):
    found = re.findall(r"size: +([\d.]+) x ([\d.]+)", poppler("pdfinfo", "-l", "999", path))
    return [(round(float(width)), round(float(height))) for width, height in found]


def grey(path, page, dpi=72):
    poppler("pdftoppm", "-gray", "-singlefile", "-r", str(dpi), "-f", str(page), path, "page")
    with Image.open("page.pgm") as picture:
        return np.array(picture)


def pdf(level, name="a.pdf", **options):
    return thinwall.export(level, name, force=True, **options)[0]


def test_one_command_gives_tonights_game():
    words = "export --size 30x25 --rooms 7 --gm -o tonight.pdf --seed tonight"
    done = thinwall_command(*words.split())
    assert done.returncode == 0 and done.stdout.startswith("Wrote tonight.pdf")
    level = thinwall.generate("tonight", size=(30, 25), rooms=7)
    plan, key = pages("tonight.pdf")
    assert all(word in plan for word in (level.title, " N ", "feet", "stairs down", "tonight"))
    assert "Hook:" in key and "Boss:" in key
    for room in numbered_rooms(level):
        assert f"{room.id}. {room.name}" in key and room.description in key
    assert (grey("tonight.pdf", 1) < 128).mean() < 0.2


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.slow
def test_seven_rooms_fit_on_two_pages(style, paper):
    for seed in range(3):
        level = thinwall.generate(seed, style, (30, 25), rooms=7)
        assert len(sizes(pdf(level, gm=True, paper=paper))) == 2


@pytest.mark.parametrize("paper, upright", [("A4", (595, 842)), (" Letter", (612, 792))])
def test_the_map_is_turned_to_suit_and_the_key_is_upright(paper, upright):
    wide, tall = (thinwall.generate(1, size=size) for size in ((48, 20), (20, 48)))
    assert sizes(pdf(wide, gm=True, paper=paper)) == [upright[::-1], upright]
    assert sizes(pdf(tall, paper=paper)) == [upright]


@pytest.mark.parametrize("name, view", [("a.pdf", "painted"), ("a.svg", "ink"), ("a.png", "ink")])
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.slow
def test_the_players_file_is_the_same_whatever_the_seed_secrets_keys_and_numbers(style, name, view):
    level = thinwall.generate(5, size=(40, 32), recipe={"base": style, "nests": 1, "levers": 0})
    bare = without_secrets(level)
    numbers = {room.id: 900 - room.id for room in bare.rooms}
    other = replace(
        bare,
        seed="another",
        recipe=None,
        rooms=tuple(replace(it, id=numbers[it.id], name="", nests=()) for it in bare.rooms[::-1]),
        things=tuple(it for it in bare.things if it.kind not in ("key", "treasure")),
        passages=tuple(replace(it, lock=it.lock and "other") for it in bare.passages),
    )
    assert other.things != bare.things
    options = {"view": view, "cell_size": 12} if name == "a.png" else {}
    assert pdf(level, name, **options).read_bytes() == pdf(other, name, **options).read_bytes()


def test_the_players_page_has_no_figures_on_it():
    (page,) = pages(pdf(thinwall.generate("seed 77")))
    assert "feet" in page and not re.search(r"\d|secret|key", page)


@pytest.mark.slow
def test_a_large_level_spreads_over_pages_that_between_them_number_every_room():
    level = thinwall.generate(2, size=(150, 120))
    index, *rest = pages(path := pdf(level, gm=True))
    parts = [page for page in rest if "Key, page" not in page]
    assert "An index" in index and 2 <= len(parts) == len(re.findall(r"\b[A-Z]\d\b", index))
    tree = ElementTree.fromstring(poppler("pdftohtml", "-xml", "-zoom", "1", "-stdout", path))
    assert min(int(font.get("size")) for font in tree.iter("fontspec")) >= 6
    drawn_pages = tree.findall("page")[1 : 1 + len(parts)]
    bold = {word for page in drawn_pages for it in page.iter("b") for word in it.text.split()}
    assert bold >= {str(room.id) for room in numbered_rooms(level)}


def test_a_battle_map_is_an_inch_a_square():
    level = drawn("+-+-+-+-+-+\n|a a a a a|\n+ + + + + +\n|a a a a a|\n+ + + + + +\n|a a a a a|")
    level = replace(level, rooms=(replace(level.rooms[0], shape="rectangle"),))
    index, _ = pages(path := pdf(level, battle=True))
    assert "actual size" in index
    dark = grey(path, 2, dpi=100)[80:-80, 80:-80] < 60  # inside the frame
    for axis, squares in ((0, 5), (1, 3)):
        walls = np.flatnonzero(sliding_window_view(dark, 290, axis).all(2).any(axis))
        near, far = np.split(walls, np.flatnonzero(np.diff(walls) > 1) + 1)
        assert far.mean() - near.mean() == pytest.approx(100 * squares, abs=1)


def test_battle_pages_overlap_and_those_with_no_floor_are_skipped():
    rows = ["|" + "a " * 20 + "a|", *["|a|"] * 29]
    level = drawn("+\n" + "\n\n".join(rows))
    index, *parts = pages(path := pdf(level, battle=True))
    assert re.findall(r"\b[A-Z]\d\b", index) == ["A1", "A2", "A3", "B1", "C1"]
    assert len(parts) == 5 and "Joins A2 right, B1 below" in parts[0]
    left, right = grey(path, 2), grey(path, 3)
    x, y = round((595.28 - 7.5 * 72) / 2), round((841.89 - 10.5 * 72) / 2)
    strips = [page[y + 2 : y + 150, at + 2 : at + 34] for page, at in ((left, x + 504), (right, x))]
    assert (strips[0] < 60).any() and np.abs(np.subtract(*strips, dtype=int)).mean() < 2


@pytest.mark.parametrize("words", ["--size 1024x1024 --battle", "--size 200x200 --depths 40"])
def test_too_many_pages_are_refused_before_a_level_is_made(words):
    Path("never.toml").write_text('rooms = 1\nvaults = ["pit", "moat", "leap"]')
    done = thinwall_command("export", "--recipe", "never.toml", "-o", "a.pdf", *words.split())
    assert_one_line(done, 2, "the limit is 300")


@pytest.mark.slow
def test_a_key_of_too_many_pages_is_refused():
    level = thinwall.generate(1, size=(8, 8))
    wordy = replace(
        level, rooms=(replace(level.rooms[0], description="word " * 500_000), *level.rooms[1:])
    )
    with pytest.raises(ThinwallError, match="the limit is 300"):
        pdf(wordy, gm=True)


def test_depths_are_one_document():
    texts = pages(pdf(thinwall.generate("deep", size=(30, 25)), gm=True, depths=3))
    titles = [thinwall.generate(seed, size=(30, 25)).title for seed in ("deep", "deep@2", "deep@3")]
    assert len(texts) == 6
    for depth, title in enumerate(titles):
        assert f"Depth {depth + 1}." in texts[2 * depth] and title in texts[2 * depth + 1]


def test_a_users_words_are_printed_as_they_are(edited):
    def change(file):
        file["title"] = "Süd & <b>Öst</b> (1\\2)"
        file["rooms"][0] |= {"name": "Пещера 洞", "notes": "w" * 300}

    level = edited(change)
    plan, key = pages(pdf(level, gm=True))
    assert level.title in plan and "1. Пещера 洞" in key and key.count("w") >= 300
    svg = ElementTree.parse(pdf(level, "a.svg", gm=True))
    assert level.title in [group.get("aria-label") for group in svg.iter()]


@pytest.mark.parametrize("view", ["painted", "ink"])
def test_a_png_prints_at_an_inch_a_square(view):
    with Image.open(
        pdf(thinwall.generate(1, size=(12, 12)), "a.png", view=view, cell_size=70)
    ) as it:
        assert it.info["dpi"] == pytest.approx((70, 70), abs=0.02)
        assert it.width % 70 == it.height % 70 == 0


def test_bookmarks_lead_to_each_depth_and_each_room():
    level = thinwall.generate(1, "halls", (30, 25))
    path = thinwall.export(level, "marked.pdf", gm=True, depths=2)[0]
    with pypdfium2.PdfDocument(path) as document:
        marks = [(it.level, it.get_title(), it.get_dest().get_index()) for it in document.get_toc()]
    assert [title[:9] for depth, title, _ in marks if not depth] == ["Depth 1: ", "Depth 2: "]
    assert (1, f"1. {level.room(1).name}", 1) in marks
    words = pages(path)
    assert all(title in words[page] for depth, title, page in marks if depth)
