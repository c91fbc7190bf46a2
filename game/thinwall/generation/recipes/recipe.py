"""Recipes: the settings that make a style. docs/recipes.md says what each one does."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from random import Random
from typing import Annotated, Any, Literal, get_args, get_type_hints

import msgspec
import tomli
import tomli_w
from msgspec import Meta

from thinwall.common.errors import ThinwallError, quoted, unknown
from thinwall.common.faults import Fault, FaultList, Faults
from thinwall.common.frozen import FrozenMap, frozen
from thinwall.common.values import plain_numbers
from thinwall.common.wording import as_text, normalised, one_line
from thinwall.generation.recipes.plan import Plan
from thinwall.generation.recipes.plan_table import (
    changed_plan,
    plan_from,
    tidy_plan,
    unknown_shapes,
)
from thinwall.generation.recipes.puzzles import puzzle_named
from thinwall.generation.recipes.theme_file import tiles_from
from thinwall.generation.recipes.vault import Vault, vault_from
from thinwall.level.rules.numbers import Party
from thinwall.story import tables
from thinwall.system import resources
from thinwall.system.files import AnyPath, read_text, user_path
from thinwall.system.toml_files import line_of, parsed_toml

MAX_RECIPE_BYTES = 256 * 1024

_HERE = Path()

ShortText = Annotated[str, Meta(max_length=200, description="text of at most 200 characters")]
Share = Annotated[float, Meta(ge=0, le=1, description="a number from 0 to 1")]
RoomCells = Annotated[int, Meta(ge=4, le=5000)]
SuiteRooms = Annotated[int, Meta(ge=1, le=20)]
KeyCount = Annotated[int, Meta(ge=0, le=7)]
ChamberCount = Annotated[int, Meta(ge=0, le=6)]
Width = Annotated[int, Meta(ge=1, le=3)]
Switch = Annotated[bool, Meta(description="true or false")]
CellOrEmpty = Annotated[
    tuple[int, ...], Meta(max_length=2, description="[x, y], two whole numbers, or []")
]
AnyVault = Vault | AnyPath
Weight = Annotated[float, Meta(ge=0, le=1000)]


class Recipe(msgspec.Struct, frozen=True, kw_only=True):
    """All the settings of a style. Each `description` says what is allowed, for error messages."""

    name: ShortText
    about: ShortText
    title: ShortText = ""
    theme: ShortText
    moods: Switch = False
    names: ShortText = ""
    tiles: Annotated[str, Meta(description="the name of a PNG file")] = ""
    """The picture as a data URL, not a file's name."""
    story: Annotated[str, Meta(description="the name of a TOML file of tables")] = ""
    """The text of the story tables, not a file's name."""
    foes: ShortText = ""
    party: ShortText = ""
    layout: Annotated[
        Literal["scatter", "pack", "chain"], Meta(description='"scatter", "pack" or "chain"')
    ]
    rooms: Annotated[int, Meta(ge=0, le=100_000, description="a whole number from 0 to 100000")]
    density: Share
    room_size: Annotated[
        tuple[RoomCells, RoomCells],
        Meta(description="[least, most], two whole numbers from 4 to 5000"),
    ]
    suite_size: Annotated[
        tuple[SuiteRooms, SuiteRooms],
        Meta(description="[least, most], two whole numbers from 1 to 20"),
    ]
    spacing: Annotated[int, Meta(ge=0, le=30, description="a whole number from 0 to 30")]
    squiggliness: Share
    smoothing: Annotated[int, Meta(ge=0, le=5, description="a whole number from 0 to 5")]
    join: Annotated[
        Literal["hallways", "rooms", "gates"], Meta(description='"hallways", "rooms" or "gates"')
    ]
    hallway_width: Annotated[
        tuple[Width, Width], Meta(description="[least, most], two whole numbers from 1 to 3")
    ]
    windiness: Share
    loops: Share
    doors: Share
    nests: Share
    hollows: Share
    pillars: Share
    start: CellOrEmpty
    exit: CellOrEmpty
    lakes: Share
    rivers: Share
    chasms: Share
    lava: Share
    sea: Switch
    grass: Share
    furniture: Share
    vault_share: Share
    vaults: Annotated[
        tuple[str, ...],
        Meta(max_length=50, description="a list of at most 50 vaults, each a name or a file"),
    ]
    """Each is the name of a shipped vault, or the text of one, but not a file's name."""
    keys: Annotated[
        tuple[KeyCount, KeyCount], Meta(description="[least, most], two whole numbers from 0 to 7")
    ]
    levers: Share
    ways_back: Switch
    treasuries: Share
    drops: Share
    bars: Share
    shortcuts: Share
    chambers: Annotated[
        tuple[ChamberCount, ChamberCount],
        Meta(description="[least, most], two whole numbers from 0 to 6"),
    ]
    puzzles: Annotated[
        tuple[str, ...], Meta(max_length=6, description="a list of at most 6 names of puzzles")
    ] = ()
    tools: Annotated[int, Meta(ge=0, le=20, description="a whole number from 0 to 20")]
    relic: Switch
    last_depth: Annotated[int, Meta(ge=0, description="a whole number from 0 up")] = 0
    below: ShortText = ""
    functions: Annotated[tuple[str, ...], Meta(description="a list of names")] = ()
    """The user's own stages and shapes that a level was made with."""
    shapes: Annotated[
        Mapping[str, Weight],
        Meta(description="a table of shapes with weights from 0 to 1000, at least one above 0"),
    ]
    plan: Annotated[Mapping[str, Any], Meta(description="a table of rooms")] = FrozenMap({})
    """The plan's table, as `tidy_plan` returns it."""
    last: Annotated[Mapping[str, Any], Meta(description="a table of settings")] = FrozenMap({})
    """The settings that differ on the last depth."""

    def settings(self) -> Mapping[str, Any]:
        """Return the recipe as plain data, which `recipe_from` takes."""
        settings = msgspec.structs.asdict(self)
        return FrozenMap(
            {key: value for key, value in settings.items() if value or key not in _OPTIONAL}
        )

    def text(self, tiles_file: str = "") -> str:
        """Return the recipe as TOML. It names `tiles_file`, if given, in place of the picture."""
        settings = {**self.settings(), **({"tiles": tiles_file} if tiles_file else {})}
        return tomli_w.dumps(_without_none(settings))

    def with_more(
        self, rooms: object = None, hallway_width: object = None, vaults: Iterable[AnyVault] = ()
    ) -> "Recipe":
        """Return a copy with `vaults` added, and `rooms` and `hallway_width` set unless None."""
        given = {"rooms": rooms, "hallway_width": hallway_width}
        changes = {key: value for key, value in given.items() if value is not None}
        if more := _vault_texts(vaults, _HERE):
            changes["vaults"] = [*self.vaults, *more]
        return self.but(changes) if changes else self

    def but(self, changes: Mapping[str, Any]) -> "Recipe":
        """Return a copy with these settings changed and checked."""
        return _checked(_tidy(changes), base=self)

    def on_last_depth(self) -> "Recipe":
        """Return the recipe with the settings of its `last` table applied."""
        if not self.last:
            return self
        plan = changed_plan(self.plan, self.last.get("plan", {}))
        return _checked({**self.last, "plan": plan, "last": {}}, base=self)

    def in_the_mood_of(self, seed: str) -> "Recipe":
        """Return the recipe with the mood that `seed` picks, if it has `moods`."""
        moods = resources.table("expedition")["moods"]
        return (
            self.but({"moods": False, **Random(f"mood:{seed}").choice(moods)})
            if self.moods
            else self
        )

    def planned(self) -> Plan | None:
        """Return the recipe's plan, read and checked, or None if it has none."""
        return plan_from(self.plan) if self.plan else None


