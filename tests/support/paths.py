"""Where the project's files are, for tests at any depth."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
CASES_FILE = ROOT / "tests/support/game/cases.json"
VERSION_1 = ROOT / "tests/support/version_1.sql"
