"""Exporting from the window. It runs in another process, as a thread would stall the frames."""

from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

from platformdirs import user_documents_path

from thinwall.cavern.level import Level
from thinwall.formats.bundle import write_bundle


def start_export(level: Level) -> Future[Path]:
    """Begin writing the bundle. Python waits for it on quitting."""
    pool = ProcessPoolExecutor(1, get_context("spawn"))
    bare = replace(level)  # without what it has cached, it is quicker to send
    export = pool.submit(write_bundle, bare, user_documents_path() / "Thinwall")
    pool.shutdown(wait=False)
    return export
