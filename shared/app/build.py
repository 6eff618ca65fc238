"""Builds the app for this system from the installed project: a folder that needs no Python, and its zip.

pip install ".[app]"
python shared/app/build.py [OUT_DIR]
"""

import argparse
import subprocess
import sys
import sysconfig
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import PyInstaller.__main__
import pymupdf

SPEC = Path(__file__).with_name("mendikot.spec")
ICON_PIXELS = 256


def build(out: Path) -> Path:
    with TemporaryDirectory() as work:
        icon = draw_icon(Path(work, "icon.png"))
        flags = ["--noconfirm", "--log-level=WARN", f"--distpath={out}", f"--workpath={work}"]
        PyInstaller.__main__.run([*flags, str(SPEC), "--", str(icon)])
    if sys.platform == "linux":
        strip(out / "Mendikot")
    return pack(out / "Mendikot", out / f"Mendikot-{version('mendikot')}-{sysconfig.get_platform()}.zip")


def draw_icon(file: Path) -> Path:
    drawing = files("mendikot_server").joinpath("web/static/favicon.svg").read_bytes()
    (page,) = pymupdf.open(stream=drawing, filetype="svg")
    scale = ICON_PIXELS / page.rect.width
    page.get_pixmap(matrix=pymupdf.Matrix(scale, scale), alpha=True).save(file)
    return file


def strip(folder: Path) -> None:
    """Symbols for a debugger are a fifth of the zip. Some versions of strip break numpy's libraries."""
    libraries = (path for path in folder.rglob("*.so*") if not path.is_symlink())
    safe = [path for path in libraries if "numpy" not in str(path.relative_to(folder))]
    subprocess.run(["strip", "--strip-debug", *safe], check=True)


def pack(folder: Path, file: Path) -> Path:
    """Unlike shutil.make_archive, this keeps a link a link, so that no library is stored twice."""
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():
                link = ZipInfo(name)
                link.external_attr = path.lstat().st_mode << 16
                archive.writestr(link, str(path.readlink()))
            else:
                archive.write(path, name)
    return file


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Build the app for this system.")
    parser.add_argument("out", nargs="?", type=Path, default=Path("dist"), metavar="OUT_DIR")
    built = build(parser.parse_args().out.resolve())
    print(f"{built}: {built.stat().st_size / 1e6:.1f} MB")