_SETTINGS = get_type_hints(Recipe, include_extras=True)
# `Recipe.settings` leaves these out while they are empty.
_OPTIONAL = (
    "title", "tiles", "story", "foes", "party", "puzzles", "last_depth", "below", "functions",
    "plan", "last", "moods", "names",
)  # fmt: skip
_FOR_ALL_DEPTHS = (
    "base", "name", "about", "tiles", "story", "start", "exit", "relic",
    "last_depth", "below", "functions", "last", "foes", "party",
)  # fmt: skip
_RANGES = "room_size", "suite_size", "hallway_width", "keys", "chambers"
_AS_TYPED = "name", "about", "title"


def depth_styles() -> dict[str, Mapping[str, Any]]:
    """Return the settings of each depth of the expedition, by its name as a style."""
    depths = resources.table("expedition")["depths"]
    return {f"expedition-{number}": changes for number, changes in enumerate(depths, 1)}


def _without_none(value: Any) -> Any:
    """Return plain data without its Nones, which TOML cannot write."""
    if isinstance(value, Mapping):
        return {key: _without_none(it) for key, it in value.items() if it is not None}
    if isinstance(value, list | tuple):
        return [_without_none(it) for it in value if it is not None]
    return value


def style_name(name: str) -> str:
    """Return the exact name of a shipped style or plan, however it was typed. Raise if unknown."""
    clean = normalised(name) if isinstance(name, str) else None
    listed = *resources.styles(), *resources.plans()
    if clean is None or not (clean in listed or clean in depth_styles()):
        raise unknown("style", name, listed)
    return clean


