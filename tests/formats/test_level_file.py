import json
import re
import tracemalloc
from dataclasses import replace
from pathlib import Path

import pytest

import thinwall
from tests.support import FIXTURES, STYLES
from thinwall import ThinwallError
from thinwall.art.scene import Scene
from thinwall.formats.level_file import MAX_LEVEL_BYTES
from thinwall.level.proof.verify import verify

TEXT = (FIXTURES / "level-v1.json").read_text()
ROOMS = re.findall('{"id".*}', TEXT)


def loaded(text):
    Path("level.json").write_bytes(text.encode())
    return thinwall.load("level.json")


def changed(**changes):
    return json.dumps(json.loads(TEXT) | changes)


@pytest.mark.parametrize("style", STYLES)
def test_a_saved_level_loads_as_the_same_level(style):
    level = thinwall.generate('a "seed"\n洞窟', style)
    thinwall.save(level, "cave.json")
    assert thinwall.load("cave.json") == level


def test_the_version_1_level_file_still_opens_whole():
    thinwall.save(loaded(TEXT), "again.json")
    again = json.loads(Path("again.json").read_text())
    assert again == json.loads(TEXT) | {"theme": "halls"}


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n") + "\r\n\r\n",
        json.dumps(json.loads(TEXT), sort_keys=True, indent="\t"),
        TEXT.replace('"door"', '" Door"').replace('"width": 10', '"Width": 10.0'),
        changed(notes="a field from a later release", version=1.0),
    ],
    ids=["BOM and CRLF", "reordered", "letter case", "more fields"],
)
def test_a_file_as_an_editor_saves_it_loads_the_same(text):
    assert loaded(text) == loaded(TEXT)


