"""Where the files that ship with the game are."""

from functools import cache
from pathlib import Path
from typing import Any

import tomli

from thinwall.common.wording import normalised

_PACKAGE = Path(__file__).resolve().parents[1]

# A wheel and the executable carry the assets inside the package; a checkout has them at its top.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parents[1] / "assets"

SHADERS = _PACKAGE / "arcade" / "shaders"

DEFAULT_STYLE = "caverns"


@cache
def styles() -> tuple[str, ...]:
    """Return the names of the styles that ship with the game."""
    return tuple(sorted(path.stem for path in (ASSETS / "styles").glob("*.toml")))


@cache
def plans() -> tuple[str, ...]:
    """Return the names of the plans that ship with the game. Each can be used as a style."""
    return tuple(sorted(path.stem for path in (ASSETS / "plans").glob("*.toml")))


@cache
def themes() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (ASSETS / "atlas").glob("*.png")))


@cache
def table(name: str) -> dict[str, Any]:
    """Return the contents of NAME.toml in the assets. Callers share it and must not change it."""
    return tomli.loads((ASSETS / f"{name}.toml").read_text("utf-8"))


def theme_for(*wanted: str) -> str:
    """Return the first of `wanted` that is a shipped theme, or else the default theme."""
    return next((name for name in map(normalised, wanted) if name in themes()), DEFAULT_STYLE)


def hook_folders() -> list[str]:
    """Return the folders of our PyInstaller hooks. pyproject.toml tells PyInstaller to ask."""
    return [str(_PACKAGE / "system" / "hooks")]
