"""Text is broken into lines in one way, for every script."""

import pytest

from thinwall.common.wrapping import line_spans


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one two three\n\nabcdefghij", ["one two ", "three", "", "abcdefg", "hij"]),
        ("", [""]),
        ("ab 龙的巢穴里有宝藏。", ["ab 龙的巢穴", "里有宝藏。"]),
        ("竜のすみかです。竜", ["竜のすみかで", "す。竜"]),
        ("มังกรอยู่ที่นี่", ["มังกรอ", "ยู่ที่", "นี่"]),
    ],
)
def test_lines_break_where_the_script_allows_and_lose_no_letter(text, lines):
    assert [text[it.start : it.stop] for it in line_spans(text, 7, len)] == lines


def test_a_first_line_that_is_nearly_full_stays_empty():
    assert line_spans("three", 7, len, indent=4) == [range(0), range(5)]
