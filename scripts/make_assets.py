"""Draw the tile atlases, the shared tiles and the icon, and synthesise the sounds, into assets/."""

from itertools import chain, product

from PIL import Image

from artwork import things
from artwork.colour import rgb, solid
from artwork.floors import floor_patch, unknown
from artwork.sounds import write_sounds
from artwork.terrain import terrain_sheets
from artwork.themes import THEMES, Theme
from artwork.tiles import shared_tiles
from artwork.walls import block, skirt, sloping_wall, wall
from thinwall.art.theme import sheet as tiles
from thinwall.art.theme.sheet import TILE, Corner, Tile, top_left
from thinwall.geometry.grid import SOUTH
from thinwall.level.rules.slopes import INSIDE_OF_BEND, Slope
from thinwall.system.resources import ASSETS


def draw_atlas(theme: Theme) -> Image.Image:
    atlas = Image.new("RGBA", (tiles.COLUMNS * TILE, tiles.ROWS * TILE))
    words = theme.floors.split()
    floors = (
        (tiles.floor_tile(number, (0, 0)), floor_patch(pattern, colour))
        for number, (pattern, colour) in enumerate(zip(words[::2], words[1::2], strict=True))
    )
    walls = (
        (tiles.wall_tile(corner, variant), wall(theme, corner, variant))
        for corner in tiles.WALL_CORNERS
        for variant in range(tiles.WALL_VARIANTS)
    )
    every_slope = [Slope(*fields) for fields in product(range(4), (False, True), (False, True))]
    slopes = (
        (tiles.slope_tile(corner, slope, variant), sloping_wall(theme, corner, slope, variant))
        for corner, slope in product(tiles.WALL_CORNERS, every_slope)
        if INSIDE_OF_BEND.get(corner[4:]) == slope.cut
        for variant in range(tiles.WALL_VARIANTS)
    )
    rest: list[tuple[int, Image.Image]] = [
        (Tile.BLOCK, block(theme, with_face=False)),
        (Tile.BLOCK_FACE, block(theme, with_face=True)),
        (Tile.ROCK, Image.new("RGBA", (TILE, TILE), solid(rgb(theme.rock)))),
        *((tiles.skirt_tile(it), skirt(theme, it)) for it in every_slope if it.cut >= 2),
        (Tile.SWATCH, things.swatch(theme)),
        (tiles.circle_tile(0, 0), things.circle(theme)),
    ]
    drawn = things.doorways, things.landmarks, things.decorations, things.player
    for tile, image in chain(floors, walls, slopes, rest, *(draw(theme) for draw in drawn)):
        atlas.paste(image, top_left(tile))
    return atlas


def draw_icon(theme: Theme) -> Image.Image:
    """Draw the game's icon: the player, in a room of one cell."""
    icon = floor_patch("earth", "#826e5c").crop((0, 0, 32, 32))
    for number, (x, y) in enumerate(((-10, -9), (18, -9), (-10, 19), (18, 19))):
        floor = [quarter == 3 - number for quarter in range(4)]
        edges = [y > 0, x < 0, y < 0, x > 0]
        tile = wall(theme, Corner(*floor, *edges), 0).resize(
            (TILE + 4, TILE + 4), Image.Resampling.NEAREST
        )
        icon.paste(tile, (x - 2, y - 3), tile)
    icon.alpha_composite(dict(things.player(theme))[tiles.player_tile(SOUTH, 0)], (2, 6))
    return icon.resize((256, 256), Image.Resampling.NEAREST)


def main() -> None:
    for name, theme in THEMES.items():
        draw_atlas(theme).save(ASSETS / "atlas" / f"{name}.png", optimize=True)
    draw_icon(THEMES["caverns"]).save(ASSETS / "icon.png", optimize=True)
    unknown().save(ASSETS / "unknown.png", optimize=True)
    for folder, pictures in (("tiles", shared_tiles()), ("terrain", terrain_sheets())):
        (ASSETS / folder).mkdir(exist_ok=True)
        for name, picture in pictures:
            picture.save(ASSETS / folder / f"{name}.png", optimize=True)
    write_sounds(ASSETS / "sounds")


if __name__ == "__main__":
    main()
