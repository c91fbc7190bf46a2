"""What the set-up and the build decide, for machines other than this one."""

import subprocess
import sys
from pathlib import Path

import pytest

import bundling
from tests.support import ROOT


def test_arcades_ffmpeg_is_left_out_of_the_executable():
    codec, kept = (
        "arcade/lib/libavcodec.58.dylib",
        ("PIL/_imaging.so", "/x/_imaging.so", "EXTENSION"),
    )
    entries = [(codec, f"/x/{codec}", "BINARY"), ("libavcodec.58.dylib", codec, "SYMLINK"), kept]
    assert bundling.trimmed(entries) == [kept]


@pytest.mark.linux
@pytest.mark.parametrize(
    "minor, machine, compiles", [(13, "x86_64", False), (14, "x86_64", True), (13, "aarch64", True)]
)
def test_a_compiler_is_installed_wherever_pymunk_has_no_wheel(minor, machine, compiles):
    Path("sitecustomize.py").write_text(f"import sys; sys.version_info = (3, {minor}, 0)")
    Path("venv/bin").mkdir(parents=True)
    for name in ("pip", "python"):
        Path("venv/bin", name).symlink_to("/bin/true")
    script = f"""
        . "$0"
        uname() {{ [ $# = 0 ] && echo Linux || echo {machine}; }}
        need_packages() {{ echo "$@"; }}
        need_environment ""
    """
    env = {"PATH": "/usr/bin:/bin", "PYTHONPATH": ".", "PYTHON": sys.executable, "VENV": "venv"}
    words = "bash", "-euc", script, ROOT / "scripts/setup.sh"
    assert ("gcc" in subprocess.check_output(words, env=env, text=True).split()) == compiles


@pytest.mark.linux
def test_a_python_with_ready_made_packages_is_chosen_over_a_newer_default():
    for name in "python3", "python3.13":
        Path(name).write_text(f"#!/bin/sh\necho {name}\n")
        Path(name).chmod(0o755)
    words = "bash", "-euc", '. "$0"; PATH=.; find_python', ROOT / "scripts/setup.sh"
    chosen = subprocess.check_output(words, env={"PATH": "/usr/bin:/bin"}, text=True)
    assert chosen.split()[-1] == "python3.13"
