"""The docs say what the project does."""

import re
import tomllib

import pytest

from mendikot_shared.rules.options import OPTIONS
from tests.support.paths import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    targets = re.findall(r"\]\((?!https://)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = (line for line in README.splitlines() if "pytest" in line)
    assert command in (ROOT / ".ci/run").read_text().splitlines()


def test_the_readme_names_this_versions_wheel():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert set(re.findall(r"mendikot-([\d.]+)-py3", README)) == {version}


def test_the_manual_covers_every_option():
    words = {*OPTIONS, *(value for values in OPTIONS.values() for value in values if isinstance(value, str))}
    assert {word for word in words if f"`{word}`" not in page("manual.md")} == set()


def test_the_example_of_the_public_names_runs():
    names = {}
    exec(re.search(r"```python\n(.*?)```", page("architecture.md"), re.DOTALL)[1], names)
    assert sum(names["result"].tricks) == 13
