"""These need the Pythons that scripts/other_systems sets up, and it runs them."""

import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def systems():
    return Path(os.environ["SYSTEMS"])


@pytest.fixture
def run():
    def run(*words, timeout=300, **env):
        options = {"capture_output": True, "text": True, "errors": "replace", "timeout": timeout}
        return subprocess.run(words, env=os.environ | env, **options)

    return run
