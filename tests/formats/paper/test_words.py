"""A user's words are printed whole, and as they were typed."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from unicodedata import normalize
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdfium2 import PdfDocument

import thinwall
from tests.support import assert_one_line, thinwall_command
from thinwall.art.fonts import FALLBACKS, LACKING, direction_mark, runs
from thinwall.art.labels import write_centred
from thinwall.art.shaping import set_run
from thinwall.ui.widgets.lettering import Lettering, Panel

TYPED = ["DC ≥ 15 → trap ✓ ½", "龙的巢穴", "竜のすみか", "용의 둥지", "Ọ̀yọ́", "⚔ ☠ 🐉"]


def printed(level):
    """All the letters of the game master's PDF, with no spacing."""
    (path,) = thinwall.export(level, "a.pdf", gm=True, force=True)
    return "".join("".join(it.get_textpage().get_text_range() for it in PdfDocument(path)).split())


def noted(edited, text):
    return edited(lambda file: file["rooms"][0].update(notes=text))


@pytest.mark.parametrize("text", [*TYPED, "תנין", "التنين", "มังกร", "अजगर की गुफ़ा"])
def test_the_keys_letters_can_be_copied_as_they_were_typed(edited, text):
    assert text.replace(" ", "") in printed(noted(edited, text))


@pytest.mark.parametrize("own", ["Vollkorn-Italic.ttf", "Galmuri9.ttf"])
@pytest.mark.slow
def test_some_font_has_every_common_letter(own):
    common = [
        bytes([first, second]).decode(codec, "ignore")
        for codec in ("gb2312", "euc_jp", "euc_kr")
        for first in range(0xB0, 0xC8)
        for second in range(0xA1, 0xFF, 9)
    ]
    assert LACKING not in "".join(run.text for run in runs("".join(TYPED + common), (own,)))


def test_accents_and_soft_hyphens_print_alike_in_either_form(edited):
    plain = printed(noted(edited, "Café Wasserfall"))
    assert printed(noted(edited, normalize("NFD", "Café Wasser\u00adfall"))) == plain


def in_the_window(text, size):
    panel = Panel(Lettering(size, 1), 200, 20)
    panel.text(0, 0, text)
    return panel.image.tobytes()


@pytest.mark.parametrize("size", [10, 12])
def test_the_window_draws_each_letter_in_its_own_way(size):
    letters = "≥→✓½龙竜す용🐉" + LACKING
    assert len({in_the_window(letter, size) for letter in letters}) == len(letters)
    assert in_the_window("Cafe\u0301 a\u00adb", size) == in_the_window("Café ab", size)


def glyphs(text):
    return [it for run in runs(text, FALLBACKS) for it in set_run(run).glyphs]


def test_arabic_letters_join_unless_the_text_parts_them():
    apart = {it.number for it in glyphs("ب")}
    assert {it.number for it in glyphs("ببب")} - apart
    assert {it.number for it in glyphs("ب\u200cب")} >= apart


def test_a_hindi_vowel_stands_before_its_consonant():
    (consonant,) = glyphs("क")
    assert glyphs("कि")[1].number == consonant.number


def test_a_line_runs_in_its_own_direction():
    def order(text):
        return [run.text.strip() for run in runs(text, FALLBACKS) if run.text.strip()]

    assert order("אב 12 גד!") == ["!", "גד", "12", "אב"]
    assert order("Check אב גד!") == ["Check", "גד", "אב", "!"]
    assert order(direction_mark("אב") + "Check אב") == ["אב", "Check"]
    assert order("يُرى") == ["يُرى"]


@pytest.mark.parametrize("text", ["תנין", "التنين", "มังกร", "अजगर"])
def test_pictures_and_the_window_draw_other_scripts(text):
    def labelled(words):
        image = Image.new("RGB", (120, 40))
        write_centred(image, words, (60, 20), 18, "white", "black")
        return image.tobytes()

    for draw in labelled, partial(in_the_window, size=12):
        assert len({draw(it) for it in (text, text[::-1], LACKING * len(text), " ")}) == 4


def test_the_caret_follows_the_direction_of_its_letters():
    lettering = Lettering(12, 1)
    hebrew = [lettering.caret("אבג דה", place) for place in range(7)]
    assert hebrew == sorted(hebrew, reverse=True) and hebrew[-1] == 0
    mixed = [lettering.caret("ab אבג cd", place) for place in range(10)]
    assert mixed[4] > mixed[5] > mixed[6] == mixed[3] and mixed[7] > mixed[4]


def test_letters_that_no_font_has_are_named_when_a_page_is_written(edited):
    noted(edited, "འབྲུག")
    done = thinwall_command("export", "--level", "edited.json", "--gm", "-o", "a.pdf")
    assert_one_line(done, 0, "lack འབྲུག")


def test_a_title_too_long_for_its_line_is_whole_in_the_key(edited):
    title = " ".join(f"word{number}" for number in range(80))
    assert title.replace(" ", "") in printed(edited(lambda file: file.update(title=title)))


def test_an_svg_needs_no_font(edited):
    (path,) = thinwall.export(edited(lambda file: file.update(title="竜 ≥ é")), "a.svg")
    svg = ElementTree.parse(path)
    assert not svg.findall(".//{*}text") and "font" not in path.read_text("utf-8")
    outlines = {f"#{it.get('id')}": it.get("d") for it in svg.iterfind(".//{*}defs/*")}
    title = svg.find(".//{*}g[@aria-label='竜 ≥ é']")
    assert len({outlines[use.get("{http://www.w3.org/1999/xlink}href")] for use in title}) == 3


@pytest.mark.parametrize("name", ["a.txt", "a.uvtt", "a.foundry.json"])
def test_text_files_hold_every_note_and_all_of_a_long_description(edited, name):
    long = "Wasser\u00adfall Auf\u200clage 👩\u200d🔬 " * 100

    def change(file):
        file["notes"] = "On the level."
        file["rooms"][0] |= {"description": long, "notes": ["On a room.", "Twice."]}
        file["passages"][0]["notes"] = "On a passage."
        file["things"][0]["Note"] = "On a thing."

    thinwall.export(edited(change), name)
    text = next(Path().glob("*.txt")).read_text("utf-8")
    assert long in text and "Room 1: Twice." in text
    assert all(f": On {it}." in text for it in ("the level", "a room", "a passage", "a thing"))


def test_ink_can_be_drawn_from_many_threads_at_once():
    level = thinwall.generate(1, size=(10, 10))

    def drawn(_):
        return thinwall.picture(level, view="ink", cell_size=8).tobytes()

    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(drawn, range(24))) == {drawn(0)}
