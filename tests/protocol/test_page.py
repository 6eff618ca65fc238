"""docs/protocol.md against the code."""

import asyncio
import re
import sys

import msgspec.inspect as types
import pytest

from mendikot_protocol import DEFAULT_PORT, SERVICE_TYPE, VERSION, limits
from mendikot_protocol.codec import REPLIES, REQUESTS, decode_request
from mendikot_protocol.errors import Code
from mendikot_protocol.events import EventKind, MoverKind, PollKind
from mendikot_protocol.people import FACES
from mendikot_protocol.replies import Phase
from mendikot_protocol.requests import Hello
from mendikot_protocol.setup import PACES
from mendikot_shared.bots import LEVELS
from mendikot_shared.rules.options import OPTIONS
from tests.support.paths import ROOT
from tests.support.process import server_process

PAGE = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
PLAIN = {types.IntType: "int", types.StrType: "str", types.BoolType: "bool", types.AnyType: "any"}
PLAIN[types.FloatType] = "float"
DEFAULTS = {None: "nil", True: "true", False: "false", (): "[]", "": '""'}


def section(title, level=2):
    return re.search(rf"^#{{{level}}} {title}\n(.*?)(?=^#{{2,{level}}} |\Z)", PAGE, re.M | re.S)[1]


def rows(text):
    return [line.split("|")[1:-1] for line in text.splitlines() if line.startswith("| `")]


def quoted(cell):
    return re.findall(r"`([^`]+)`", cell)


def written(kind, nested):
    """A type in the page's notation. The structs that it mentions are added to `nested`."""
    match kind:
        case types.StructType():
            nested[kind.cls.__name__] = fields_of(kind, nested)
            return kind.cls.__name__
        case types.UnionType():
            some = [written(one, nested) for one in kind.types if not isinstance(one, types.NoneType)]
            return " or ".join(some) + "?" * kind.includes_none
        case types.VarTupleType():
            return f"[{written(kind.item_type, nested)}]"
        case types.TupleType():
            return f"[{', '.join(written(item, nested) for item in kind.item_types)}]"
        case types.DictType():
            return f"{{{written(kind.value_type, nested)}}}"
        case types.LiteralType():
            return "str"
    return PLAIN[type(kind)]


def fields_of(struct, nested):
    found = set()
    for field in struct.fields:
        default = field.default if type(field.default) in (int, float) else DEFAULTS.get(field.default)
        may_omit = struct.cls.__module__.startswith("mendikot_protocol") and not field.required
        if field.name != "request_id":  # the page gives this once, for every message
            found.add(f"{field.encode_name}: {written(field.type, nested)}" + f" = {default}" * may_omit)
    return found


@pytest.mark.parametrize(("title", "messages"), [("Requests", REQUESTS), ("Replies", REPLIES)])
def test_every_message_with_its_fields_types_and_defaults(title, messages):
    on_page = {quoted(name)[0]: set(quoted(fields)) for name, fields, _ in rows(section(title))}
    assert on_page == {name: fields_of(types.type_info(kind), {}) for name, kind in messages.items()}


def test_every_nested_type():
    nested = {}
    for kind in (*REQUESTS.values(), *REPLIES.values()):
        fields_of(types.type_info(kind), nested)
    on_page = {
        name: {field for fields, _ in rows(section(f"`{name}`", 3)) for field in quoted(fields)}
        for name in re.findall(r"^### `(\w+)`", section("Types"), re.M)
    }
    assert on_page == nested


def test_every_code():
    assert sorted(quoted(code)[0] for code, _ in rows(section("Codes"))) == sorted(Code)


def test_every_kind_of_event_and_poll():
    assert sorted(quoted(kind)[0] for kind, *_ in rows(section("Events"))) == sorted(EventKind)
    assert all(f"`{kind}`" in section("`PollInfo`", 3) for kind in PollKind)
    assert all(f"`{kind}`" in section("`Mover`", 3) for kind in MoverKind)


def test_every_limit():
    on_page = {quoted(name)[0]: int(value) for name, value, _ in rows(section("Limits"))}
    assert on_page == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_the_values_of_words():
    def meaning(kind, field):
        return next(text for name, text in rows(section(f"`{kind}`", 3)) if f"`{field}:" in name)

    for option, values in (
        (option, values) for option, values in OPTIONS.items() if isinstance(values, tuple)
    ):
        assert set(quoted(meaning("Rules", option))) == set(map(str, values))
    for option, values in (
        (option, values) for option, values in OPTIONS.items() if isinstance(values, range)
    ):
        assert f"{values[0]} to {values[-1]}" in meaning("Rules", option)
    assert tuple(quoted(meaning("TableInfo", "phase"))) == Phase.__args__
    assert tuple(quoted(meaning("SeatInfo", "level"))) == LEVELS
    assert tuple(quoted(meaning("RosterEntry", "face"))) == FACES
    assert quoted(meaning("TableInfo", "pace")) == list(PACES)
    seconds = [float(number) for number in re.findall(r"\d[.\d]*", meaning("TableInfo", "pace"))]
    assert seconds == [pace.bot for pace in PACES.values()] + [pace.rest for pace in PACES.values()]


def test_the_constants_and_the_example_frame():
    for fact in (f"Version {VERSION}.", f"port {DEFAULT_PORT}", f"`{SERVICE_TYPE}`"):
        assert fact in PAGE
    words = re.search(r"```\n(.*)\n", section("Frames"))[1].split()
    example = b"".join(word[1:-1].encode() if word[0] == '"' else bytes.fromhex(word) for word in words)
    assert int.from_bytes(example[:4], "big") == len(example) - 4
    assert decode_request(example[4:]) == Hello(1)


async def test_the_small_client_plays_a_match(tmp_path):
    code = re.search(r"```python\n(.*?)```", PAGE, re.S)[1]
    imported = set(re.findall(r"^(?:import|from) (\w+)", code, re.M))
    assert imported - sys.stdlib_module_names == {"msgpack"}
    async with server_process(tmp_path, "--bots", "easy", "--trump", "band-ask", "--target", "4") as server:
        client = await asyncio.create_subprocess_exec(
            sys.executable, "-c", code, "127.0.0.1", str(server.port), stdout=asyncio.subprocess.PIPE
        )
        said, _ = await client.communicate()
    winner, *score = map(int, re.fullmatch(r"Team (\d) has won, (\d) to (\d)\.\s+", said.decode()).groups())
    assert (client.returncode, score[winner] >= 4) == (0, True)
