"""The player's settings, which are remembered in settings.json."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw
from msgspec.structs import asdict, replace
from platformdirs import user_config_path

from thinwall.common.errors import ThinwallError, Unreadable
from thinwall.common.wording import normalised
from thinwall.formats.json_fields import converted, encode, fault_in, parse, split
from thinwall.level.model.extras import Extras
from thinwall.system.files import read_text, replace_durably, set_aside
from thinwall.ui.input.keys import Keymap
from thinwall.version import SETTINGS_VERSION

TEXT_SIZES = {"small": -1, "normal": 0, "large": 1, "largest": 2}
"""Steps from the lettering that suits the window."""

_MOST_BYTES = 64 * 1024
_Side = Annotated[int, Meta(ge=1)]


class Settings(msgspec.Struct, frozen=True):
    version: int = SETTINGS_VERSION
    volume: Annotated[int, Meta(ge=0, le=100)] = 100
    muted: bool = False
    brightness: Annotated[int, Meta(ge=50, le=200)] = 100
    text_size: Literal["small", "normal", "large", "largest"] = "normal"
    reduced_motion: bool = False
    calm: bool = False
    full_screen: bool = False
    paper: Literal["a4", "letter"] = "a4"
    units: Literal["feet", "metres"] = "feet"
    screen_inches: Annotated[int, Meta(ge=10, le=100)] = 43
    """The diagonal of the screen that the table's players look at."""
    keys: dict[str, str] = {}
    zoom: Annotated[int, Meta(ge=-16, le=16)] = 0
    """Steps in or out from the zoom that suits the window."""
    window: tuple[_Side, _Side] | None = None
    """The window's size, once the player has changed it."""

    def but(self, **changes: object) -> "Settings":
        """Return a copy of the settings with these changes."""
        return replace(self, **changes)


class SettingsFile:
    """The settings file. Saving writes only our own changes over what it holds by then.

    So two windows keep each other's changes, and what a later release wrote stays as it was.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_config_path("thinwall", appauthor=False) / "settings.json"
        self._known = Settings()
        """The settings last read or written."""

    def read(self) -> Settings:
        """Return the saved settings. If the file is damaged, set it aside and raise."""
        try:
            self._known = self._parse_file()[0]
        except Unreadable:
            raise
        except ThinwallError as error:
            kept = set_aside(self.path, self.path.with_name("damaged"))
            raise ThinwallError(
                f"The settings are damaged, and are kept in {kept}. {error}"
            ) from None
        self._known = self._known.but(keys=_usable_keys(self._known.keys))
        return self._known

    def window_size(self) -> tuple[int, int] | None:
        """Return the saved window size, or None on an error, which no window can yet show."""
        with suppress(ThinwallError):
            return self._parse_file()[0].window
        return None

    def write(self, settings: Settings) -> None:
        """Save the changed settings over the file's own. Set a damaged file aside first."""
        try:
            stored, extras = self._parse_file()
        except Unreadable as error:
            raise ThinwallError(f"Settings cannot be saved. {error}") from None
        except ThinwallError:
            set_aside(self.path, self.path.with_name("damaged"))
            stored = self._known
            extras = ()
        before = asdict(self._known)
        changes = {name: it for name, it in asdict(settings).items() if it != before[name]}
        if "keys" in changes:
            changes["keys"] = _merged_keys(stored.keys, self._known.keys, settings.keys)
        fields = asdict(stored) | {name: Raw(raw) for name, raw in extras} | changes
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            replace_durably(self.path.resolve(), msgspec.json.format(encode(fields)) + b"\n")
        except OSError as error:
            raise ThinwallError(
                f"Settings cannot be saved in {self.path}: {error.strerror}."
            ) from None
        self._known = settings

    def _parse_file(self) -> tuple[Settings, Extras]:
        """Return the file's settings, and as extras the values that this release cannot use."""
        if not self.path.is_file():
            return Settings(), ()
        text = read_text(self.path, "settings file", _MOST_BYTES)
        try:
            value = parse(text)
        except ThinwallError as error:
            raise ThinwallError(f"It {error}") from None
        try:
            entry = split(msgspec.convert(value, dict), Settings)
            newer = converted(entry.ours, _Version).version > SETTINGS_VERSION
            if newer:
                unusable = [name for name, it in entry.ours.items() if fault_in(it, Settings, name)]
                entry = entry.leaving_to_user(unusable)
            settings = converted(entry.ours, Settings)
        except msgspec.ValidationError as error:
            raise ThinwallError(f"{error}.") from None
        keys = {normalised(name): normalised(key) for name, key in settings.keys.items()}
        if not newer:
            Keymap.of(keys)  # which refuses what it does not know
        return settings.but(keys=keys), entry.extras


class _Version(msgspec.Struct):
    version: int = SETTINGS_VERSION


def _usable_keys(keys: dict[str, str]) -> dict[str, str]:
    """Return the key bindings without those whose action or key this release does not know."""
    usable = {}
    for name, key in keys.items():
        with suppress(ThinwallError):
            Keymap.of({name: key})
            usable[name] = key
    return usable


def _merged_keys(
    stored: dict[str, str], before: dict[str, str], after: dict[str, str]
) -> dict[str, str]:
    """Return the `stored` key bindings, with the changes from `before` to `after` applied."""
    changed = {name for name in before | after if before.get(name) != after.get(name)}
    kept = {name: key for name, key in stored.items() if name not in changed}
    return kept | {name: key for name, key in after.items() if name in changed}
