"""The room key, read as Markdown."""

from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

import thinwall
from tests.support import STYLES, drawn
from thinwall.art.labels import gm_labels
from thinwall.art.scene import Scene
from thinwall.level.words.listing import numbered_rooms

KEY = """\
# The Small Deeps

8x8 squares.
Squares are (column, row), and five feet wide.

## 1. Room

*15 by 15 ft*

- **Here:** shallows, deep water at its edge.
- **East:** arch, to 2 (Ford).
- **South-east:** a drop, one way down, to 5.
- **South-west:** arch, to 5.
- **Open to:** 2, across 10 ft of deep water.
- **Up:** stairs at (0, 0), the way in.

## 2. Ford

*15 by 15 ft*

> Water bars the way.

- **Here:** spawn, shallows, deep water at its edge, lava at its edge, tall grass.
- **North-east:** door, locked (gold key), to 3.
- **West:** arch, to 1.
- **Open to:** 1, across 10 ft of deep water.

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
- **Iron lever:** in 3, at (7, 0). It opens the portcullis between 3 and 4.
"""


def key_of(level, **options):
    return thinwall.export(level, "key.md", force=True, **options)[0].read_text("utf-8")


def test_the_key_says_what_is_in_each_room_and_where_each_way_leads(edited):
    assert key_of(edited()) == KEY


@pytest.mark.parametrize("style", STYLES)
def test_every_passage_is_an_exit_of_both_its_rooms(style):
    level = thinwall.generate(8, style)
    _, *entries, last = key_of(level, bare=True).split("\n## ")
    listed = numbered_rooms(level)
    assert all(room.hallway for room in level.rooms if room not in listed)
    for room, entry in zip(listed, entries, strict=True):
        assert entry.startswith(f"{room.id}. {room.name}") and " ft" in entry
        through = [room]
        for here in through:
            for way in level.passages:
                sides = list(map(level.room_at, way.ends))
                for other in set(sides) - {*through} if here in sides else ():
                    if other in listed:
                        assert f" {other.id} ({other.name})" in entry
                    else:
                        through.append(other)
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


def test_a_hallway_has_an_entry_only_if_something_is_in_it():
    level = thinwall.generate(2, "halls")
    hall = next(room for room in level.rooms if room not in numbered_rooms(level))
    assert f"## {hall.id}." not in key_of(level) and " ft of hallway to " in key_of(level)
    for change in (
        lambda draft: draft.place("rat", hall.centre),
        lambda draft: draft.describe(hall, description="It stinks."),
    ):
        change(draft := thinwall.edit(level))
        assert f"## {hall.id}." in key_of(draft.level)


def test_the_key_says_where_a_room_is_open_to_another_and_in_metres_if_asked():
    draft = thinwall.edit(
        drawn(
            "+-+-+-+-+-+-+\n|a a a a a'b|\n+ + + + + + +\n|a c c c b b|\n+-+-+-+-+-+-+",
            start=(0, 0),
            exit=(5, 0),
        )
    )
    draft.lay("chasm", [(1, 1), (2, 1), (3, 1)])
    assert "**Open to:** 2, across 15 ft of chasm." in key_of(draft.level)
    text = key_of(draft.level, units=" Meters")
    assert "across 4.5 m of chasm" in text and "*7.5 by 3 m*" in text
    assert "1.5 metres wide" in text and " ft" not in text and "feet" not in text


def test_a_key_has_small_props_only_beside_a_map_that_shows_them():
    def journal_of(level, **options):
        paths = thinwall.export(level, "a.foundry.json", cell_size=20, force=True, **options)
        return paths[-1].read_text("utf-8")

    levels = [thinwall.generate(seed, "halls") for seed in range(3)]
    painted = "".join(map(journal_of, levels))
    assert "a carpet" in painted and "candles" in painted
    in_ink = "".join(map(key_of, levels)) + journal_of(levels[0], view="ink")
    assert "a carpet" not in in_ink and " candles" not in in_ink


def test_each_door_and_gate_is_known_at_first_reading():
    for style in "halls", "islands":
        text = "".join(key_of(thinwall.generate(seed, style)) for seed in range(3))
        assert "and a hallway" not in text and "marked" not in text.split("## Keys")[1][:200]
    assert "magic gate G1, which sends whoever steps in to its twin in" in text


def test_a_map_drawn_by_hand_has_its_files_name_and_no_seed():
    level = replace(thinwall.generate(1, size=(24, 16)), title="", generator=0)
    thinwall.save(level, "Ann's Cellar.json")
    text = key_of(thinwall.load("Ann's Cellar.json"))
    assert text.startswith("# Ann's Cellar") and "seed" not in text.split("##")[0]


def test_a_label_is_whole_on_every_map():
    draft = thinwall.edit(level := thinwall.generate(1, size=(24, 16)))
    draft.place("the miller's youngest daughter", draft.free_cells(level.room(1))[0])
    svg = thinwall.export(draft.level, "a.svg", gm=True)[0].read_text("utf-8")
    painted = [label.text for label in gm_labels(Scene(draft.level))]
    assert "daughter" in svg and "…" not in svg and "youngest" in " ".join(painted)
    assert any(text.endswith("daughter") for text in painted)


def test_a_note_on_a_thing_says_which_thing():
    draft = thinwall.edit(level := thinwall.generate(1, size=(24, 16)))
    draft.place("forger", draft.free_cells(level.rooms[0])[0], notes="Wants out.")
    text = thinwall.export(draft.level, "a.md")[0].read_text("utf-8")
    assert "**Note on the forger:** Wants out." in text
