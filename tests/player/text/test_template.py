"""Every message in the source reaches the translators."""

import ast

import pytest

import catalogues
from mendikot_player.text.render import PLACEHOLDER
from tests.support.paths import ROOT

# Which of each function's arguments are its context, its text and its plural.
LITERALS = {"msg": [0], "msg_in": [0, 1], "plural": [0, 1], "same_plural": [0, 0]}
SOURCES = [file for top in ("client", "server", "protocol", "shared") for file in (ROOT / top).rglob("*.py")]


@pytest.fixture(scope="module")
def template():
    return catalogues.template()


@pytest.fixture(scope="module")
def calls():
    """Each call that makes a message: where it is, the function's name, and its node."""
    return [
        (f"{file.relative_to(ROOT)}:{node.lineno}", node.func.id, node)
        for file in SOURCES
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in LITERALS
    ]


def texts(function, call):
    return [getattr(call.args[place], "value", None) for place in LITERALS[function]]


def test_every_message_is_a_literal_that_babel_extracts(template, calls):
    extracted = set()
    for message in filter(lambda message: message.id, template):
        ids = message.id if message.pluralizable else [message.id]
        extracted.add((message.context, *ids) if message.context else tuple(ids))
    assert len(calls) > 500
    assert [where for where, function, call in calls if tuple(texts(function, call)) not in extracted] == []


def test_a_message_that_is_given_values_names_them_all(calls):
    def unnamed(function, call):
        named = {found[1] for text in texts(function, call) for found in PLACEHOLDER.finditer(text)}
        return {keyword.arg for keyword in call.keywords if keyword.arg} - named

    assert [where for where, function, call in calls if unnamed(function, call)] == []


def test_every_comment_for_translators_is_in_the_template(template):
    kept = " ".join(comment for message in template for comment in message.auto_comments)
    lines = [line.strip() for file in SOURCES for line in file.read_text(encoding="utf-8").splitlines()]
    comments = [line.removeprefix("# Translators: ") for line in lines if line.startswith("# Translators: ")]
    assert comments
    assert [comment for comment in comments if comment not in kept] == []