def style_text(name: str) -> str:
    """Return the TOML of a shipped style or plan."""
    if (name := style_name(name)) in depth_styles():
        return style_recipe(name).text()
    folder = "plans" if name in resources.plans() else "styles"
    return (resources.ASSETS / folder / f"{name}.toml").read_text("utf-8")


def style_recipe(name: str) -> Recipe:
    return _load_shipped_recipe(style_name(name))


def read_recipe(path: AnyPath, own_shapes: Collection[str] = ()) -> Recipe:
    """Read a user's recipe file. Unless it gives a name, it is named after the file.

    An error has a line for each fault in it.
    """
    text = read_text(path, "recipe", MAX_RECIPE_BYTES)
    file = user_path(path)
    faults = FaultList()
    with faults.at():
        table = parsed_toml(text)
        faults += unknown_shapes(table, own_shapes)
        recipe = recipe_from(table, as_text(file.stem[:200]), file.parent)
    try:
        faults.raise_if_any()
    except Faults as error:
        raise Faults(*_with_line_numbers(error.args, one_line(str(path)), text)) from None
    return recipe


def _with_line_numbers(faults: Iterable[Fault], name: str, text: str) -> Iterator[Fault]:
    """Yield the faults in the order of their lines, each prefixed with the file's name and line."""
    numbered = [(line_of(fault.place, text) or 0, fault.message) for fault in faults]
    for line, message in sorted(numbered, key=lambda it: it[0]):
        yield Fault(f"{name}, line {line}: {message}" if line else f"{name}: {message}")


def recipe_from(
    changes: Mapping[str, Any], name: str = "custom", folder: Path | None = _HERE
) -> Recipe:
    """Return the recipe that differs by `changes` from the style named by its `base` key.

    Vaults' and tiles' files are looked for in `folder`. With None, no file is read.
    """
    faults = FaultList()
    settings = _with_vaults_read(_tidy(changes), folder, faults)
    if _names_a_picture(settings.get("theme")):
        settings["tiles"] = settings.pop("theme")
    for key, read in ("tiles", tiles_from), ("story", _story_text):
        if key in settings:
            with faults.at(key):
                settings[key] = read(settings.pop(key), folder)
    base = style_recipe(resources.DEFAULT_STYLE)
    with faults.at("base"):
        base = style_recipe(settings.pop("base", base.name))
    if "plan" in settings:  # the base's story is about other rooms
        settings.setdefault("story", "")
    with faults.at():
        recipe = _checked(
            {"name": name, "about": "", "below": "", "last_depth": 0} | settings, base
        )
    faults.raise_if_any()
    return recipe


def _with_vaults_read(
    settings: dict[str, Any], folder: Path | None, faults: FaultList
) -> dict[str, Any]:
    """Put each vault's text in place of its file's name. A setting at fault is left out."""
    if "vaults" in settings:
        with faults.at("vaults"):
            settings["vaults"] = _vault_texts(settings.pop("vaults"), folder)
    if "plan" in settings:
        with faults.at("plan"):
            table = settings.pop("plan")
            settings["plan"] = tidy_plan(table, lambda it: _vault_texts([it], folder)[0], faults)
    if isinstance(last := settings.get("last"), dict):
        for key in [key for key in last if key in _FOR_ALL_DEPTHS]:
            del last[key]
            message = f"{key} is for all depths: move it above the [last] line."
            faults.append(Fault(message, ("last", key)))
        with faults.at("last"):
            settings["last"] = _with_vaults_read(last, folder, own := FaultList())
            own.raise_if_any()
    return settings


def _story_text(story: object, folder: Path | None) -> str:
    """Return the checked text of story tables, given that text or the name of a file."""
    if isinstance(story, Mapping):
        text = tomli_w.dumps(_without_none(story))
    elif isinstance(story, str) and ("\n" in story or not story.strip()):
        text = story
    elif isinstance(story, str | PathLike) and folder is not None:
        text = (
            read_text(folder / user_path(story), "file of story tables", tables.MOST_BYTES) + "\n"
        )
    else:
        raise _bad_value_error("story", story)
    tables.tables_from(text)
    return text if text.strip() else ""


def _names_a_picture(theme: object) -> bool:
    return isinstance(theme, Path) or (
        isinstance(theme, str) and normalised(theme).endswith(".png")
    )


def _vault_texts(vaults: object, folder: Path | None) -> list[str]:
    """Return each vault's text or shipped name, so that a level can be rebuilt without files."""

    def text(vault: object) -> str:
        if isinstance(vault, Vault):
            return vault.text
        if isinstance(vault, str) and (folder is None or "\n" in vault or "." not in vault):
            vault_from(vault)
            return vault if "\n" in vault else normalised(vault)
        if folder is None or not isinstance(vault, str | PathLike):
            raise _bad_value_error("vaults", vaults)
        return Vault.from_file(folder / user_path(vault)).text

    if isinstance(vaults, str | PathLike | Vault):
        vaults = [vaults]
    if not isinstance(vaults, Iterable):
        raise _bad_value_error("vaults", vaults)
    return list(map(text, vaults))


