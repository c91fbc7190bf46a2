import pytest

from tests.support import ROOT
from thinwall.version import GENERATOR_VERSION


@pytest.mark.parametrize("python", ["x86-64-python", "windows-python"])
def test_seeds_give_the_same_levels(systems, run, python):
    done = run(systems / python, ROOT / "scripts/catalogue.py", timeout=3600)
    assert done.stdout == (ROOT / f"tests/catalogue/v{GENERATOR_VERSION}.txt").read_text()
