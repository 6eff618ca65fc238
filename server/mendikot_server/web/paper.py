"""The page's styles for paper, for the pages that a terminal saves to be printed."""

from pathlib import Path


def read_paper_style() -> str:
    return (Path(__file__).with_name("static") / "printing/paper.css").read_text(encoding="utf-8")
