"""What a program has to load."""

import subprocess
import sys


def test_making_and_saving_a_level_loads_nothing_that_draws():
    program = "import sys, thinwall; thinwall.dumps(thinwall.generate(1)); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "thinwall.generation" in loaded
    assert not {"PIL", "uharfbuzz", "arcade", "thinwall.art.scene"} & set(loaded)
