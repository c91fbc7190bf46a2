"""The workshop: a recipe's dials, beside a map that redraws as they move."""

import time
from base64 import b64decode
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PIL import Image

from thinwall.art.paint import paint
from thinwall.art.scene import Scene
from thinwall.common.errors import ThinwallError
from thinwall.common.wording import counted, shortened
from thinwall.generation.asking import usual_size
from thinwall.generation.recipes.inputs import DEFAULT_SIZE, clean_seed
from thinwall.generation.recipes.recipe import Recipe, depth_styles, read_recipe, style_recipe
from thinwall.generation.recipes.request import Request
from thinwall.generation.recipes.theme_file import DATA
from thinwall.geometry.grid import Box
from thinwall.level.level import Level
from thinwall.play.game import Visit
from thinwall.play.source import Source
from thinwall.system.file_names import safe_file_name
from thinwall.system.resources import plans, styles, themes
from thinwall.ui.input.keys import Action
from thinwall.ui.look import Look
from thinwall.ui.screens.exporting import ExportScreen
from thinwall.ui.screens.rows import Choices, Row, RowScreen, dial, switch
from thinwall.ui.screens.screen import (
    Arrive,
    Message,
    Open,
    OpenEditor,
    PopScreen,
    PushScreen,
    Refused,
    Services,
)
from thinwall.ui.screens.settings import Current
from thinwall.ui.screens.typing import TypingScreen
from thinwall.ui.storage.documents import files_like, keep

_SLICE = 0.025  # seconds of work in a frame
_PATIENCE = 0.3  # seconds in which to finish a map that is out of date
_SIDES = (8, 12, 16, 20, 25, 30, 36, 42, 48, 56, 64, 80, 100, 128, 160, 200, 256, 384, 512, 1024)
_ROOMS = (0, *range(1, 17), 18, 20, 25, 30, 40, 50, 75, 100, 200, 500)
_RARE = (0.0, 0.01, 0.02, 0.03, 0.04, 0.06, 0.08, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6, 0.8, 1.0)
_SHARES = tuple(n / 20 for n in range(21))
_DIALS = {
    "lakes": ("Water", _RARE),
    "rivers": ("Rivers", _RARE),
    "chasms": ("Chasms", _RARE),
    "lava": ("Lava", _RARE),
    "grass": ("Tall grass", _SHARES),
    "furniture": ("Furniture", _SHARES),
    "vault_share": ("Vaults", _RARE),
    "nests": ("Secret rooms", _RARE),
    "shortcuts": ("Secret ways", _RARE),
    "levers": ("Levers", _SHARES),
    "drops": ("Drops", _RARE),
    "bars": ("Barred doors", _RARE),
    "treasuries": ("Treasury", _SHARES),
    "doors": ("Doors", _SHARES),
    "loops": ("Loops", _RARE),
    "density": ("Floor", _SHARES[2:]),
    "windiness": ("Winding", _SHARES),
    "squiggliness": ("Squiggles", _SHARES),
    "pillars": ("Pillars", _SHARES),
}
_SETTLED_BY_A_PLAN = (
    "rooms", "keys", "vault_share", "shortcuts", "levers", "drops", "bars", "treasuries", "loops",
    "density", "chambers",
)  # fmt: skip
_KEYS = ((Action.CLOSE, "back"), ("Arrows", "choose, turn"), (Action.FRESH, "new seed"))


