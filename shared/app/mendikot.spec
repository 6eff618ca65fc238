# What PyInstaller puts in the app's folder. build.py runs this, and gives it the icon.
import sys
from importlib.metadata import files

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

(icon,) = sys.argv[1:]
ours = sorted({file.parts[0] for file in files("mendikot") if file.suffix == ".py"})
if not ours:
    sys.exit('The app is built from an install that is not editable. Run: pip install ".[app]"')

analysis = Analysis(
    ["entry.py"],
    # Workers and some features are imported by name, and zeroconf's compiled modules hide their imports.
    hiddenimports=[module for package in [*ours, "zeroconf"] for module in collect_submodules(package)],
    datas=[
        (icon, "."),
        *(file for package in ours for file in collect_data_files(package)),
        *copy_metadata("mendikot", recursive=True),  # our version, and the libraries' licences
    ],
    excludes=["PIL", "pydoc_data", "readline", "setuptools", "tkinter"],
    noarchive=True,  # or else each of the three programs holds every module
)
modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(modules, analysis.scripts, name=name, console=console, icon=icon, exclude_binaries=True, upx=False)


COLLECT(
    # With no console, Windows shows a fault in a dialog even when Python cannot start, as inside the zip.
    program("Mendikot", console=sys.platform != "win32"),
    program("mendikot-server", console=True),
    program("mendikot-client", console=True),
    analysis.binaries,
    analysis.datas,
    name="Mendikot",
    upx=False,
)
