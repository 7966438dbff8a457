"""Builds the built-in English list from Debian's `scowl` package.

    apt-get download scowl && dpkg-deb -x scowl_*.deb build/scowl
    uv run python -m companion.words.build_english build/scowl

With the package installed, leave the folder out.
"""

import gzip
import re
from pathlib import Path

import click

from companion.words.builtin import ENGLISH_FOLDER

# Size 80 holds the words that word games use. Size 95 adds many that no dictionary lists.
LARGEST_SIZE = 80
# Up to size 20 are words that everyone knows. The drill deals its racks from them.
FAMILIAR_SIZE = 20
# Lower case only: that leaves out names, and entries with an apostrophe or an accent.
PLAYABLE = re.compile(r"[a-z]{2,15}")

# The corrections below are model-labelled, from each entry's meaning in general dictionaries.
LETTERS_WITH_AN_S = "bs cs ds fs gs hs js ks ls ms ns ps qs rs ss ts ws xs ys zs"
ABBREVIATIONS = "ge kb lm ln lx mb mf se csc csch dkl hhd"
# SCOWL files most of these only as abbreviations or names.
MISSING_WORDS = {
    "aa": "rough lava",
    "ab": "a stomach muscle",
    "ae": "one, in Scots",
    "al": "the Indian mulberry",
    "ar": "the letter R",
    "aw": "a cry of sympathy",
    "ed": "education",
    "el": "the letter L",
    "ew": "a cry of disgust",
    "gi": "a judo suit",
    "hm": "a sound of doubt",
    "mm": "a sound of assent",
    "mo": "a moment",
    "oe": "a grandchild, in Scots",
    "ok": "all right",
    "op": "a style of abstract art",
    "os": "a bone",
}


def english_words(scowl_lists: Path, largest_size: int = LARGEST_SIZE) -> list[str]:
    """The sorted words, in capitals, of every spelling (American, British, Canadian, Australian)."""
    entries = {
        entry
        for path in scowl_lists.glob("*-words.*")
        if int(path.suffix[1:]) <= largest_size
        for entry in path.read_text(encoding="utf-8").split()
        if PLAYABLE.fullmatch(entry)
    }
    if not entries:
        raise click.ClickException(f"There are no SCOWL lists in {scowl_lists}; install or unpack `scowl`.")
    entries -= {*LETTERS_WITH_AN_S.split(), *ABBREVIATIONS.split()}
    return sorted(word.upper() for word in entries | MISSING_WORDS.keys())


@click.command()
@click.argument("root", default="/", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(root: Path) -> None:
    """Rebuild the English list and its notice from the `scowl` package under ROOT."""
    for name, size in (("words.txt.gz", LARGEST_SIZE), ("familiar.txt.gz", FAMILIAR_SIZE)):
        words = english_words(root / "usr/share/dict/scowl", size)
        # With no time in the header, the same package always gives the same file.
        (ENGLISH_FOLDER / name).write_bytes(gzip.compress("\n".join(words).encode(), mtime=0))
        click.echo(f"{name}: {len(words):,} words")
    (ENGLISH_FOLDER / "NOTICE").write_text(
        "These lists are modified selections from SCOWL, made by companion/words/build_english.py.\n"
        "They are not official word lists. The notice of Debian's scowl package follows, unchanged.\n\n"
        + (root / "usr/share/doc/scowl/copyright").read_text(encoding="utf-8"),
        encoding="utf-8",
        newline="\n",
    )


if __name__ == "__main__":
    main()