@cache
def _load_shipped_recipe(name: str) -> Recipe:
    if name in resources.plans():
        return recipe_from(tomli.loads(style_text(name)), name, folder=None)
    if name in depth_styles():
        changes = depth_styles()[name]
        base = style_recipe(changes["base"])
        return recipe_from({"about": base.about, **changes}, base.name)
    return _checked(tomli.loads(style_text(name)) | {"name": name})


def _tidy(table: Mapping[str, Any]) -> dict[str, Any]:
    """Return settings with keys and values normalised, but for a user's own words and the plan."""
    tidy: dict[str, Any] = {}
    for typed, value in table.items():
        key = normalised(typed) if isinstance(typed, str) else quoted(typed)
        if key in tidy:
            raise ThinwallError(f"{key!r} is set twice.")
        if (
            isinstance(value, str)
            and key not in ("vaults", "tiles", "story")
            and not _names_a_picture(value)
        ):
            value = as_text(value) if key in _AS_TYPED else normalised(as_text(value))
        if isinstance(value, Mapping) and key not in ("plan", "story"):
            value = _tidy(value)
        tidy[key] = plain_numbers(value)
    return tidy


def _checked(settings: Mapping[str, Any], base: Recipe | None = None) -> Recipe:
    """Return the recipe with these settings. Any that they leave out come from `base`."""
    faults = FaultList()
    values = {}
    for key, value in settings.items():
        with faults.at(key):
            values[key] = _checked_setting(key, value)
    if (
        base
        and base.moods
        and any(values.keys() & it for it in resources.table("expedition")["moods"])
    ):
        values.setdefault("moods", False)  # or a mood would overrule the new setting
    recipe = msgspec.structs.replace(base, **values) if base else Recipe(**values)
    if recipe.layout == "chain" and recipe.join == "rooms":
        faults.append(
            Fault('join must be "hallways" or "gates" when layout is "chain".', ("join",))
        )
    with faults.at("plan"):
        recipe.planned()
    if recipe.foes:
        with faults.at("foes"):
            tables.holders_named(recipe.foes, recipe.story)
    if recipe.plan and recipe.rooms not in (0, len(recipe.plan)):
        message = f"The plan has {len(recipe.plan)} rooms, so leave out the count of rooms."
        faults.append(Fault(message, ("rooms",), may_follow=True))
    if recipe.plan and recipe.vaults:
        message = 'A plan has only its own rooms, so leave out vaults. Give a room vault = "...".'
        faults.append(Fault(message, ("vaults",)))
    if not faults:
        with faults.at("last", lead="On the last depth: "):
            recipe.on_last_depth()
    faults.raise_if_any()
    return recipe


def _checked_setting(key: str, value: object) -> Any:
    """Return a setting's value, converted and frozen, or raise `ThinwallError` if it is bad."""
    if key not in _SETTINGS:
        raise unknown("recipe key", key, ["base", *_SETTINGS])
    shapes = value if key == "shapes" and isinstance(value, Mapping) else ()
    if shapes and (misplaced := {"base", *_SETTINGS}.intersection(shapes)):
        raise ThinwallError(f"{min(misplaced)} is not a shape: move it above the [shapes] line.")
    whole = value
    if key in ("hallway_width", "chambers") and isinstance(value, int | str):
        whole = [value, value]
    elif key == "puzzles" and isinstance(value, int | str):
        whole = [value]
    try:
        setting = frozen(msgspec.convert(whole, _SETTINGS[key], strict=False))
    except msgspec.ValidationError:
        raise _bad_value_error(key, value) from None
    if (
        (key in _RANGES and setting[0] > setting[1])
        or (key in ("start", "exit") and len(setting) == 1)
        or (key == "shapes" and not any(setting.values()))
    ):
        raise _bad_value_error(key, value)
    if key == "theme" and setting not in resources.themes():
        raise unknown("theme", setting, resources.themes())
    if key == "names" and setting and setting not in resources.table("words/names")["lists"]:
        raise unknown("list of names", setting, resources.table("words/names")["lists"])
    if key == "party" and setting:
        return str(Party.named(setting))
    if key == "below" and setting:
        style_name(setting)
    for name in setting if key == "puzzles" else ():
        puzzle_named(name)
    return setting


def _bad_value_error(key: str, value: object) -> ThinwallError:
    allowed = get_args(_SETTINGS[key])[1].description
    return ThinwallError(f"{key} must be {allowed}, not {quoted(value)}.")
