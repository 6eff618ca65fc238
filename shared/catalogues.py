"""Keeps the translations in step with the source, and compiles them. It is not in the wheel.

python shared/catalogues.py          brings every catalogue up to date, compiles it, and lists its faults
python shared/catalogues.py CODE     does the same for one language, and starts it if it is new

"""

import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_keywords
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
LOCALE_FOLDER = ROOT / "shared/mendikot_player/locale"

# Which arguments of each call are text. A Sentence has one, or two if it has a plural.
_KEYWORDS = parse_keywords(
    ["msg", "msg_in:1c,2", "plural:1,2", "same_plural:1,1", "Sentence:1,1t", "Sentence:1,2,2t"]
)
_PLACEHOLDER = re.compile(r"\{(\w+)(?::([\w,]+))?\}")
_FORMS = {"", "bare", "cap", "lower", "mark", "marked", "oblique"}
_HEADER = (
    "# Mendikot in {language}. Model-made, and not yet checked by a native speaker.\n# See docs/languages.md."
)


def template() -> Catalog:
    """Every message in the source, with its comments and the files that use it."""
    found = Catalog(project="Mendikot", fuzzy=False)
    packages = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["hatch"]
    for package in packages["build"]["targets"]["wheel"]["packages"]:
        messages = extract_from_dir(
            ROOT / package,
            keywords=_KEYWORDS,
            comment_tags=["Translators:"],
            strip_comment_tags=True,
        )
        for file, _, text, comments, context in messages:
            # A line's number is left out, or every edit of the source would change every catalogue.
            place = f"{Path(package).name.removeprefix('mendikot_')}/{file}", 0
            found.add(text, None, [place], auto_comments=comments, context=context).flags.clear()
    return found


def read(file: Path) -> Catalog:
    with file.open("rb") as stream:
        return read_po(stream)


def update(file: Path, source: Catalog) -> None:
    """Add the messages that are new, and drop those that have gone."""
    old = read(file) if file.exists() else Catalog(file.stem)
    header = (
        old.header_comment
        if file.exists()
        else _HEADER.format(language=old.locale and old.locale.english_name)
    )
    new = Catalog(file.stem, header_comment=header, project="Mendikot", fuzzy=False)
    new.mime_headers = [
        (name, value) for name, value in old.mime_headers if "Date" in name or name == "Plural-Forms"
    ]
    new.version = new.msgid_bugs_address = new.last_translator = new.language_team = ""
    new.revision_date = new.creation_date
    for message in _entries(source):
        known, entry = old.get(message.id, message.context), message.clone()
        empty = ("",) * new.num_plurals if message.pluralizable else ""
        entry.string = known.string if known and known.id == message.id else empty
        entry.user_comments, entry.flags = known.user_comments if known else [], set()
        new[entry.id] = entry
    with file.open("wb") as stream:
        write_po(stream, new, width=0, include_lineno=False)


def faults(file: Path, source: Catalog) -> Iterator[str]:
    catalogue = read(file)
    for message in _entries(source):
        entry = catalogue.get(message.id, message.context)
        if fault := "is missing" if entry is None or entry.id != message.id else _fault(entry, catalogue):
            yield f"{file.name}: {message.id!r} {fault}"
    for entry in _entries(catalogue):
        if source.get(entry.id, entry.context) is None:
            yield f"{file.name}: {entry.id!r} is stale"


def compile_catalogue(file: Path) -> None:
    """A faulty entry is left out, so that it reads as English."""
    catalogue = read(file)
    for entry in list(_entries(catalogue)):
        if _fault(entry, catalogue):
            catalogue.delete(entry.id, entry.context)
    with file.with_suffix(".mo").open("wb") as stream:
        write_mo(stream, catalogue)


def compile_all() -> None:
    for file in LOCALE_FOLDER.glob("*.po"):
        compile_catalogue(file)


def _entries(catalogue: Catalog) -> Iterator[Message]:
    return (message for message in catalogue if message.id)


def _fault(entry: Message, catalogue: Catalog) -> str | None:
    english, translations = _forms(entry.id), _forms(entry.string)
    if not all(translations) or entry.fuzzy:
        return "is not translated"
    if entry.pluralizable and len(translations) != catalogue.num_plurals:
        return f"needs {catalogue.num_plurals} plural forms"
    wanted = {name for text in english for name, _ in _PLACEHOLDER.findall(text)}
    for text in translations:
        found = _PLACEHOLDER.findall(text)
        # A language may leave the number out of one plural form, or put it in.
        optional = {"count"} if entry.pluralizable else set()
        if {name for name, _ in found} - optional != wanted - optional or re.search(
            "[{}]", _PLACEHOLDER.sub("", text)
        ):
            return "has other placeholders than the English"
        if any(set(forms.split(",")) - _FORMS for _, forms in found):
            return "asks for a form that there is not"
    return None


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def main(codes: list[str]) -> int:
    source = template()
    found: list[str] = []
    for file in [LOCALE_FOLDER / f"{code}.po" for code in codes] or sorted(LOCALE_FOLDER.glob("*.po")):
        update(file, source)
        compile_catalogue(file)
        found += faults(file, source)
    print("\n".join(found) or "The catalogues are whole.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
