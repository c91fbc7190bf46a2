"""The player's settings, which are remembered in settings.json."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw
from msgspec.structs import asdict, replace
from platformdirs import user_config_path

from thinwall.cavern.room import Extras
from thinwall.common.errors import ThinwallError
from thinwall.common.wording import plain
from thinwall.formats.json_fields import decode, decoded, encode, split, with_extras
from thinwall.system.files import read_text, replace_durably, set_aside
from thinwall.ui.keys import Keymap
from thinwall.version import SETTINGS_VERSION

TEXT_SIZES = {"small": 0.65, "normal": 1, "large": 1.2, "largest": 1.5}

_MOST_BYTES = 64 * 1024


class Settings(msgspec.Struct, frozen=True):
    version: int = SETTINGS_VERSION
    volume: Annotated[int, Meta(ge=0, le=100)] = 100
    muted: bool = False
    brightness: Annotated[int, Meta(ge=50, le=200)] = 100
    text_size: Literal["small", "normal", "large", "largest"] = "normal"
    reduced_motion: bool = False
    full_screen: bool = False
    paper: Literal["a4", "letter"] = "a4"
    keys: dict[str, str] = {}

    def but(self, **changes: object) -> "Settings":
        return replace(self, **changes)


class SettingsFile:
    """Fields that it does not know, as from a later release, are written back as they were."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_config_path("thinwall", appauthor=False) / "settings.json"
        self._extras: Extras = ()

    def read(self) -> Settings:
        """A file that cannot be used is set aside, and that is the error."""
        if not self.path.is_file():
            return Settings()
        try:
            text = read_text(self.path, "settings file", _MOST_BYTES)
            fields, self._extras = split(decode(text, dict[str, Raw]), Settings)
            settings = decoded(fields, Settings)
            keys = Keymap.of({plain(name): plain(key) for name, key in settings.keys.items()})
        except (ThinwallError, msgspec.DecodeError, RecursionError) as error:
            kept = set_aside(self.path, self.path.with_name("damaged"))
            raise ThinwallError(
                f"The settings are damaged, and are kept in {kept}. {str(error).rstrip('.')}."
            ) from None
        return settings.but(keys=dict(keys.changes))

    def write(self, settings: Settings) -> None:
        text = msgspec.json.format(encode(with_extras(asdict(settings), self._extras)))
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            replace_durably(self.path.resolve(), text + b"\n")
        except OSError as error:
            raise ThinwallError(
                f"Settings cannot be saved in {self.path}: {error.strerror}."
            ) from None
