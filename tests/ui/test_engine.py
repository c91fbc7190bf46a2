"""What the game leaves out of arcade. A fresh process is needed, as the tests have all of it."""

import subprocess
import sys

PROGRAM = """
import sys
from thinwall.ui.engine import set_up_engine

set_up_engine()
import thinwall.ui.app

print(*sys.modules)
"""


def test_the_game_starts_without_arcades_physics_and_tiled_reader():
    run = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    loaded = set(run.stdout.split())
    assert "arcade.sprite_list" in loaded
    assert not loaded & {"pymunk", "pytiled_parser.layer", "arcade.tilemap.tilemap"}
