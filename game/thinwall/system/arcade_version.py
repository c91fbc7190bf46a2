"""The releases of arcade and pyglet that Thinwall works with."""

from contextlib import suppress

_SERIES = {"arcade": "3.3", "pyglet": "2.1"}
INSTALL_ARCADE = f'pip install "arcade=={_SERIES["arcade"]}.*"'


def other_arcade() -> str | None:
    """Return the name and version of an unsupported arcade or pyglet, if one is installed."""
    from importlib import metadata  # late, as it is slow and is needed only after an error

    for name, series in _SERIES.items():
        with suppress(metadata.PackageNotFoundError):
            if not (version := metadata.version(name)).startswith(f"{series}."):
                return f"{name} {version}"
    return None