BAD = {
    "cut short": TEXT[:300],
    "is empty. Thinwall opens its own": "",
    "not a level that can be opened. Thinwall opens": '<?xml version="1.0"?><map/>',
    "can be opened. .* One Page Dungeon": "{ donjon's own } 0\t0\tF",
    "Expecting ',' delimiter at line 2, column 30": TEXT.replace(",", "", 1),
    "the field 'notes' a second time on line 2": TEXT.replace(
        "{", '{"notes": "{\\"notes\\": 1}",\n"notes": "b",', 1
    ),
    "the field 'role' a second time on line": TEXT.replace('"lair"', '"lair", "role": "room"'),
    "version 2 level file, newer": changed(version=2, cells="in a new form"),
    "is not a level": '{"format": 0.3, "resolution": {}}',
    'no "format"': '[1, "thinwall-level"]',
    "width: Expected `int` <= 1024": changed(width=5000),
    "missing required field `exit`": TEXT.replace('"exit"', '"way_out"'),
    r"passages\[0\].kind: 'trapdoor' is none of arch, gap, door": TEXT.replace("arch", "trapdoor"),
    "8 rows of cells, but a height of 9": changed(height=9),
    "10 cells in row 0 of cells, but a width of 11": changed(width=11),
    r"Rule 6: the start \(99, -3\) is in rock or off the map": changed(start=[99, -3]),
    "Rule 2: .* leads into rock or off the map": TEXT.replace('"b": [3, 5]', '"b": [-9, 5000]'),
    r"'\?' at \(9, 0\), which is not in its legend": changed(terrain=["." * 9 + "?"] * 8),
    "Unknown terrain 'tar'": changed(terrain=["." * 9 + "?"] * 8, legend={"?": "tar"}),
    "1 rows of terrain, but a height of 8": changed(terrain=["." * 10]),
    r"passages\[0\].one_way: Expected `bool`, got `str`": changed(generator=2).replace(
        '"arch"', '"arch", "one_way": "down"'
    ),
    r"breaks the rules. Rule 6.*`thinwall check` lists all \d+\.": changed(passages=[]),
    r"cells belong to room 9, which is not in the list of rooms\.$": TEXT.replace(
        ROOMS[-1], ""
    ).replace("null},\n    \n", "null}"),
    "room 9 is listed 2 times": TEXT.replace(ROOMS[-1], f"{ROOMS[-1]},{ROOMS[-1]}"),
    "depth of lists": '{"format": "thinwall-level", "x": ' + "[" * 90_000,
    "little but brackets": '{"format": "thinwall-level", "x": ' + "[" * 3_000_000,
    "a number, a letter": TEXT.replace("{", '{"x": NaN,', 1),
    "a letter or": TEXT.replace("{", '{"x": "\\ud83d",', 1),
    r"rooms\[5\]: Object missing required field `role`": TEXT.replace('"role": "lair",', ""),
    r"rooms\[1\].role: Expected `str`, got `int`": TEXT.replace('"role": "hallway"', '"role": 5'),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_file_gets_a_message_naming_the_cause(message):
    with pytest.raises(ThinwallError, match=message):
        loaded(BAD[message])


def test_a_file_over_the_limit_is_refused():
    with Path("huge.json").open("wb") as file:
        file.truncate(MAX_LEVEL_BYTES + 1)
    with pytest.raises(ThinwallError, match="limit of 128 MB"):
        thinwall.load("huge.json")


def test_a_file_saved_as_utf_16_loads_the_same():
    Path("wide.json").write_text(TEXT, "utf-16")
    assert thinwall.load("wide.json") == loaded(TEXT)


JUNK = "[" + "{}," * 1_000_000 + "{}]"


@pytest.mark.parametrize(
    "text",
    [
        JUNK,
        "{" + "".join(f'"{n}":0,' for n in range(300_000)) + '"":0}',
        *(changed(**{key: "JUNK"}).replace('"JUNK"', JUNK) for key in ("rooms", "cells", "seed")),
        changed(cells="JUNK").replace('"JUNK"', JUNK.replace("{}", "[]")),
    ],
    ids=["a list", "an object", "rooms", "cells", "seed", "rows"],
)
def test_refusing_a_large_file_takes_memory_only_for_a_few_copies_of_it(text):
    Path("junk.json").write_text(text)
    tracemalloc.start()
    with pytest.raises(ThinwallError):
        thinwall.load("junk.json")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * len(text)


def test_fields_that_a_user_added_survive_loading_and_saving_exactly():
    document = json.loads(TEXT) | {"theme": "my own", "Campaign": {"Day": [1, None]}, "Style": 5}
    document["rooms"][2]["notes"] = "A troll\nsleeps here"
    document["passages"][1]["DC"] = "NUMBER"
    text = json.dumps(document, indent=4).replace('"NUMBER"', "15.10")
    thinwall.save(loaded(text), "again.json")
    again = Path("again.json").read_text()
    assert json.loads(again) == json.loads(text) and '"DC":15.10' in again
    assert thinwall.export(thinwall.load("again.json"), "in-another-theme.png")


@pytest.mark.parametrize(
    "changes, message",
    [
        ({"passages": ()}, "Rule 6"),
        ({"start": (9, 7)}, "Rule 6"),
        ({"seed": None}, "wrong value.*seed"),
        ({"seed": "\udcff"}, "a value that a file cannot"),
        ({"style": object()}, "a value that a file cannot"),
        ({"rooms": (thinwall.Room(1, "cave", "attic"),)}, "'attic' is none of room, hallway"),
    ],
)
@pytest.mark.parametrize("write", [thinwall.save, thinwall.export])
def test_a_level_that_would_not_load_is_not_saved(write, changes, message):
    level = replace(loaded(TEXT), **changes)
    with pytest.raises(ThinwallError, match=f"Cannot write level.json: .*{message}"):
        write(level, "level.json", force=True)
    assert Path("level.json").read_text() == TEXT


def test_a_file_without_things_has_a_treasure_in_each_secret_room_and_one_with_them_has_those():
    assert loaded(TEXT).things == (thinwall.Thing("treasure", (1, 1)),)
    assert loaded(changed(things=[])).things == ()
    things = [{"kind": "troll", "at": [7, 3], "hit points": 9}]
    thinwall.save(level := loaded(changed(things=things)), "again.json")
    assert level.things_at((7, 3)) == (thinwall.Thing("troll", (7, 3)),)
    assert json.loads(Path("again.json").read_text())["things"] == things


def test_an_edited_file_opens_if_it_can_be_played():
    document = json.loads(TEXT)
    document["passages"] += [
        {"a": [6, 1], "b": [6, 2], "kind": "arch"},  # a second way between two rooms
        {"a": [0, 1], "b": [1, 1], "kind": "arch"},  # a plain way into the secret room
    ]
    level = loaded(json.dumps(document))
    assert [problem.rule for problem in verify(level)] == [3, 3, 5]
    assert Scene(level, "mapped").owner((1, 1)) == 4


def test_a_1_0_file_that_used_todays_names_for_its_own_fields_opens_whole():
    own = {
        "title": 7,
        "things": ["rope"],
        "terrain": "swamp",
        "legend": "Old tales",
        "recipe": "a.toml",
    }
    document = json.loads(TEXT) | own | {"theme": "halls"}
    document["rooms"][0] |= {"name": "Porch", "vault": True}
    document["passages"][1] |= {"lock": "DC 15", "one_way": "at night"}
    thinwall.save(level := loaded(json.dumps(document)), "again.json")
    assert json.loads(Path("again.json").read_text()) == document
    assert level.rooms[0].name == "Porch" and level.passages == loaded(TEXT).passages
    assert level.treasures == {4: (1, 1)}


def test_a_lock_and_its_key_match_in_any_letter_case():
    text = changed(things=[{"kind": " Key", "at": [0, 2], "opens": "GOLD "}])
    level = loaded(text.replace('"arch"', '"arch", "Lock": "Gold"'))
    assert level.passages[0].lock == level.things[0].opens == "gold"


def test_a_name_twice_within_a_users_own_field_is_kept():
    text = TEXT.replace("{", '{"own": {"deep": {"a": 1, "a": 2.50}},', 1)
    assert '{"a": 1, "a": 2.50}' in thinwall.dumps(
        loaded(text.replace('"width": 10', '"width": 10.00'))
    )
