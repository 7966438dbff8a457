"""Builds the built-in word lists, each with its notice, from Debian's and npm's packages."""

import gzip
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path

import click
from marisa_trie import LABEL_ORDER, Trie

from companion.rules import TILE_SETS, TileSet
from companion.words.builtin import LANGUAGES, LISTS_FOLDER
from companion.words.spelling import Spelling
from companion.words.wordlist import LONGEST_WORD
from scripts.word_lists.sources import Sources

CORRECTIONS = tomllib.loads(Path(__file__).with_name("corrections.toml").read_text(encoding="utf-8"))
# Up to SCOWL's size 20 are words that everyone knows. The drill deals its racks from them.
_FAMILIAR_SIZE, _EVERYDAY_SIZE = 20, 50
_VOWEL = re.compile("[AEIOUYÄÖÜÅĄĘÓ]")
_ROMAN_NUMERAL = re.compile("M{0,3}(C[MD]|D?C{0,3})(X[CL]|L?X{0,3})(I[XV]|V?I{0,3})")
_ENGLISH_ENDINGS = ("S", "ES", "ED", "D", "ING", "ER", "ERS", "Y", "IES", "IER", "IEST")
_POLISH_ENDINGS = (
    "",
    "a",
    "ach",
    "ami",
    "e",
    "em",
    "i",
    "ie",
    "iem",
    "o",
    "om",
    "owi",
    "u",
    "y",
    "ów",
    "ą",
    "ę",
)
_SHORTEST_RUDE_STEM, _LONGEST_ENDING = 5, 4  # letters; shorter stems begin too many innocent words


def playable(entries: Iterable[str], tile_set: TileSet, corrections: Mapping[str, str]) -> set[str]:
    """The entries as tiles spell them, without abbreviations and with the corrections made."""
    spell, removed = Spelling(tile_set.alphabet), set(corrections.get("remove", "").split())
    tiles = "|".join(sorted(tile_set.alphabet, key=len, reverse=True))
    fits = re.compile(f"(?=...)(?>{tiles}){{2,{LONGEST_WORD}}}").fullmatch
    for brand in corrections.get("brands", "").split():
        removed |= {brand.removesuffix("a") + ending for ending in _POLISH_ENDINGS}
    words = {spell(entry) for entry in entries if entry not in removed}
    kept = {
        word for word in words if fits(word) and _VOWEL.search(word) and not _ROMAN_NUMERAL.fullmatch(word)
    }
    return kept | set(map(spell, f"{corrections['two']} {corrections.get('add', '')}".split()))


def rude_forms(code: str, rude: Iterable[str], words: Trie) -> set[str]:
    """Each rude word that the list has, and what look like its inflections."""
    spell, corrections = Spelling(TILE_SETS[code].alphabet), CORRECTIONS[code]
    polite = set(map(spell, corrections.get("polite", "").split()))
    roots = set(map(spell, [*rude, *corrections.get("rude", "").split()])) - polite
    forms = set()
    for root in filter(words.__contains__, roots):
        stem = re.sub("(EN|[AEI]RE?|[AIY]Ć|[AEIOY])$", "", root)
        if code == "en":
            stems = {root, root + root[-1], root.removesuffix("Y")} if len(root) > 3 else ()
            forms |= {root, f"{root}S", *(stem + ending for stem in stems for ending in _ENGLISH_ENDINGS)}
        elif len(stem) >= _SHORTEST_RUDE_STEM:
            forms |= {word for word in words.iterkeys(stem) if len(word) <= len(stem) + _LONGEST_ENDING}
        else:
            forms |= {
                root,
                *(root + ending for ending in ("S", "N", "E", "EN")),
                *(stem + v for v in "AEIOY"),
            }
    return {word for word in forms - polite if word in words}


def _write_words(path: Path, words: Iterable[str]) -> None:
    # With no time in the header, the same packages always give the same file.
    path.write_bytes(gzip.compress("\n".join(sorted(words)).encode(), mtime=0))


def _write_notice(path: Path, files: str, notices: Mapping[str, str]) -> None:
    opening = (
        f"{files}: a modified selection from {' and '.join(notices)}, made by scripts/word_lists.\n"
        "It is not an official word list. It is under its sources' licences, whose notices follow "
        "unchanged.\n"
    )
    body = "".join(f"\n===== {source} =====\n\n{notice}" for source, notice in notices.items())
    path.write_text(opening + body, encoding="utf-8", newline="\n")


@click.command()
@click.argument("codes", nargs=-1, type=click.Choice(LANGUAGES))
@click.option("--downloads", default="build/word-lists", type=click.Path(path_type=Path), show_default=True)
@click.option("--wordnik", default="../shared/wordnik", type=click.Path(path_type=Path), show_default=True)
def main(codes: tuple[str, ...], downloads: Path, wordnik: Path) -> None:
    """Rebuild these languages' lists, or all. It needs apt-get, npm, simplemma and wordfreq.

    --wordnik is a folder with the gzipped list and the LICENSE of github.com/wordnik/wordlist.
    """
    downloads.mkdir(parents=True, exist_ok=True)
    sources = Sources(downloads.resolve(), wordnik)
    for code in codes or LANGUAGES:
        folder = LISTS_FOLDER / code
        folder.mkdir(parents=True, exist_ok=True)
        words = Trie(playable(sources.entries(code), TILE_SETS[code], CORRECTIONS[code]), order=LABEL_ORDER)
        (folder / "words.marisa").write_bytes(words.tobytes())
        rude = rude_forms(code, sources.rude(code), words)
        if code == "en":
            # This source also lists everyday words that were once somebody's insult.
            everyday = set(map(str.upper, sources.scowl(_EVERYDAY_SIZE)))
            rude |= rude_forms(code, set(map(str.upper, sources.slurs())) - everyday, words) - everyday
        _write_words(folder / "rude.txt.gz", rude)
        if code == "en":
            familiar = (word for word in map(str.upper, sources.scowl(_FAMILIAR_SIZE)) if word in words)
            _write_words(folder / "familiar.txt.gz", set(familiar))
        _write_notice(folder / "NOTICE", f"The {TILE_SETS[code].name} list", sources.notices(code))
        click.echo(f"{code}: {len(words):,} words, of which the family filter hides {len(rude):,}")
    _write_notice(LISTS_FOLDER / "NOTICE", "Each rude.txt.gz", sources.rude_notices())


if __name__ == "__main__":
    main()
