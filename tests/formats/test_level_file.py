import json
from pathlib import Path

import pytest

import thinwall
from tests.support import FIXTURES, STYLES
from thinwall import ThinwallError
from thinwall.formats.level_file import MAX_LEVEL_BYTES

TEXT = (FIXTURES / "level-v1.json").read_text()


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
    "not JSON": "",
    "version 2 level file, newer": changed(version=2, cells="in a new form"),
    "not a Thinwall level": '{"format": 0.3, "resolution": {}}',
    'no "format"': "[1, 2]",
    r"<= 1024 - at `\$.width`": changed(width=5000),
    "missing required field `exit`": TEXT.replace('"exit"', '"way_out"'),
    r"'trapdoor' - at `\$.passages\[0\].kind`": TEXT.replace("arch", "trapdoor"),
    "8 rows of cells, but a height of 9": changed(height=9),
    "10 cells in row 0, but a width of 11": changed(width=11),
    r"Rule 6: the start \(99, -3\) is in rock or off the map": changed(start=[99, -3]),
    "Rule 2: .* leads into rock or off the map": TEXT.replace('"b": [3, 5]', '"b": [-9, 5000]'),
    "Rule 5: nest 4 is not enclosed by its host, room 77": TEXT.replace('"host": 1', '"host": 77'),
    "breaks the rules. Rule 3": changed(passages=[]),
    "recursion": "[" * 100_000,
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
