"""A window hands work to another process without waiting for that to start."""

import time
from pathlib import Path

from thinwall.system.workers import Worker


class SlowToStart:
    """Becomes `len` in the worker, but only once the file `go` exists."""

    def __reduce__(self):
        return len_once_told, ()


def len_once_told():
    while not Path("go").exists():
        time.sleep(0.01)
    return len


def test_a_large_task_is_held_back_until_the_worker_has_started():
    with Worker(SlowToStart()) as worker:
        worker.give_once_started(bytes(5_000_000))
        assert not worker.done
        Path("go").touch()
        while not worker.done:
            time.sleep(0.01)
        assert worker.result() == 5_000_000
