"""Build the executable, and pack it into dist/thinwall-VERSION-SYSTEM-MACHINE.tar.gz or .zip."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

from thinwall.version import VERSION

ROOT = Path(__file__).parents[1]


def main() -> None:
    build = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", "build.spec"]
    subprocess.run(build, cwd=ROOT, check=True)
    dist = ROOT / "dist"
    for name in ("README.md", "CHANGELOG.md", "LICENSE"):
        shutil.copy(ROOT / name, dist / "thinwall")
    shutil.copytree(ROOT / "docs", dist / "thinwall/docs")
    if sys.platform == "darwin":
        # The app holds all that the folder does, so the command becomes a link into it.
        shutil.rmtree(dist / "thinwall/_internal")
        (dist / "Thinwall.app").rename(dist / "thinwall/Thinwall.app")
        (dist / "thinwall/thinwall").unlink()
        (dist / "thinwall/thinwall").symlink_to("Thinwall.app/Contents/MacOS/thinwall")
    name = f"thinwall-{VERSION}-{platform.system()}-{platform.machine()}".lower()
    form = "zip" if sys.platform == "win32" else "gztar"  # a zip would lose links and modes
    print(shutil.make_archive(str(dist / name), form, dist, "thinwall"))


if __name__ == "__main__":
    main()
