"""The docs say what the project does."""

import re
import tomllib

import pytest

from mendikot_shared.rules.options import OPTIONS
from tests.support.paths import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def anchors(path):
    titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)", path.read_text(encoding="utf-8")):
        target = path.parent / file if file else path
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_every_source_file_that_is_named_exists():
    """The docs may give only the end of a path."""
    folders = ("client", "protocol", "server", "shared", "tests")
    files = [file.as_posix() for folder in folders for file in (ROOT / folder).rglob("*")]
    text = "\n".join(path.read_text(encoding="utf-8") for path in PAGES)
    named = set(re.findall(r"[\w/]+\.(?:py|js|d\.ts|sql)\b", text))
    assert "joining.py" in named
    assert {name for name in named if not any(file.endswith(f"/{name}") for file in files)} == set()


def test_ci_runs_the_readmes_test_command():
    (command,) = (line for line in README.splitlines() if "pytest" in line)
    assert command in (ROOT / ".ci/run").read_text().splitlines()


def test_the_install_steps_name_this_versions_wheel():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert set(re.findall(r"mendikot-([\d.]+)-py3", page("hosting.md"))) == {version}


def test_the_manual_covers_every_option():
    words = {*OPTIONS, *(value for values in OPTIONS.values() for value in values if isinstance(value, str))}
    assert {word for word in words if f"`{word}`" not in page("manual.md")} == set()


def test_the_example_of_the_public_names_runs():
    names = {}
    exec(re.search(r"```python\n(.*?)```", page("architecture.md"), re.DOTALL)[1], names)
    assert sum(names["result"].tricks) == 13
