"""A game's own art for a cavern."""

from os import PathLike, fspath

import arcade
from PIL import Image

from thinwall.art.theme.atlas import Atlas
from thinwall.art.theme.textured import TexturedAtlas
from thinwall.common.errors import ThinwallError, quoted

AnyTexture = arcade.Texture | str | PathLike[str]


class Tiles:
    """Three textures of any size, or their files. Thin walls are put together from these."""

    def __init__(self, floor: AnyTexture, wall: AnyTexture, door: AnyTexture | None = None) -> None:
        self._floor, self._wall = _as_rgba_image("floor", floor), _as_rgba_image("wall", wall)
        self._door = None if door is None else _as_rgba_image("door", door)
        self._atlases: dict[Atlas, Atlas] = {}

    def over(self, theme: Atlas) -> Atlas:
        """Return a theme with these floors, walls and doors in place of its own."""
        if theme not in self._atlases:
            self._atlases[theme] = TexturedAtlas(theme, self._floor, self._wall, self._door)
        return self._atlases[theme]


def _as_rgba_image(name: str, texture: object) -> Image.Image:
    if isinstance(texture, str | PathLike):
        try:
            texture = arcade.load_texture(fspath(texture))
        except (OSError, ValueError, KeyError):
            raise ThinwallError(f"Cannot read the {name}'s picture, {quoted(texture)}.") from None
    if not isinstance(texture, arcade.Texture):
        raise ThinwallError(f"{name} is an arcade.Texture or its file, not {quoted(texture)}.")
    return texture.image.convert("RGBA")