class WorkshopScreen(RowScreen):
    opaque, side = True, 0
    title, width = "Workshop", 215

    def __init__(self, services: Services, visit: Visit, settings: Current) -> None:
        super().__init__(services)
        self._settings = settings
        self._visit = visit
        self.request = self._opened_with = self._kept = _without_depths(visit.source.request)
        self.level: Level | None = None
        """The level in the picture."""
        self._recipes = [*map(style_recipe, (*styles(), *plans())), *_recipes_in_documents()]
        self._base = self.request.recipe
        self._own_size = DEFAULT_SIZE
        self._picture: Image.Image | None = None
        self._job: Iterator[None] | None = None
        self._begun: tuple[Request, Box] | None = None
        self._begun_at = 0.0
        self._trouble = ""

    @property
    def busy(self) -> bool:
        return (
            super().busy or self._job is not None or self._begun != (self.request, self._map_area)
        )

    @property
    def prompt(self) -> str:
        return self._trouble

    @property
    def message_area(self) -> Box:
        return self._map_area

    def rows(self) -> list[Row]:
        request = self.request
        recipe = self.request.recipe
        width, height = request.size
        rows = [
            Row("Walk it", self._walk_the_level),
            Row("Edit it", self._open_editor),
            Row("Export it...", self._open_export_screen),
            Row("Save the recipe...", self._ask_for_recipe_name),
            Row(
                "Seed",
                lambda: PushScreen(TypingScreen(self.services, "Seed", self._set_seed)),
                shortened(request.seed, 40),
                lambda _: self.act(Action.FRESH),
            ),
            dial(
                "Style",
                self._recipes,
                self._base,
                self._start_from,
                lambda it: shortened(it.name, 20),
            ),
            dial("Width", _SIDES, width, lambda it: self._set_request(size=(it, height))),
            dial("Height", _SIDES, height, lambda it: self._set_request(size=(width, it))),
        ]
        return rows + [
            row for key, row in self._dials() if not (recipe.plan and key in _SETTLED_BY_A_PLAN)
        ]

    def _dials(self) -> Iterator[tuple[str, Row]]:
        """Yield the key and the row of each setting of the recipe."""
        recipe = self.request.recipe

        def value_dial(
            key: str, label: str, choices: Sequence[Any], shown: Callable[[Any], str] = str
        ) -> tuple[str, Row]:
            return key, dial(
                label, choices, getattr(recipe, key), partial(self._set_in_recipe, key), shown
            )

        def range_dial(key: str, label: str, choices: Sequence[int]) -> tuple[str, Row]:
            least, most = getattr(recipe, key)
            row = dial(label, choices, most, lambda it: self._set_in_recipe(key, [it, it]))
            return key, replace(row, value=str(most) if least == most else f"{least}-{most}")

        yield value_dial("rooms", "Rooms", _ROOMS, lambda it: str(it or "any"))
        yield range_dial("keys", "Keys", range(8))
        yield range_dial("chambers", "Chambers", range(4))
        yield range_dial("hallway_width", "Hallway width", (1, 2, 3))
        yield from (value_dial(key, *about, "{:.0%}".format) for key, about in _DIALS.items())
        yield value_dial("spacing", "Spacing", range(13))
        yield "sea", switch("Sea", recipe.sea, partial(self._set_in_recipe, "sea"))
        yield "relic", switch("Relic", recipe.relic, partial(self._set_in_recipe, "relic"))
        yield value_dial("theme", "Tiles", themes())

    def act(self, action: Action) -> Message:
        """Pick a fresh seed, open Export, or act as any list of rows does."""
        if action is Action.FRESH:
            return self._set_request(seed=self.request.fresh().seed)
        return self._open_export_screen() if action is Action.EXPORT else super().act(action)

    def leave(self) -> Message:
        """Close the workshop, asking first if the dials have unsaved changes."""
        if self.request == self._kept:
            return PopScreen()
        rows = [
            Row("Stay in the workshop", PopScreen),
            Row("Save the recipe...", lambda: PopScreen(self._ask_for_recipe_name())),
            Row("Leave, and drop my changes", lambda: PopScreen(PopScreen())),
        ]
        return PushScreen(Choices(self.services, "Leave?", rows, "The dials are not saved"))

    def _ask_for_recipe_name(self) -> Message:
        return PushScreen(TypingScreen(self.services, "Name", self._save_recipe))

    def update(self, seconds: float) -> Message:
        """Do a frame's share of making the preview, starting over if the dials have changed."""
        message = super().update(seconds)
        now = time.perf_counter()
        wanted = (self.request, self._map_area)
        if self._begun != wanted and (not self._job or now > self._begun_at + _PATIENCE):
            self._job = self._make_preview_in_slices(*wanted)
            self._begun = wanted
            self._begun_at = now
        for _ in self._job or ():
            if time.perf_counter() > now + _SLICE:
                return message
        self._job = None
        return message

    def draw(self, look: Look) -> None:
        services, level, area = self.services, self.level, self._map_area
        services.canvas.use_window()
        services.window.clear(color=Scene(level).atlas.swatch[0] if level else None)
        if picture := self._picture:
            left = area.left + (area.width - picture.width) // 2
            top = area.top + (area.height - picture.height) // 2
            texture = services.canvas.texture("workshop", (id(picture), level), lambda: picture)
            services.canvas.show(
                texture, Box(left, top, left + picture.width, top + picture.height)
            )
        rooms = counted(sum(room.ordinary for room in level.rooms), "room") if level else ""
        status = (
            "Digging..."
            if self._job and time.perf_counter() > self._begun_at + _PATIENCE
            else rooms
        )
        services.hud.draw(Source(self.request), level.title if level else "", status, _KEYS)
        super().draw(look)

    @property
    def _map_area(self) -> Box:
        field = self.services.hud.field
        lettering = self.services.panels.lettering
        left = self.width * lettering.size // 10 * lettering.scale + 2 * self.services.hud.margin
        return field._replace(left=min(left, field.right))

    def _make_preview_in_slices(self, request: Request, area: Box) -> Iterator[None]:
        """Make the request's level and its picture, or note its error, yielding as it goes."""
        # The level in hand may have been edited, or made by another version of the generator.
        level = self._visit.level if request == self._opened_with else None
        try:
            if not level:
                for step in Source(request).steps():
                    level = step.level
                    yield
        except ThinwallError as error:
            self.level = None
            self._picture = None
            self._trouble = str(error)
            return
        assert level
        fit = min(area.width / level.width, area.height / level.height, 24)
        scene = Scene(level)
        size = max(1, int(fit))
        picture = Image.new("RGBA", level.box.times(size)[2:])
        rows = max(1, 512 // level.width)
        for top in range(0, level.height, rows):
            picture.paste(paint(scene, Box(0, top, level.width, top + rows), size), (0, top * size))
            yield
        picture.thumbnail((max(1, area.width), max(1, area.height)))
        self.level = level
        self._picture = picture
        self._trouble = shortened(" ".join(level.shortfalls), 300)

    def _set_request(
        self,
        seed: str | None = None,
        recipe: Recipe | None = None,
        size: tuple[int, int] | None = None,
    ) -> Message:
        old = self.request
        self.request = Request(
            old.seed if seed is None else seed, recipe or old.recipe, size or old.size
        )
        return None

    def _set_seed(self, seed: str) -> Message:
        return self._set_request(seed=clean_seed(seed))

    def _start_from(self, recipe: Recipe) -> Message:
        """Put a recipe on the dials. A plan brings its own size; a style restores the old one."""
        self._base, before = recipe, self.request.recipe
        if not before.plan:
            self._own_size = self.request.size
        if recipe.plan == before.plan:
            return self._set_request(recipe=recipe)
        return self._set_request(
            recipe=recipe, size=usual_size(recipe) if recipe.plan else self._own_size
        )

    def _set_in_recipe(self, name: str, value: object) -> Message:
        return self._set_request(recipe=self.request.recipe.but({name: value}))

    def _ready_level(self) -> Level | None:
        """Return the level that the dials now describe, or None if it is not ready."""
        ready = not self._job and self._begun and self._begun[0] == self.request
        return self.level if ready else None

    def _walk_the_level(self) -> Message:
        """Return the message that starts a new game on the level that the dials describe."""
        if self.request == self._opened_with:
            return Arrive(self._visit.source, self._visit.level)
        source = Source(self.request)
        return Arrive(source, level) if (level := self._ready_level()) else Open(source)

    def _open_editor(self) -> Message:
        return OpenEditor(level) if (level := self._ready_level()) else self._refuse_as_not_ready()

    def _open_export_screen(self) -> Message:
        if level := self._ready_level():
            return PushScreen(ExportScreen(self.services, level, self._settings))
        return self._refuse_as_not_ready()

    def _refuse_as_not_ready(self) -> Message:
        return Refused(
            ThinwallError(self._trouble if not self._job else "The level is still being dug.")
        )

    def _save_recipe(self, name: str) -> Message:
        """Write the recipe and any tiles to the documents folder, and make it the base style."""
        try:
            recipe = self.request.recipe.but({"name": name.strip()[:200], "about": ""})
            stem, tiles = (
                safe_file_name(name) or "recipe",
                b64decode(recipe.tiles.removeprefix(DATA)),
            )
            tiles_file = keep(f"{stem}.png", tiles).name if tiles else ""
            path = keep(f"{stem}.toml", recipe.text(tiles_file).encode())
        except ThinwallError as error:
            return Refused(error)
        self._recipes.append(recipe)
        self.services.hud.say(f"Saved the recipe as {shortened(str(path), 300)}", seconds=12)
        self._start_from(recipe)
        self._kept = self.request
        return None


def _without_depths(request: Request) -> Request:
    """Return the request with no expedition's depth below it, so that more of its kind follow."""
    if request.recipe.below not in depth_styles():
        return request
    return replace(request, recipe=request.recipe.in_the_mood_of(request.seed).but({"below": ""}))


def _recipes_in_documents() -> Iterator[Recipe]:
    for path in files_like("*.toml"):
        with suppress(ThinwallError):  # other programs write TOML too
            yield read_recipe(path)
