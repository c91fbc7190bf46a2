from pathlib import Path
from unicodedata import normalize

import pytest

import thinwall
from tests.support import STYLES, beside
from thinwall import ThinwallError, Vault, generate, verify
from thinwall.generation.recipes.vault import shipped_vaults

BOSS = """
    title = Ogre's Den
    description = It stinks.
    b = ogre

     ..~~
    +.b.~
     .O..
     ...+
"""


def drawn_again(level, room):
    """Yield a vault's cells as the level has them, as text, in each turn and mirror image."""
    marks = {thing.at: thing.traits.glyph for thing in level.things if thing.traits.solid}
    left, top, right, bottom = room.ground.box.grown(3)

    def mark(cell):
        kind = level.terrain_kind(cell)
        if level.seat(cell) != room.id and not (kind and kind.open):
            return " "
        return marks.get(cell) or (kind.glyph if kind else ".")

    rows = ["".join(mark((x, y)) for x in range(left, right)) for y in range(top, bottom)]
    for grid in (rows, list(map("".join, zip(*rows, strict=True)))):
        yield from (
            [row[::across] for row in grid[::down]] for across in (1, -1) for down in (1, -1)
        )


def holds(rows, wanted):
    places = ((x, y) for y in range(len(rows) - len(wanted) + 1) for x in range(len(rows[0])))
    marks = [
        (x, y, mark) for y, row in enumerate(wanted) for x, mark in enumerate(row) if mark != " "
    ]
    return any(
        all(rows[top + y][left + x : left + x + 1] == mark for x, y, mark in marks)
        for left, top in places
    )


def test_at_least_20_vaults_ship_and_each_theme_has_several():
    vaults = shipped_vaults().values()
    assert len(vaults) >= 20 and all(vault.description for vault in vaults)
    assert all(Vault.from_text(vault.text).rows == vault.rows for vault in vaults)
    assert all(sum(theme in vault.themes for vault in vaults) >= 6 for theme in STYLES)


@pytest.mark.parametrize("name", shipped_vaults())
def test_a_vault_that_is_asked_for_appears_once_and_whole(name):
    wanted = [row.replace("+", ".").replace("$", ".") for row in shipped_vaults()[name].rows]
    for style in STYLES:
        level = generate(name, style, (48, 40), vaults=[name.upper()])
        (room,) = (room for room in level.rooms if room.vault == name)
        assert any(holds(rows, wanted) for rows in drawn_again(level, room))
        assert thinwall.verify(level) == []


@pytest.mark.parametrize("at", ["anywhere", "start", "exit"])
@pytest.mark.parametrize("style", STYLES)
def test_a_users_vault_keeps_its_words_its_markers_and_its_ways_in(style, at):
    level = generate(2, style, vaults=[Vault.from_text(BOSS, name="Boss", at=at)])
    (room,) = (room for room in level.rooms if room.vault == "boss")
    (ogre,) = (thing for thing in level.things if thing.kind == "ogre")
    assert room.name == "Ogre's Den" and room.description.startswith("It stinks.")
    assert level.room_at(ogre.at) == room and thinwall.verify(level) == []
    assert at == "anywhere" or level.room_at(getattr(level, at)) == room
    ways_in = [cell for way in level.passages for cell in way.ends if level.room_at(cell) == room]
    assert {abs(x - ogre.at[0]) + abs(y - ogre.at[1]) for x, y in ways_in} <= {2, 4}


def test_a_recipe_reads_a_vault_from_beside_it_and_the_level_no_longer_needs_the_file():
    Path("mine").mkdir()
    Path("mine/Boss.txt").write_bytes(("\ufeff" + BOSS.replace("\n", " \r\n")).encode())
    Path("mine/a.toml").write_text('vaults = ["Boss.txt", " Well"]\nvault_share = 0')
    thinwall.save(level := generate(1, size=(40, 30), recipe="mine/a.toml"), "a.json")
    assert sorted(filter(None, (room.vault for room in level.rooms))) == ["boss", "well"]
    Path("mine/Boss.txt").unlink()
    assert thinwall.export(thinwall.load("a.json"), "a.gif")


