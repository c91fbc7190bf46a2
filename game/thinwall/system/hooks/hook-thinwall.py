"""PyInstaller reads this, and then bundles our tiles, styles and shaders with any program."""

from importlib.metadata import files

from thinwall.system.resources import ASSETS, SHADERS

datas = [(str(ASSETS), "thinwall/assets"), (str(SHADERS), "thinwall/arcade/shaders")]


# tomli is compiled, and imports a helper whose name PyInstaller cannot see.
hiddenimports = [it.name.split(".")[0] for it in files("tomli") or () if "__mypyc" in it.name]
