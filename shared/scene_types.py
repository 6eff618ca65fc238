"""Writes the page's scenes.d.ts from the Python types of its messages. It is not in the wheel.

python shared/scene_types.py

It walks the fields itself, since `msgspec.inspect` refuses a union that holds a class such as QrCode.
"""

import importlib
import json
import pkgutil
from collections.abc import Iterable, Iterator
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Struct
from msgspec.structs import FieldInfo, fields

import mendikot_player
from mendikot_server import host, web
from mendikot_server.web.phone import messages

FILE = Path(web.__file__).with_name("static") / "scenes.d.ts"
HEADER = "// The messages between the page and its server. Do not edit: run `python shared/scene_types.py`."

_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
# These are no structs. The phone's encoder gives them their form.
_ENCODED = {
    "Text": "(string | [text: string, kind: string, about: string | number])[]",
    "QrCode": '{ type: "QrCode"; url: string; rows: string[] }',
}


class Declarations:
    """Spells Python types in TypeScript. A struct that has subclasses among `structs` is their union."""

    def __init__(self, structs: Iterable[type[Struct]]) -> None:
        self._structs = sorted(structs, key=lambda struct: (struct.__name__, struct.__module__))
        self._named: list[type] = []

    def of(self, roots: set[type[Struct]]) -> Iterator[str]:
        """Declare the union of `roots` as Message, and then every class that they lead to."""
        yield f"export type Message = {self._union(it for it in self._structs if it in roots)};"
        for cls in self._named:  # which grows as each declaration names more
            yield f"export type {self._name(cls)} = {self._declare(cls)};"

    def _declare(self, cls: type) -> str:
        if cls.__name__ in _ENCODED:
            return _ENCODED[cls.__name__]
        if issubclass(cls, Enum):
            return " | ".join(json.dumps(member.value) for member in cls)
        if not issubclass(cls, Struct):
            raise TypeError(f"a message cannot hold a {cls.__name__}")
        if subclasses := [it for it in self._structs if cls in it.__bases__]:
            return self._union(subclasses)
        members = [*_tag(cls), *(self._field(cls, field) for field in fields(cls))]
        return f"{{ {'; '.join(members)} }}"

    def _field(self, struct: type[Struct], field: FieldInfo) -> str:
        spelt = self._spell(field.type)
        if field.required or not struct.__struct_config__.omit_defaults:
            return f"{field.encode_name}: {spelt}"
        return f"{field.encode_name}?: {spelt.removesuffix(' | null') if field.default is None else spelt}"

    def _spell(self, hint: Any) -> str:
        origin, parts = get_origin(hint), get_args(hint)
        if origin is None:
            return _PLAIN.get(hint) or self._name(hint)
        if origin is Annotated:
            return self._spell(parts[0])
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, UnionType):
            return self._union(parts)
        if origin is dict:
            return f"Record<string, {self._spell(parts[1])}>"
        if origin is list or parts[-1] is ...:
            item = self._spell(parts[0])
            return f"({item})[]" if " | " in item else f"{item}[]"
        if origin is tuple:
            return f"[{', '.join(map(self._spell, parts))}]"
        raise TypeError(f"a message cannot hold a {hint}")

    def _union(self, hints: Iterable[Any]) -> str:
        return " | ".join(map(self._spell, hints))

    def _name(self, cls: type) -> str:
        """Of two classes with one name, the one that is further from the messages gets a number."""
        if cls not in self._named:
            self._named.append(cls)
        place = [it for it in self._named if it.__name__ == cls.__name__].index(cls)
        return f"{cls.__name__}{place + 1 if place else ''}"


def _tag(struct: type[Struct]) -> list[str]:
    """The field that tells a struct from the others in a union, if it has one."""
    config = struct.__struct_config__
    return [f"{config.tag_field}: {json.dumps(config.tag)}"] if config.tag_field else []


def _structs() -> Iterator[type[Struct]]:
    for package in (mendikot_player, web, host):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            for value in vars(importlib.import_module(module.name)).values():
                if isinstance(value, type) and issubclass(value, Struct) and value.__module__ == module.name:
                    yield value


def source() -> str:
    structs = set(_structs())
    roots = {struct for struct in structs if struct.__module__ == messages.__name__ and _tag(struct)}
    return "\n".join([HEADER, "", *Declarations(structs).of(roots), ""])


if __name__ == "__main__":
    FILE.write_text(source(), encoding="utf-8", newline="\n")
