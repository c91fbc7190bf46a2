import pytest

from thinwall import ThinwallError
from thinwall.editor.text_buffer import TextBuffer


def typed(buffer, text):
    for letter in text:
        buffer.insert(letter)
    return buffer


def test_typing_goes_in_at_the_caret_and_replaces_a_selection():
    buffer = TextBuffer("old stone hall", one_line=False)
    buffer.move_to(buffer.word_edge(forwards=False))
    buffer.move_to(buffer.word_edge(forwards=False), selecting=True)
    assert buffer.text[buffer.selection] == "stone "
    assert typed(buffer, "oak ").text == "old oak hall"
    buffer.erase(buffer.caret - 1)
    buffer.erase(buffer.caret + 1)
    assert buffer.text == "old oakall"


def test_a_word_undoes_as_one_and_can_be_made_again():
    buffer = typed(TextBuffer("", one_line=False), "two words")
    buffer.undo()
    assert buffer.text == "two "
    buffer.undo(again=True)
    assert (buffer.text, buffer.caret) == ("two words", 9)


@pytest.mark.parametrize(("one_line", "expected"), [(True, "a b"), (False, "a\nb")])
def test_pasted_line_ends_suit_the_field(one_line, expected):
    buffer = TextBuffer("", one_line)
    buffer.insert("a\r\nb")
    assert buffer.text == expected


def test_too_long_a_paste_is_refused_whole():
    buffer = TextBuffer("kept", one_line=False)
    with pytest.raises(ThinwallError, match="limit"):
        buffer.insert("x" * 20_000)
    assert buffer.text == "kept"
