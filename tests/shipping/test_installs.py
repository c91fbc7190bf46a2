"""Installing into a clean environment outside the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.linux


def run(*words):
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def a_wheel():
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", "wheels", ROOT)
    return next(Path("wheels").glob("*.whl"))


def a_git_url():
    """A repository of the files as they are now, committed or not."""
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
    run(sys.executable, "-m", "venv", "clean")
    run("clean/bin/pip", "install", package())
    shutil.rmtree("repo", ignore_errors=True)
    run("clean/bin/thinwall", "--tour", "--trace", "trace")
    assert "toured" in Path("trace").read_text()
    assert list(Path("clean").glob("lib/*/site-packages/thinwall/py.typed"))
