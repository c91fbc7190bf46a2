"""Make the pictures and the schema in docs/. The game's own pictures need a display."""

import json
import os
import random
import runpy
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import arcade
import msgspec
from PIL import Image, ImageDraw
from pypdfium2 import PdfDocument  # type: ignore[import-untyped]

import thinwall
from thinwall.arcade import Cavern, Tiles
from thinwall.art.labels import font
from thinwall.art.paint import paint
from thinwall.art.scene import Scene
from thinwall.command.options import source_from_options
from thinwall.editor.opening import open_level
from thinwall.formats.level_file.schema import LevelFile
from thinwall.generation.shapes import SHAPES
from thinwall.geometry.grid import Box
from thinwall.level.editing.steps import Replay
from thinwall.play.trace import Trace
from thinwall.play.walking.guides import Tour
from thinwall.play.walking.steering import REPEAT
from thinwall.system.resources import plans, styles
from thinwall.table.saved_evenings import evening_on
from thinwall.ui.app import App
from thinwall.ui.screens.screen import PopScreen, PushScreen
from thinwall.ui.screens.table.table import TableScreen
from thinwall.ui.screens.workshop import WorkshopScreen
from thinwall.ui.storage.settings import Settings
from thinwall.ui.window import open_window

DOCS = Path(__file__).parents[1] / "docs"
PICTURES = DOCS / "pictures"

Captioned = tuple[str, Image.Image]


# For each style, a seed and how many steps into its tour the picture is taken.
SHOTS = {
    "caverns": ("8", 250),
    "warren": ("12", 222),
    "packed": ("11", 144),
    "halls": ("16", 462),
    "gauntlet": ("24", -3),
    "islands": ("2", 363),
}


