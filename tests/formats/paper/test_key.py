"""The room key, read as Markdown."""

import pytest
from markdown_it import MarkdownIt

import thinwall
from tests.support import STYLES

KEY = """\
# The Small Deeps

Made from seed "drawn", style "caverns", 8x8.
Squares are (column, row), and five feet wide.

## 1. Room

*15 by 15 ft*

- **Here:** shallows, deep water at its edge.
- **East:** arch, to 2 (Ford).
- **South-east:** a drop, one way down, to 5.
- **South-west:** arch, to 5.
- **Up:** stairs at (0, 0), the way in.

## 2. Ford

*15 by 15 ft*

> Water bars the way.

- **Here:** spawn, shallows, deep water at its edge, lava at its edge, tall grass.
- **North-east:** door, locked (gold key), to 3.
- **West:** arch, to 1.

## 3. Room

*10 by 10 ft*

- **Here:** the iron lever.
- **South:** portcullis, shut (iron lever), to 4.
- **West:** door, locked (gold key), to 2 (Ford).

## 4. Room

*10 by 10 ft*

- **Here:** treasure, lava at its edge.
- **North:** portcullis, shut (iron lever), to 3.
- **Down:** stairs at (6, 3), the way on.

## 5. Room

*15 by 10 ft*

- **Here:** the gold key, statue.
- **North-east:** a ledge too high to climb, from 1.
- **East:** secret door, to 6.
- **North-west:** arch, to 1.

## 6. Secret

*secret, 5 by 10 ft*

- **Here:** treasure.
- **West:** secret door, to 5.

## Keys and levers

- **Gold key:** in 5, at (0, 4). It opens the door between 2 and 3.
- **Iron lever, marked A:** in 3, at (7, 0). It opens the portcullis between 3 and 4.
"""


def key_of(level, **options):
    return thinwall.export(level, "key.md", force=True, **options)[0].read_text("utf-8")


def test_the_key_says_what_is_in_each_room_and_where_each_way_leads(edited):
    assert key_of(edited()) == KEY


@pytest.mark.parametrize("style", STYLES)
def test_every_passage_is_an_exit_of_both_its_rooms(style):
    level = thinwall.generate(8, style)
    _, *entries, last = key_of(level).split("\n## ")
    for room, entry in zip(level.rooms, entries, strict=True):
        assert entry.startswith(f"{room.id}. {room.name}") and " ft" in entry
        for way in level.passages:
            for here, there in (way.ends, way.ends[::-1]):
                if (other := level.room_at(there)) and level.room_at(here) is room:
                    assert f" {other.id} ({other.name})" in entry
    for thing in level.things:
        if thing.opens:
            room = level.room_at(thing.at)
            assert f"in {room.id} ({room.name}), at {thing.at}. It opens" in last


@pytest.mark.parametrize(
    "words",
    [
        *(
            "*a* _b_ `c` ~~d~~",
            "<script>x</script>",
            "[a](b) ![c](d)",
            "# a #",
            "1. a",
            "- a",
            "---",
        ),
        *(
            "a | b",
            "&amp; \\* $x$",
            "> a",
            "www.example.org http://example.org",
            "```",
            "+ a",
            "2) a",
            "👩\u200d🔬",
        ),
    ],
)
def test_a_users_words_stay_text_wherever_they_go(edited, words):
    def change(file):
        file |= {"title": words, "notes": words}
        file["rooms"][0] |= {
            "name": words,
            "description": words,
            "Notes": [words, f"{words}\n\n{words}"],
        }
        file["passages"][0]["note"] = file["things"][1]["note"] = words

    def parsed(level):
        tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(key_of(level))
        parts = [part for token in tokens for part in token.children or [token]]
        return [it.type for it in parts], "".join(it.content for it in parts)

    shape, text = parsed(edited(change))
    typed, words = words, "PLAIN"
    plain_shape, plain_text = parsed(edited(change))
    assert shape == plain_shape and plain_text.count("PLAIN") >= 11
    assert text == plain_text.replace("PLAIN", typed)


def test_depths_are_one_key():
    text = key_of(thinwall.generate("deep", size=(30, 25)), depths=2)
    upper, lower = text.split("# Depth 2: ")
    stairs = thinwall.generate("deep", size=(30, 25)).exit
    assert f"**Down:** stairs at {stairs}" in upper and f"**Up:** stairs at {stairs}" in lower
