# `pyinstaller build.spec` makes dist/thinwall/thinwall.
# ruff: noqa: F821  (PyInstaller supplies Analysis, PYZ, SPECPATH and the like)

import gc
import sys
from pathlib import Path

ROOT = Path(SPECPATH)
sys.path[:0] = str(ROOT / "scripts"), str(ROOT / "game")

import bundling  # noqa: E402
from thinwall.system.resources import hook_folders  # noqa: E402
from thinwall.version import VERSION  # noqa: E402

gc.disable()  # the analysis makes millions of objects, and little garbage

a = Analysis(
    [str(ROOT / "game/thinwall/__main__.py")],
    pathex=[str(ROOT / "game")],
    hookspath=hook_folders(),
    excludes=bundling.UNUSED_MODULES,
    runtime_hooks=[str(ROOT / "scripts/early_hook.py")],
)
if sys.platform == "linux":
    # The graphics driver must find the machine's own X11, C++ and font libraries, not ours.
    a.exclude_system_libraries()
    a.binaries = bundling.stripped(a.binaries, Path(workpath) / "stripped")
a.datas, a.binaries = bundling.trimmed(a.datas), bundling.trimmed(a.binaries)

icon = str(ROOT / "assets/icon.png") if sys.platform != "linux" else None
alike = {"exclude_binaries": True, "icon": icon, "upx": False}
archive = PYZ(a.pure)
programs = [EXE(archive, a.scripts, name="thinwall", console=True, **alike)]  # also the command
if sys.platform == "win32":
    # A console cannot be hidden there, so players get a program that has none.
    programs.append(EXE(archive, a.scripts, name="Play Thinwall", console=False, **alike))
# A macOS app is put together from the list of data files, so the notices must be on that.
notices = Path(workpath) / "NOTICES.txt"
notices.write_text(bundling.notices([*a.pure, *a.binaries, *a.datas]), "utf-8")
datas = [*a.datas, (notices.name, str(notices), "DATA")]
folder = COLLECT(*programs, a.binaries, datas, name="thinwall", upx=False)
(Path(folder.name) / notices.name).write_bytes(notices.read_bytes())

if sys.platform == "darwin":
    app = BUNDLE(
        folder,
        name="Thinwall.app",
        icon=icon,
        version=".".join(VERSION.split(".")[:3]),
        bundle_identifier="game.thinwall.Thinwall",
        # A console program's bundle would otherwise get no Dock icon, and no keyboard.
        info_plist={"LSBackgroundOnly": False, "NSHighResolutionCapable": True},
    )