def sheet(name: str, pictures: Sequence[Captioned], columns: int) -> None:
    width, height = pictures[0][1].width + 8, pictures[0][1].height + 32
    page = Image.new("RGB", (columns * width, -(-len(pictures) // columns) * height), "#08070c")
    for number, (caption, picture) in enumerate(pictures):
        x, y = number % columns * width + 4, number // columns * height + 4
        page.paste(picture, (x, y))
        ImageDraw.Draw(page).text((x + 2, y + picture.height + 4), caption, "#ece4d2", font(15))
    page.save(PICTURES / f"{name}.png", optimize=True)


def map_of(level: thinwall.Level, cell_size: int) -> Image.Image:
    return paint(Scene(level), level.box, cell_size, "rooms")


def alone(shape: str) -> Image.Image:
    bare = dict.fromkeys(("nests", "pillars", "lakes", "grass", "furniture"), 0)
    level = thinwall.generate(7, recipe={"shapes": {shape: 1}, "squiggliness": 1, **bare}, rooms=2)
    alone = replace(level, rooms=level.rooms[:1], passages=(), things=())
    return paint(Scene(alone), Box.at(level.rooms[0].centre).grown(15), 6, "rooms")


def stages() -> Iterator[Captioned]:
    """Yield a caption and a picture of one level after each main stage of its generation."""
    level, steps = thinwall.generate(17), list(thinwall.build_steps(17))
    replay, scene = Replay(steps, level.width, level.height), Scene(level)
    moments = {
        "1. Vaults and suites of rooms": "Grew a ",
        "2. Waters": "Opened a ",
        "3. Passages, hallways and bridges": "Dug",
        "4. Locks and keys, and the way through": "Settled",
        "5. Nests and pillars": "pillar",
        "6. Grass and furniture": "Numbered",
    }
    for caption, word in moments.items():
        replay.seek(max(n for n, step in enumerate(steps, 1) if word in step.caption))
        scene.layout = replay.layout()
        picture = paint(scene, level.box, 8, "painted")
        if word == "Settled":
            way = [(8 * x + 4, 8 * y + 4) for x, y in level.solution() or ()]
            ImageDraw.Draw(picture).line(way, "#ffd65a", 2)
        yield caption, picture


def pages() -> None:
    """Save pages.png: the game master's two pages, side by side at one height."""
    level = thinwall.generate("moss", size=(30, 25), rooms=7)
    with TemporaryDirectory() as folder:
        file = thinwall.export(level, Path(folder, "tonight.pdf"), gm=True)[0].read_bytes()
    drawn = [page.render(720 / page.get_height()).to_pil() for page in PdfDocument(file)]
    both, x = Image.new("RGB", (sum(it.width + 8 for it in drawn) + 8, 736), "#8a857c"), 8
    for page in drawn:
        both.paste(page, (x, 8))
        x += page.width + 8
    both.save(PICTURES / "pages.png", optimize=True)


def screen(app: App) -> Image.Image:
    return app.services.window.screenshot()


def toured(app: App, style: str, seed: str, steps: int) -> Tour:
    """Open a level, play `steps` of a tour (all but so many if negative), and return the tour."""
    app.open(source_from_options(seed, style, None, None))
    tour, walk = Tour(app.play.walk), app.play.walk

    def nearly_over() -> bool:
        return tour.route[-1] == walk.level.exit and len(tour.route) <= -steps

    while tour.route and walk.steps != steps and not nearly_over():
        app.play.world.moved(tour.advance())
    app.services.hud.forget()
    app.play.notices.hints.current = None
    app.play.world.settle()
    return tour


def table(app: App) -> None:
    """Save table.png: the game master's window in a one-shot, and the players' beside it."""
    app.run_table(evening_on(level := thinwall.generate("mill", "one-shot")))
    master = app.top
    assert isinstance(master, TableScreen)
    for room in level.rooms[1:3]:
        master.evening.gather_party(room.centre)
    master.evening.toggle_tokens(master.evening.creatures_in(room.id))
    master.key_panel.choose(room.id)
    app.services.hud.forget()
    while master.busy:
        master.tick()
        screen(app)
    assert master.players.view
    buffer = master.players.view.canvas.target
    theirs = Image.frombytes("RGB", buffer.size, buffer.read()).transpose(
        Image.Transpose.FLIP_TOP_BOTTOM
    )
    both = Image.new("RGB", (1280 + 8 + 720, 720), "#8a857c")
    both.paste(screen(app))
    both.paste(
        theirs.crop((210, 0, 750, 540)).resize((720, 720), Image.Resampling.LANCZOS), (1288, 0)
    )
    both.save(PICTURES / "table.png", optimize=True)
    app.handle(PopScreen())


def workshop(app: App) -> None:
    app.open(source_from_options("17"))
    app.services.hud.forget()
    app.handle(PushScreen(WorkshopScreen(app.services, app.history.current, Settings)))
    while app.top.busy:
        app.on_update(0)
    screen(app).save(PICTURES / "workshop.png", optimize=True)


def editor(app: App) -> None:
    """Save editor.png: the editor, with a key that has been moved behind its own lock."""
    level = thinwall.generate("moss", "halls", (40, 25))
    draft, key = thinwall.edit(level), next(it for it in level.things if it.kind == "key")
    draft.move(key, draft.free_cells(level.owner(level.exit))[0])
    app.edit(open_level(draft.level))
    app.top.key(ord("t"), 0)
    while app.top.busy:
        app.on_update(0)
        app.on_draw()
    screen(app).save(PICTURES / "editor.png", optimize=True)
    app.handle(PopScreen())


def film(app: App) -> None:
    app.window.set_size(640, 540)
    app.window.dispatch_events()
    tour, frames = toured(app, "caverns", SHOTS["caverns"][0], SHOTS["caverns"][1] - 16), []
    for _ in range(22):
        app.play.world.moved(tour.advance())
        app.on_draw()  # the light starts to change
        for _ in range(2):
            app.on_update(REPEAT / 2)
            frames.append(screen(app).quantize(160, Image.Quantize.MAXCOVERAGE))
    frames[0].save(
        PICTURES / "walk.gif", save_all=True, append_images=frames[1:], duration=70, loop=0
    )


def example_level() -> thinwall.Level:
    """Generate the level that the Godot example comes with."""
    return thinwall.generate("moss", "halls", (32, 20))


def arcade_games(window: arcade.Window) -> None:
    """Save a picture of the action example in a fight, beside a level in arcade's stock art."""
    example = runpy.run_path(str(DOCS / "examples/action.py"))
    level = thinwall.generate("moss", hallway_width=2)
    cavern = Cavern(level, 48)
    random.seed(1)
    near = [cell for cell, steps in level.distances(level.start, limit=9).items() if steps > 4]
    chasers = [cavern.to_world(cell) for cell in random.sample(near, 9)]
    cavern.fields.update(player=cavern.to_world(level.start), chasers=chasers, keys=[], life=100)
    window.show_view(game := example["Game"](cavern))
    game.on_draw()
    game.on_mouse_press(0, 500, 1, 0)
    for _ in range(9):
        game.on_update(1 / 60)
    game.on_draw()
    shots = [("action.py", arcade.get_image(components=3))]
    stock = ":resources:images/tiles/"
    tiles = Tiles(stock + "sandCenter.png", stock + "brickGrey.png", stock + "boxCrate.png")
    level = thinwall.generate("moss", "halls", (44, 26))
    cavern = Cavern(level, 36, tiles)
    cavern.draw(arcade.Camera2D(position=cavern.rect.center))
    shots.append(("Tiles(floor, wall, door)", arcade.get_image(components=3)))
    sheet("arcade", [(name, shot.reduce(2)) for name, shot in shots], 2)


def main() -> None:
    (DOCS / "level.schema.json").write_text(
        json.dumps(msgspec.json.schema(LevelFile), indent=2) + "\n"
    )
    thinwall.export(example_level(), DOCS / "examples/godot/level.tscn", force=True)
    seeds = [(style, seed) for seed in range(1, 5) for style in styles()]
    sheet("styles", [(f"{s} {n}", map_of(thinwall.generate(n, s), 4)) for s, n in seeds], 6)
    planned = ((name, map_of(thinwall.generate("moss", name, (60, 53)), 7)) for name in plans())
    sheet("plans", list(planned), 3)
    sheet("shapes", [(shape, alone(shape)) for shape in SHAPES], 6)
    sheet("stages", list(stages()), 3)
    pages()

    os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = mkdtemp()
    app = App(open_window(), Trace(None))
    shots = []
    for style, (seed, steps) in SHOTS.items():
        toured(app, style, seed, steps)
        shots.append((style, screen(app)))
    shots[0][1].save(PICTURES / "screenshot.png", optimize=True)
    sheet(
        "themes", [(style, shot.crop((240, 50, 1040, 640)).reduce(2)) for style, shot in shots], 3
    )
    arcade_games(app.window)
    app.window.show_view(app)
    workshop(app)
    editor(app)
    table(app)
    film(app)


if __name__ == "__main__":
    main()