def test_a_vault_is_the_same_when_made_from_its_own_text():
    vault = Vault.from_text("+=.=\n.?..", legend={"?": "Mimic"})
    assert Vault.from_text(vault.text) == vault and vault.legend == {"?": "Mimic"}


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "needs a drawing"),
        ("+" + "." * 64, "at most 64 by 64"),
        ("...", r"needs a \+"),
        ("...\n.+.\n...", "outer edge"),
        ("+~.", "cannot be walked to, in row 1, column 3"),
        ("+.z", "'z', which is not in its legend"),
        ("title = A\n+.\ntitle = B", "sets 'title' twice"),
        ("title = A\n..z..\n..+..", "'z', which is not in its legend"),
        ("titel = A\n+.", "Did you mean 'title'"),
        ("at = middle\n+.", "Allowed: anywhere, start, exit"),
        ("at = exit\n+", "plain floor for the stairs"),
    ],
)
def test_a_bad_vault_gets_a_message_naming_the_cause(text, message):
    with pytest.raises(ThinwallError, match=message):
        Vault.from_text(text)


@pytest.mark.parametrize(
    "arguments, message",
    [
        (
            {"vaults": ["throne-room"], "size": (12, 12)},
            "'throne-room' does not fit on a map of 12x12",
        ),
        ({"vaults": ["well"] * 3, "rooms": 2}, "rooms must be at least 3"),
        ({"vaults": ["shirne"]}, "Did you mean 'shrine'"),
        ({"vaults": ["gone.txt"]}, "Cannot read gone.txt"),
        ({"vaults": [Vault.from_text("+.", name, "exit") for name in "ab"]}, "Only one vault"),
    ],
)
def test_a_vault_that_cannot_appear_is_an_error_that_says_why(arguments, message):
    with pytest.raises(ThinwallError, match=message):
        generate(1, **arguments)


def test_a_vault_at_the_stairs_may_stand_against_the_edge_of_a_small_map():
    boss = Vault.from_text(" .......\n.........\n.........\n....>....\n ...+...", at="exit")
    recipe = {"vaults": [boss], "ways_back": False}
    levels = [generate(seed, size=(30, 25), recipe=recipe) for seed in range(60)]
    assert {level.room_at(level.exit).size for level in levels} == {41}
    assert not any(map(thinwall.verify, levels))
    # A gate is the last resort, where the rock before its one way in has been used up.
    assert sum(any(way.kind == "gate" for way in level.passages) for level in levels) < 6


def test_accents_are_the_same_however_they_are_stored():
    text = "title = Caf\u00e9\n\u00e9 = cup\n\n.\u00e9.\n.+."
    assert Vault.from_text(normalize("NFD", text)) == Vault.from_text(text)


def test_a_map_with_space_for_nothing_but_its_vaults_is_still_joined():
    slab = "..+..\n" + ".....\n" * 3 + "..+.."
    vaults = [Vault.from_text(slab, name=at, at=at) for at in ("start", "exit")]
    level = generate(5, size=(12, 18), vaults=vaults)
    assert [room.vault for room in level.rooms if room.ordinary] == ["start", "exit"]
    assert thinwall.verify(level) == []


ROOM = "\n\n.....\n..o..\n..+.."
CLEAN = 'title = (Old) Hall\ndescription = "Keep out," says A SIGN here.\no = ogre'


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(" = ", "=") + ROOM,
        CLEAN.replace(" = ", "= ") + ROOM[1:],
        CLEAN.replace(" = ", " =") + ROOM[1:],
        CLEAN.replace(" says", "\n    says") + ROOM,
        CLEAN.replace(" says", "\nsays") + ROOM[1:],
        CLEAN.replace(" A SIGN ", "\nA\nSIGN\n") + ROOM,
        CLEAN.replace("description = ", "Description =\n  ") + ROOM,
        CLEAN.replace("\n", "\n\n") + ROOM,
        ROOM + "\n\n" + CLEAN.replace(" = ", "="),
    ],
)
def test_settings_may_start_with_any_character_be_wrapped_or_lack_spaces(text):
    vault = Vault.from_text(text)
    assert (vault.title, vault.description) == ("(Old) Hall", '"Keep out," says A SIGN here.')
    assert (vault.legend, vault.rows) == ({"o": "ogre"}, (".....", "..o..", "..+.."))
    assert Vault.from_text(vault.text) == vault


