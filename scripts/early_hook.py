"""The executable runs this before PyInstaller's own hooks, whose imports take a while."""

from thinwall.system.stopping import stop_on_signals
from thinwall.system.streams import supply_missing_streams

supply_missing_streams()
stop_on_signals()
