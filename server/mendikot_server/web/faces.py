"""The page's faces, for the pictures that people save."""

from pathlib import Path


def read_faces() -> str:
    return (Path(__file__).with_name("static") / "drawings/faces.svg").read_text(encoding="utf-8")
