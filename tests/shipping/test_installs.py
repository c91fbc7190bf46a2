"""Installing into a clean environment outside the checkout."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support import ROOT, assert_one_line
from thinwall.formats.export import FORMATS

pytestmark = [pytest.mark.linux, pytest.mark.slow]


def run(*words):
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(*words):
    """In the clean environment, which needs no pip of its own."""
    if not Path("clean").exists():
        run(sys.executable, "-m", "venv", "--without-pip", "clean")
    return run(sys.executable, "-m", "pip", "--python", "clean", *words)


def a_wheel():
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", "wheels", ROOT)
    return next(Path("wheels").glob("*.whl"))


def a_git_url():
    """Make a repository of the files as they are now, committed or not, and return its URL."""
    for name in run("git", "-C", ROOT, "ls-files", "-co", "--exclude-standard").splitlines():
        if (ROOT / name).exists():
            Path("repo", name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, Path("repo", name))
    git = "git", "-C", "repo", "-c", "user.name=test", "-c", "user.email=test@example.org"
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*git, *words)
    return "git+" + Path("repo").resolve().as_uri()


@pytest.mark.parametrize("package", [a_wheel, a_git_url])
def test_the_tour_passes_after_installing(display, package):
    pip("install", "--no-compile", package())
    shutil.rmtree("repo", ignore_errors=True)
    run("clean/bin/thinwall", "--tour", "--seed", "1", "--size", "30x30", "--trace", "trace")
    assert "toured" in Path("trace").read_text()
    assert list(Path("clean").glob("lib/*/site-packages/thinwall/py.typed"))
    (packages,) = Path("clean").glob("lib/*/site-packages")
    notices = {it.stem for it in packages.glob("thinwall-*/licenses/licenses/*")}
    fonts = [it.name for it in packages.glob("thinwall/assets/fonts/*")]
    assert fonts and all(font.startswith(tuple(notices)) for font in fonts)


def test_the_library_installs_without_arcade_beside_the_newest_pillow(display, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # it is started many times
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    _, *listed = (ROOT / "library-requirements.txt").read_text().splitlines()
    assert listed == [need for need in needs if not need.startswith(("arcade", "pyglet"))]
    pip("install", "--no-compile", "-r", ROOT / "library-requirements.txt")
    pip("install", "--no-compile", "--no-deps", ROOT)
    installed = dict(line.lower().split("==") for line in pip("list", "--format=freeze").split())
    assert int(installed["pillow"].split(".")[0]) >= 12
    assert not installed.keys() & {"arcade", "pyglet", "pymunk"}
    for words in (
        *(f"-o a{it}" for it in FORMATS),
        "--gm -o b.pdf",
        "--gm -o b.png",
        "--view ink -o c.png",
    ):
        command = f"clean/bin/python -Werror -m thinwall export --seed 1 --size 20x20 {words}"
        run(*command.split(), "--force")
    playing = subprocess.run(["clean/bin/thinwall"], capture_output=True, text=True)
    assert_one_line(playing, 1, "pip install", "arcade")
