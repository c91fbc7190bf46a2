"""Where the command starts: as `thinwall`, as `python -m thinwall`, and in the executable."""

import sys

from thinwall.system.garbage import collect_seldom
from thinwall.system.stopping import stop_on_signals


def main() -> None:
    stop_on_signals()  # before the slow imports, so that an early Ctrl-C is handled too
    collect_seldom()
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()  # in the executable, a worker process starts here too

    from thinwall.command import cli

    cli.main()


if __name__ == "__main__":
    main()