@pytest.mark.parametrize("row", ["~=~", "B=B", "BB=BB", "__=__", "o=o", "~ = ~", "O=O."])
def test_a_row_with_a_bridge_is_no_setting(row):
    above = "." * 5
    for text in (f"o=ogre\n\n{row}\n{above}\n..+..", f"o = ogre\n{above}\n{row}\n{above}\n..+.."):
        assert row in Vault.from_text(text).rows


@pytest.mark.parametrize("line", ["c = rock", "c = Wall", "c = #", "c=#", "c=rock"])
def test_a_legend_can_name_rock(line):
    vault = Vault.from_text(f"{line}\n\nccccc\nc...c\ncc+cc")
    level = generate(1, vaults=[vault])
    (room,) = (room for room in level.rooms if room.vault == "vault")
    assert room.size == 4 and not [it for it in level.things if it.traits.name == "marker"]


def test_a_legend_can_name_floor_a_sign_or_a_kind_as_the_pages_call_it():
    vault = Vault.from_text("a = floor\nb = ~\nc = Tall Grass\nd = B\n\nabcd\n+...")
    assert vault.legend == {"a": ".", "b": "water", "c": "grass", "d": "brazier"}
    assert [kind for kind, _ in vault.cut(0).things] == ["brazier"]


def test_a_vault_is_named_after_its_file_whatever_that_begins_with():
    Path("(old) boss.txt").write_text("..\n.+")
    assert "(old) boss" in [room.vault for room in generate(1, vaults=["(old) boss.txt"]).rooms]


def test_a_vault_named_twice_appears_twice():
    for level in (
        generate(1, vaults=["well", "Well"]),
        generate(1, recipe={"vaults": ["well"]}, vaults=["well"]),
    ):
        assert [room.vault for room in level.rooms].count("well") == 2


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("places", ["start exit", "anywhere exit", "anywhere anywhere"])
def test_two_vaults_can_be_the_only_two_rooms(style, places):
    vaults = [Vault.from_text(BOSS, name=f"v{n}", at=at) for n, at in enumerate(places.split())]
    for seed in range(5):
        level = generate(seed, style, (40, 30), rooms=2, vaults=vaults)
        assert sorted(str(room.vault) for room in level.rooms if room.ordinary) == ["v0", "v1"]
        assert thinwall.verify(level) == []


def test_a_vault_that_is_drawn_with_a_key_gets_one_of_the_levels_keys_there():
    vault = Vault.from_text("""
        .....
        .&K&.
        .....
        ..+..
    """)
    held = 0
    for seed in range(10):
        level = generate(seed, recipe={"keys": [1, 1], "levers": 0}, vaults=[vault])
        assert verify(level) == []
        room = next(room for room in level.rooms if room.vault == "vault")
        for thing in level.things:
            if thing.kind == "key" and thing.at in room.cells:
                held += 1
                near = [it.kind for cell in beside(thing.at) for it in level.things_at(cell)]
                assert near == ["statue", "statue"]
    assert held >= 8


@pytest.mark.parametrize("sign", "@{[^")
def test_only_the_manuals_signs_have_a_meaning(sign):
    with pytest.raises(ThinwallError, match="= "):
        Vault.from_text(f"...\n.{sign}.\n.+.")
    vault = Vault.from_text(f"{sign} = idol\n\n...\n.{sign}.\n.+.")
    assert [it.kind for it in generate(1, vaults=[vault]).things].count("idol") == 1


def test_a_legend_line_may_begin_with_any_sign():
    vault = Vault.from_text("% = +\n\n...\n...\n.%.")
    assert vault.rows == ("...", "...", ".%.") and len(vault.cut(0).doorways) == 1
