"""Nothing lost, nothing surprising."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from unicodedata import normalize

import pytest
from PIL import Image
from pypdfium2 import PdfDocument

import thinwall
from tests.support import assert_one_line, thinwall_command
from thinwall import ThinwallError
from thinwall.formats.bundle import file_name_for, write_bundle
from thinwall.formats.export import FORMATS
from thinwall.formats.job import Job
from thinwall.system.files import write_whole

LEVEL = thinwall.generate(1, size=(16, 16))


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("ending", FORMATS)
def test_no_file_is_replaced_without_force_not_even_one_beside_it(ending):
    written = thinwall.export(LEVEL, f"a{ending.upper()}")
    assert {path.name for path in written} == contents().keys()
    for precious in written:
        for path in written:
            path.unlink(missing_ok=True)
        precious.write_bytes(b"precious")
        with pytest.raises(ThinwallError, match="force=True"):
            thinwall.export(LEVEL, written[0])
        assert contents() == {precious.name: b"precious"}
    thinwall.export(LEVEL, written[0], force=True)
    assert b"precious" not in contents().values()


def test_save_does_not_replace_a_file_either():
    Path("a.json").write_text("precious")
    with pytest.raises(ThinwallError, match="exists"):
        thinwall.save(LEVEL, "a.json")
    thinwall.save(LEVEL, "a.json", force=True)
    assert thinwall.load("a.json") == LEVEL


@pytest.mark.linux
def test_a_write_that_runs_out_of_space_leaves_the_old_files_as_they_were():
    import resource

    before = {"a.uvtt": b"old map", "a-uvtt-key.txt": b"old key"}
    for name, data in before.items():
        Path(name).write_bytes(data)

    def little_space():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    done = thinwall_command(
        "export", "--seed", "1", "-o", "a.uvtt", "--force", preexec_fn=little_space
    )
    assert_one_line(done, 1, "Cannot write a.uvtt")
    assert contents() == before


@pytest.mark.parametrize("seed", ["../x", "a.b", "$(x)", "洞窟", "", "-", "CON", "a\nb", "é" * 999])
@pytest.mark.slow
def test_any_seed_is_safe_in_every_file_name_and_export(seed):
    level = thinwall.generate(seed, size=(12, 12))
    first, second = (write_bundle(Job(level, Path("out"))) for _ in range(2))
    assert second == Path("out", f"{first.name}-2") and first.parent == Path("out")
    files = [path.name.replace(".foundry", "") for path in first.rglob("*.*")]
    assert len(files) == 18 and all(name.count(".") == 1 for name in files)
    (stored,), (tiled,) = first.glob("*.json"), first.glob("*.tmj")
    assert thinwall.load(stored) == level
    assert json.loads(tiled.read_bytes())["properties"][0]["value"] == level.seed


@pytest.mark.parametrize("rival", ["a.tmj", "a-tiles.png"])
def test_of_two_exports_to_one_name_one_is_refused_even_without_hard_links(monkeypatch, rival):
    def overtaken():
        Path(rival).write_bytes(b"the other export")
        yield b"ours"

    monkeypatch.delattr(os, "link")
    with pytest.raises(ThinwallError, match=f"{rival} exists"):
        write_whole({Path("a.tmj"): [b"ours"], Path("a-tiles.png"): overtaken()}, force=False)
    assert contents() == {rival: b"the other export"}


def test_of_many_commands_that_export_to_one_name_at_once_one_says_wrote():
    def export(seed):
        return thinwall_command("export", "--seed", seed, "--size", "100x100", "-o", "a.tmj")

    with ThreadPoolExecutor(4) as threads:
        runs = list(threads.map(export, range(4)))
    (winner,) = (seed for seed, done in enumerate(runs) if done.returncode == 0)
    assert json.loads(Path("a.tmj").read_bytes())["properties"][0]["value"] == str(winner)
    assert contents().keys() == {"a.tmj", "a-tiles.png"}


@pytest.mark.linux
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_force_writes_through_a_link_and_keeps_the_mode_and_the_owner(mode):
    Path("vault").mkdir()
    (real := Path("vault/real.json")).write_text("old")
    real.chmod(mode)
    owner = (1234, 5678) if os.getuid() == 0 else (os.getuid(), os.getgid())
    os.chown(real, *owner)
    Path("a.json").symlink_to(real)
    thinwall.save(LEVEL, "a.json", force=True)
    assert Path("a.json").is_symlink() and thinwall.load(real) == LEVEL
    assert (real.stat().st_mode & 0o777, real.stat().st_uid, real.stat().st_gid) == (mode, *owner)


@pytest.mark.linux
def test_what_replaces_a_private_file_is_never_open_to_others():
    def peek():
        yield b"secret"
        assert [part.stat().st_mode & 0o777 for part in Path().glob(".*.part")] == [0o600]

    Path("a.json").touch(0o600)
    write_whole({Path("a.json"): peek()}, force=True)
    assert contents() == {"a.json": b"secret"}


@pytest.mark.linux
def test_a_link_to_nothing_is_written_through_only_with_force():
    Path("a.json").symlink_to("real.json")
    with pytest.raises(ThinwallError, match="exists"):
        thinwall.save(LEVEL, "a.json")
    thinwall.save(LEVEL, "a.json", force=True)
    assert thinwall.load("real.json") == LEVEL


def test_nothing_meant_for_players_carries_the_seed():
    folder = write_bundle(Job(thinwall.generate("giveaway", size=(12, 12)), Path()))
    players = sorted(path.suffix for path in (folder / "players").iterdir())
    assert players == [".pdf", ".pdf", ".png", ".svg"]
    for path in folder.glob("*/*"):
        assert "giveaway" not in path.name
        assert (b"giveaway" in path.read_bytes()) == path.name.endswith("-key.txt")
        if path.suffix == ".pdf":
            assert all(
                "giveaway" not in it.get_textpage().get_text_range() for it in PdfDocument(path)
            )
        elif path.suffix == ".png":
            assert Image.open(BytesIO(path.read_bytes())).text == {}


@pytest.mark.slow
def test_a_bundle_says_what_the_level_is_too_large_for_and_how_far_it_has_got():
    told = []
    folder = write_bundle(Job(thinwall.generate(1, size=(1024, 8)), Path(), progress=told.append))
    assert ".foundry.json: Foundry's squares" in (folder / "left-out.txt").read_text()
    assert list(folder.glob("tabletop/*.uvtt")) and told == sorted(told) and told[-1] == 1


@pytest.mark.parametrize("ending", [".json", ".foundry.json", ".svg"])
def test_depths_are_a_file_each(ending):
    written = thinwall.export(LEVEL, f"my.cave{ending}", depths=3, bare=True)
    assert {path.name for path in written} >= {f"my.cave-{depth}{ending}" for depth in (1, 2, 3)}
    together = contents()
    second = thinwall.generate("1@2", size=(16, 16))
    thinwall.export(second, f"my.cave-2{ending}", force=True, bare=True)
    assert contents() == together


def test_a_bundle_that_fails_leaves_no_folder():
    with pytest.raises(ThinwallError):
        write_bundle(Job(replace(LEVEL, start=(99, 99)), Path()))
    assert contents() == {}


@pytest.mark.parametrize("holds, saved", [(3, True), (99, False)])
def test_on_windows_a_file_that_a_scanner_holds_is_waited_for(monkeypatch, holds, saved):
    refusals, replace_for_real = iter(range(holds)), os.replace

    def replace_unless_held(*paths):
        if next(refusals, None) is not None:
            error = PermissionError(13, "Access is denied")
            error.winerror = 5
            raise error
        replace_for_real(*paths)

    monkeypatch.setattr(os, "replace", replace_unless_held)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with suppress(ThinwallError):
        thinwall.save(LEVEL, "a.json")
    assert list(contents()) == (["a.json"] if saved else [])


@pytest.mark.parametrize("word", ["गुफा", "ถ้ำลึก", "Ho\u0308hle"])
def test_a_bundle_is_named_after_the_level_with_the_marks_of_its_letters(word):
    level = replace(thinwall.generate(1, size=(8, 8)), title=f"../The {word}")
    assert file_name_for(level) == f"The-{normalize('NFC', word)}"
    assert file_name_for(replace(level, title="")) == "thinwall-caverns-1"


@pytest.mark.parametrize(
    ("purpose", "endings"),
    [
        ("paper", {".json", ".pdf"}),
        ("tabletop", {".json", ".md", ".png", ".txt", ".uvtt"}),
        ("engine", {".json", ".png", ".tmj", ".tmx", ".tscn"}),
    ],
)
def test_a_bundle_has_only_the_files_for_its_purpose(purpose, endings):
    folder = write_bundle(Job(thinwall.generate(1, size=(8, 8)), Path()), purpose)
    assert {path.suffix for path in folder.rglob("*") if path.is_file()} == endings
    assert all(any(path.iterdir()) for path in folder.iterdir() if path.is_dir())
