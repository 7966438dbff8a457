"""Brings each .po file up to date with the English catalogue, and says what is left to translate.

    uv run python scripts/update_translations.py          every language
    uv run python scripts/update_translations.py da nb    only these, starting any that is new

An entry whose English has changed keeps its translation, marked fuzzy.
"""

import argparse
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from companion.messages import english, languages
from companion.messages.translation import fault_in, read_catalogue, source_of, texts_of

PACKAGE = Path(english.__file__).parents[1]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("codes", nargs="*", default=languages.codes()[1:], metavar="CODE")
    for code in parser.parse_args().codes:
        path = languages.FOLDER / f"{code}.po"
        catalogue = updated(read_catalogue(path) if path.exists() else new_catalogue(code))
        save(catalogue, path)
        left = sum(bool(entry.context and fault_in(entry, catalogue.num_plurals)) for entry in catalogue)
        print(f"{path.name}: {left} of {len(catalogue)} entries to translate or check")


def new_catalogue(code: str) -> Catalog:
    return Catalog(code, header_comment="# Scrabble Companion. See docs/translating.md.", fuzzy=False)


def updated(catalogue: Catalog) -> Catalog:
    """Babel's own update matches entries by their English, and would lose one that was reworded."""
    old = {entry.context: entry for entry in catalogue if entry.context}
    for entry in old.values():
        catalogue.delete(entry.id, entry.context)
    for key, template in english.catalogue().items():
        source, was = source_of(template), old.get(key)
        forms = 1 if isinstance(source, str) else catalogue.num_plurals
        texts = [*(texts_of(was) if was else ()), *[""] * forms][:forms]
        fuzzy = was is not None and any(texts) and (was.fuzzy or was.id != source)
        catalogue.add(
            source,
            texts[0] if isinstance(source, str) else tuple(texts),
            locations=[(place, 0) for place in places(key)],
            flags=["fuzzy"] if fuzzy else [],
            auto_comments=notes().get(key, []),
            user_comments=was.user_comments if was else [],
            context=key,
        )
    return catalogue


def save(catalogue: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False)


def places(key: str) -> list[str]:
    """The files that use a key, or the family of keys that it belongs to."""
    spellings = [key, *(key[:end] + "{" for end in range(len(key)))]
    return sorted({file for spelling in spellings for file in _uses().get(spelling, ())})


@cache
def _uses() -> dict[str, set[str]]:
    files = defaultdict(set)
    for path in PACKAGE.rglob("*"):
        if path.suffix in (".py", ".js", ".html"):
            for key, brace in re.findall(r"""["'`](\w+\.[\w-]+)\$?(\{?)""", path.read_text("utf-8")):
                files[key + brace].add(path.relative_to(PACKAGE).as_posix())
    return files


@cache
def notes() -> dict[str, list[str]]:
    """A comment in the English catalogue is about the entries below it, as far as an empty line."""
    found = {}
    for area in english.areas():
        note: list[str] = []
        for line in (PACKAGE / "messages" / "en" / f"{area}.toml").read_text("utf-8").splitlines():
            if line.startswith("#"):
                note = [line.lstrip("# ")]
            elif name := re.match(r"[\w-]+", line):
                found[f"{area}.{name[0]}"] = note
            else:
                note = []
    return found


if __name__ == "__main__":
    main()
