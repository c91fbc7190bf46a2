"""Where the files that ship with the game are."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parents[1]

# A wheel and the executable carry the assets inside the package; a checkout has them at its top.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parents[1] / "assets"

SHADERS = _PACKAGE / "arcade" / "shaders"

DEFAULT_STYLE = "caverns"


@cache
def styles() -> tuple[str, ...]:
    """The names of the styles that ship with the game."""
    return tuple(sorted(path.stem for path in (ASSETS / "styles").glob("*.toml")))


@cache
def plans() -> tuple[str, ...]:
    """The names of the plans that ship with the game. Each is asked for as a style is."""
    return tuple(sorted(path.stem for path in (ASSETS / "plans").glob("*.toml")))


@cache
def themes() -> tuple[str, ...]:
    """The names of the tile atlases."""
    return tuple(sorted(path.stem for path in (ASSETS / "atlas").glob("*.png")))


@cache
def table(name: str) -> dict[str, Any]:
    """The contents of NAME.toml in the assets. Callers share it, and must not change it."""
    return tomllib.loads((ASSETS / f"{name}.toml").read_text("utf-8"))


def theme_for(*wanted: str) -> str:
    """The first theme that this copy of the game has. A level opens even if it has none of them."""
    return next((name for name in wanted if name in themes()), DEFAULT_STYLE)


def hook_folders() -> list[str]:
    """Return where our hook for PyInstaller is. pyproject.toml tells PyInstaller to ask."""
    return [str(_PACKAGE / "system" / "hooks")]
