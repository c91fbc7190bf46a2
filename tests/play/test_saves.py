import json
import os
import shutil
import threading
from pathlib import Path

import pytest

import thinwall
from tests.support import FIXTURES, walk_to
from thinwall.command.options import source_from_options
from thinwall.generation.depths import request_below
from thinwall.level.model.kinds import FINDS
from thinwall.level.proof.solve import walk_to_solve_chamber
from thinwall.play.game import Game
from thinwall.play.saves.autosave import Autosave
from thinwall.play.saves.saved_games import SavedGames
from thinwall.play.source import Source
from thinwall.play.walking.advice import advice_for
from thinwall.play.walking.exploring import Explorer

GAMES = Path("data/thinwall/games")


def begun(source):
    game = Game()
    game.add(source, source.level())
    return game


def play(game, presses):
    for _ in range(presses):
        explorer, here = Explorer(game.here.walk), game.here
        if not explorer.route and not here.walk.on_stairs:
            for cell in walk_to_solve_chamber(here.walk.level, here.walk.state)[:9]:
                here.walk.follow(cell)
        elif not explorer.route:
            below = here.source.below(here.walk.level)
            game.add(below, below.level(), here)
        while explorer.route:
            explorer.advance()
    return game


def saved(game, autosave=None):
    autosave = autosave or Autosave(SavedGames())
    autosave.changed(game)
    autosave.finish()
    return autosave


def latest():
    return SavedGames().open(SavedGames().folders()[0][0])[0]


def state(game):
    fields = "level state facing steps opened entered taken visible seen held noticed"
    return (
        (game.inventory.finds, game.told, game.helped),
        game.visits.index(game.here),
        [
            (
                visit.source.command(),
                visit.source.stage,
                visit.source.request.recipe.settings(),
                visit.above and game.visits.index(visit.above),
                visit.walk.scene.disguises,
                *(
                    getattr(visit.walk, name)
                    for name in fields.split()
                    if name != "visible" or visit is game.here
                ),
            )
            for visit in game.visits
        ],
    )


def test_a_game_comes_back_as_it_was_and_plays_on_the_same():
    game = play(begun(Source.expedition("17")), 36)
    game.helped, game.told = True, {"gate"}
    game.inventory.finds.append(FINDS["scrap"])
    assert len(game.visits) == 2 and game.visits[0].walk.state.moved
    game.here.walk.stand(game.here.walk.position)
    saved(game)
    again = latest()
    assert state(again)[:2] == state(game)[:2] and state(again)[2][1] == state(game)[2][1]
    assert again.visits[0].walk.seen >= game.visits[0].walk.seen
    assert state(play(again, 25))[2][1:] == state(play(game, 25))[2][1:]


@pytest.mark.parametrize("how", ["recipe", "rooms", "level"])
def test_a_game_from_any_source_comes_back_without_its_files(how):
    shutil.copy(FIXTURES / "recipe-v1.toml", "a.toml")
    shutil.copy(FIXTURES / "level-v1.json", "a.json")
    choices = {"recipe": Path("a.toml"), "rooms": 5, "level": Path("a.json")}
    game = play(
        begun(source_from_options(None if how == "level" else "1", **{how: choices[how]})), 2
    )
    saved(game)
    for name in ("a.toml", "a.json"):
        Path(name).unlink()
    assert state(latest()) == state(game)
    assert request_below(latest().here.walk.level) == request_below(game.here.walk.level)


def test_a_version_1_saved_game_opens_whole_and_can_be_won():
    shutil.copytree(FIXTURES / "game-v1", GAMES / "old")
    game = latest()
    first, second = game.visits
    assert game.here is second and second.above is first and first.walk.on_stairs
    assert [find.name for find in game.inventory.finds] == ["lantern"]
    assert (second.walk.position, second.walk.steps, second.walk.held) == ((29, 39), 92, set())
    assert (str(first.walk.rooms), first.walk.steps, game.told) == ("9/9", 497, {"padlock"})
    while not game.won:
        here = game.here
        walk_to(here.walk, here.walk.level.exit)
        if below := here.source.below(here.walk.level):
            game.add(below, below.level(), here)
    assert len(game.visits) == 6 and game.here.walk.chambers.found == 2


