"""The programs in docs/examples, each played to its end."""

import runpy
from itertools import pairwise
from pathlib import Path

import pytest

import thinwall
from tests.support import FIXTURES, ROOT, STYLES, drawn

WAYS = {(0, -1): "UP", (1, 0): "RIGHT", (0, 1): "DOWN", (-1, 0): "LEFT"}


def example(name, folder):
    return runpy.run_path(str(folder / f"{name}.py"))


@pytest.fixture(
    params=[ROOT / "docs/examples", FIXTURES / "manual-v2", FIXTURES / "manual-v3"],
    ids=["today", "2.0", "3.0"],
)
def folder(request):
    return request.param


@pytest.fixture(params=["manual-v2", "manual-v3"])
def arcade_game(window, request):
    """Return a function that starts an earlier manual's example, which used only the library."""
    import arcade

    def start(level):
        window.show_view(game := example("own_game", FIXTURES / request.param)["Game"](level))

        def step(a, b):
            name = WAYS.get((b[0] - a[0], b[1] - a[1]), "ENTER")
            game.on_key_press(getattr(arcade.key, name), 0)

        return game, step

    arcade.Camera2D().use()
    return start


@pytest.mark.linux
@pytest.mark.parametrize("style", STYLES)
def test_the_arcade_game_is_won_by_the_solution_and_not_without_the_keys(arcade_game, style):
    level = thinwall.generate("moss", style, (44, 28))
    for way, wins in (
        (level.shortest_walk(level.start, level.exit), False),
        (level.solution(), True),
    ):
        game, step = arcade_game(level)
        for a, b in pairwise(way):
            if game.player == a:
                step(a, b)
        assert game.won == wins


@pytest.mark.linux
def test_the_arcade_games_monster_catches_a_player_who_dawdles(arcade_game):
    import arcade

    level = thinwall.generate("moss", size=(44, 28), recipe={"keys": [0, 0], "doors": 0, "bars": 0})
    game, step = arcade_game(level)
    here, there = level.solution()[:2]
    for _ in range(len(level.solution()) + 1):
        step(here, there)
        step(there, here)
    assert game.caught == 1
    game.on_draw()
    middle = map(int, game.on_screen(here[0] + 0.5, here[1] + 0.5))
    assert arcade.get_pixel(*middle) == arcade.color.ORANGE[:3]


@pytest.mark.linux
def test_release_1s_arcade_example_still_draws_a_level_and_obeys_its_walls(window, arcade_game):
    import arcade

    level = thinwall.generate("moss", size=(44, 28))
    window.show_view(game := example("own_game", FIXTURES / "manual-v1")["Game"](level))
    for _ in range(60):
        game.on_key_press(arcade.key.LEFT, 0)
    game.on_draw()
    x, y = game.player
    assert x < level.start[0] and not level.can_step((x, y), (x - 1, y))
    assert arcade.get_pixel(*map(int, game.on_screen(x + 0.5, y + 0.5))) == arcade.color.ORANGE[:3]


@pytest.mark.parametrize("style", STYLES)
def test_tcod_finds_a_shortest_walk(folder, style):
    level = thinwall.generate("moss", style)
    path, console = example("with_tcod", folder)["walk"](level)
    tiles = level.tiles()
    assert (path[0], path[-1]) == (tiles.to_tile(level.start), tiles.to_tile(level.exit))
    leaps = sum(step in tiles.portals for step in pairwise(path))
    assert len(path) + leaps == 2 * len(level.shortest_walk(level.start, level.exit)) - 1
    assert {"*", ".", "#"} <= set(str(console))


def test_in_the_tcod_chase_the_player_digs_and_monsters_go_round_each_other():
    level = drawn("+\n|a a a a a|b|\n+ + + + + +-+\n|a a a a a|", start=(4, 0), exit=(0, 1))
    chase = example("with_tcod", ROOT / "docs/examples")["Chase"](level, [(3, 0), (2, 0)])
    for _ in range(4):
        chase.step(0, -1)  # at the map's edge, so the player only waits
    assert [monster.at for monster in chase.monsters] == [(3, 0), (4, 1)]
    for _ in range(4):
        chase.step(1, 0)
    assert chase.player == (6, 0) and not chase.draft.problems()
    assert str(chase.console()).count("m") == 2 and level.terrain_at((6, 0)) == "rock"


def test_pygame_walks_a_map_that_pytmx_reads(folder, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    import pygame

    level = thinwall.generate("moss", size=(24, 16))
    thinwall.export(level, "moss.tmx", thick=True)
    game = example("with_pygame", folder)["Game"](str(Path("moss.tmx").resolve()))
    for a, b in pairwise(level.solution()):
        for _ in range(2):
            game.press(getattr(pygame, f"K_{WAYS[b[0] - a[0], b[1] - a[1]]}"))
    assert game.player == level.tiles().to_tile(level.exit)
    for _ in range(50):
        game.press(pygame.K_UP)
    x, y = level.tiles().to_cell(game.player)
    assert level.room_at((x, y)) and not level.can_step((x, y), (x, y - 1))
    game.draw()
    assert game.screen.get_at([24 * part + 12 for part in game.player]) == pygame.Color("orange")
    pygame.quit()
