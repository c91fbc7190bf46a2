"""The executable runs this before PyInstaller's own hooks, whose imports take a while."""

from thinwall.system.stopping import stop_on_signals

stop_on_signals()