def edit(change):
    def damage(folder):
        game = json.loads((folder / "game.json").read_text())
        change(game)
        (folder / "game.json").write_text(json.dumps(game))

    return damage


DAMAGE = {
    "cut short": lambda folder: os.truncate(folder / "game.json", 300),
    "empty": lambda folder: os.truncate(folder / "game.json", 0),
    "noise": lambda folder: (folder / "game.json").write_bytes(bytes(range(256))),
    "deep": lambda folder: (folder / "game.json").write_text('{"a":' + "[" * 100_000),
    "level gone": lambda folder: next(folder.glob("level-*")).unlink(),
    "level cut": lambda folder: os.truncate(next(folder.glob("level-*")), 2000),
    "in rock": edit(lambda game: game["visits"][0].update(position=[0, 0])),
    "off the map": edit(lambda game: game["visits"][0]["seen"].append([900, 2])),
    "no such door": edit(lambda game: game["visits"][0].update(opened=[999])),
    "no such room": edit(lambda game: game["visits"][0].update(entered=[999])),
    "a circle": edit(lambda game: game["visits"][0].update(above=1)),
    "no visit": edit(lambda game: game.update(visits=[])),
    "another folder": edit(lambda game: game["visits"][0].update(level="../level-1.json")),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_game_is_set_aside_whole_and_never_over_another(damage):
    for name in ("old", "old-2"):
        shutil.copytree(FIXTURES / "game-v1", GAMES / "old")
        DAMAGE[damage](GAMES / "old")
        files = {path.name: path.read_bytes() for path in (GAMES / "old").iterdir()}
        with pytest.raises(thinwall.ThinwallError, match=f"damaged, and is kept in .*{name}\\."):
            latest()
        kept = GAMES.with_name("damaged") / name
        assert {path.name: path.read_bytes() for path in kept.iterdir()} == files
        assert SavedGames().folders() == []


def test_a_game_from_a_newer_release_stays_where_it_is():
    shutil.copytree(FIXTURES / "game-v1", GAMES / "new")
    edit(lambda game: game.update(version=3, visits=None, steps=0))(GAMES / "new")
    games, (trouble,) = SavedGames().recent()
    assert not games and "newer Thinwall" in trouble and (GAMES / "new/game.json").exists()


@pytest.mark.parametrize(
    "change", [{"version": 2}, {"generator": 99, "legend": {"~": "tar"}}], ids=str
)
def test_a_game_whose_level_is_from_a_newer_release_stays_where_it_is(change):
    shutil.copytree(FIXTURES / "game-v1", GAMES / "new")
    path = next((GAMES / "new").glob("level-2*"))
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(thinwall.ThinwallError, match=r"(?i)cannot be opened.*newer"):
        latest()
    assert path.exists()


@pytest.mark.parametrize("name", ["game.json", "level-1"])
def test_a_game_that_cannot_be_read_just_then_stays_where_it_is(monkeypatch, name):
    shutil.copytree(FIXTURES / "game-v1", GAMES / "old")
    open_for_real = Path.open

    def open_unless_held(path, *mode):
        if path.name.startswith(name):
            raise PermissionError(13, "Permission denied")
        return open_for_real(path, *mode)

    with monkeypatch.context() as held:
        held.setattr(Path, "open", open_unless_held)
        with pytest.raises(thinwall.ThinwallError, match=r"cannot be opened.*Permission denied"):
            latest()
    assert latest().steps == 589


def test_two_windows_on_one_game_each_keep_their_own():
    saved(play(begun(Source.expedition("1")), 2))
    autosaves = Autosave(SavedGames()), Autosave(SavedGames())
    games = [autosave.open(SavedGames().folders()[0][0]) for autosave in autosaves]
    for autosave, game in zip(autosaves, games, strict=True):
        saved(game, autosave)
    assert len(SavedGames().folders()) == 1
    for _ in range(2):
        for autosave, game, presses in zip(autosaves, games, (1, 3), strict=True):
            saved(play(game, presses), autosave)
    kept = [SavedGames().open(folder)[0] for folder, _ in SavedGames().folders()]
    assert sorted(game.steps for game in kept) == [game.steps for game in games]


def test_fresh_levels_never_push_out_a_game_that_was_played():
    autosave = saved(played := play(begun(Source.expedition("1")), 1))
    for seed in range(12):
        saved(begun(source_from_options(str(seed), size="8x8")), autosave)
    games = SavedGames().recent()[0]
    assert [game.summary.steps for game in games] == [0] * 5 + [played.steps]
    assert autosave.open(games[-1].folder) is played


def test_a_game_that_is_left_at_once_is_still_saved_before_the_next():
    autosave, first = Autosave(SavedGames()), play(begun(Source.expedition("1")), 1)
    for game in (
        first,
        begun(source_from_options("2", size="8x8")),
        begun(source_from_options("3", size="8x8")),
    ):
        autosave.changed(game)
    while autosave.busy:
        autosave.work()
    assert [game.summary.seed for game in SavedGames().recent()[0]] == ["3", "1"]


def test_a_frame_never_waits_for_the_disk(monkeypatch):
    stuck, write = threading.Event(), SavedGames.write
    monkeypatch.setattr(SavedGames, "write", lambda *given: stuck.wait(60) and write(*given))
    autosave, game = Autosave(SavedGames()), begun(Source.expedition("1"))
    for _ in range(10):
        autosave.changed(play(game, 1))
        autosave.work()
    assert autosave.busy and not SavedGames().folders()
    stuck.set()
    autosave.finish()
    assert latest().steps == game.steps


@pytest.mark.parametrize("fails_at", range(1, 5))
@pytest.mark.slow
def test_whenever_writing_is_cut_off_the_last_save_still_opens(monkeypatch, fails_at):
    autosave = saved(game := play(begun(Source.expedition("17")), 3))
    before, calls, sync = game.steps, [], os.fsync

    def fail(file):
        if len(calls) + 1 == fails_at:
            raise SystemExit
        calls.append(sync(file))

    monkeypatch.setattr(os, "fsync", fail)
    monkeypatch.setattr(threading, "excepthook", lambda _: None)
    saved(play(game, 27), autosave)
    syncs_until_in_place = 2 if os.name == "nt" else 3  # Windows cannot sync a folder
    assert latest().steps == (game.steps if fails_at > syncs_until_in_place else before)


def test_with_nowhere_to_write_it_says_so_and_saves_once_it_can():
    Path("data").write_text("in the way")
    autosave = saved(game := play(begun(Source.expedition("1")), 1))
    assert "cannot be saved" in autosave.trouble
    Path("data").unlink()
    autosave.finish()
    assert not autosave.trouble and latest().steps == game.steps


def test_a_saved_game_holds_no_story_unless_its_file_did_and_exports_the_same_one():
    level = thinwall.tell(thinwall.generate(1), seed="other")
    thinwall.save(level, "told.json")
    thinwall.save(level.with_story(None), "bare.json")
    sources = Source.expedition("moss"), *map(Source.of_file, map(Path, ("told.json", "bare.json")))
    for source, is_stored in zip(sources, (False, True, False), strict=True):
        shutil.rmtree(GAMES, ignore_errors=True)
        saved(game := begun(source))
        (folder,) = GAMES.iterdir()
        assert ("Wandering" in next(folder.glob("level-*")).read_text()) == is_stored
        assert SavedGames().open(folder)[0].here.walk.level.story == game.here.walk.level.story


def test_after_a_restart_undo_takes_back_one_push_at_a_time():
    game, source = Game(), Source.expedition("moss")
    walk = game.add(source, source.level()).walk
    (chamber,) = walk.level.chambers.values()
    walk_to(walk, chamber.needed[0])
    states = []
    for _ in range(2):
        *approach, push = advice_for(walk).route
        for cell in approach:
            walk.follow(cell)
        states.append(walk.state)
        walk.follow(push)
    states.append(walk.state)
    walk.put_back()
    autosave = Autosave(SavedGames())
    autosave.changed(game)
    autosave.finish()
    again = SavedGames().open(SavedGames().folders()[0][0])[0].here.walk
    for state in reversed(states):
        again.undo()
        assert again.state == state
