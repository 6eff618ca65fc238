"""Whether the owner has said yes to a tunnel. It is an empty file in the data folder."""

from contextlib import suppress
from pathlib import Path

_FILE = ".tunnel-agreed"  # the dot keeps it out of a copy, so whoever restores one is asked afresh


def is_given(data_dir: Path) -> bool:
    return (data_dir / _FILE).exists()


def note(data_dir: Path) -> None:
    """If it cannot be saved, the owner is only asked again."""
    with suppress(OSError):
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        (data_dir / _FILE).touch()
