"""Expands a Hunspell dictionary into its inflected forms.

Hunspell's `unmunch` reads neither flags outside ASCII nor a suffix on a suffix, and Spanish needs both.
Compounds are not generated.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

# KEEPCASE marks symbols, such as those of units.
_NOT_A_WORD_ALONE = ("FORBIDDENWORD", "NEEDAFFIX", "ONLYINCOMPOUND", "KEEPCASE")


class Affix(NamedTuple):
    strip: str
    add: str
    condition: re.Pattern[str]
    flags: Sequence[str]  # those that the new form takes
    combines: bool  # with an affix at the other end


class Dictionary:
    def __init__(self, path: Path, unused: Container[str] = ()) -> None:
        """`path` is that of the .dic file. The rules with the `unused` flags make no forms."""
        self._path = path
        self._flag = re.compile(".." if "FLAG long" in self._lines("aff") else ".")
        self._affixes: dict[tuple[str, str], list[Affix]] = defaultdict(list)
        self._special: dict[str, str] = {}
        combines: dict[tuple[str, str], bool] = {}
        for kind, flag, *rest in (row for row in map(str.split, self._lines("aff")) if len(row) > 1):
            if kind in _NOT_A_WORD_ALONE:
                self._special[kind] = flag
            elif kind in ("PFX", "SFX") and (kind, flag) not in combines:
                combines[kind, flag] = rest[0] == "Y"
            elif kind in ("PFX", "SFX") and flag not in unused and not re.match("[^/]*['’-]", rest[1]):
                add, _, flags = rest[1].partition("/")
                condition = rest[2] if rest[2:] else "."
                pattern = re.compile(f"^{condition}" if kind == "PFX" else f"{condition}$")
                taken = self._flag.findall(flags)
                affix = Affix(rest[0].strip("0"), add.strip("0"), pattern, taken, combines[kind, flag])
                self._affixes[kind, flag].append(affix)

    def forms(self) -> set[str]:
        """Those of every stem in lower case."""
        forms: set[str] = set()
        forbidden: set[str] = set()
        for stem, flags in self.stems:
            if self._special.get("FORBIDDENWORD") in flags:
                forbidden.add(stem)
            elif stem.islower():
                forms.update(self._of(stem, flags))
        return forms - forbidden

    def like(self, model: str, stem: str) -> set[str]:
        """The forms of a word that the dictionary lacks, if it goes as the model does."""
        return set(self._of(stem, self._flags[model]))

    @cached_property
    def stems(self) -> list[tuple[str, list[str]]]:
        """Each with its flags."""
        entries = (re.split(r"\t| \w\w:", line)[0].strip().partition("/") for line in self._lines("dic")[1:])
        return [(stem, self._flag.findall(flags)) for stem, _, flags in entries]

    @cached_property
    def _flags(self) -> dict[str, list[str]]:
        return dict(reversed(self.stems))

    def _of(self, stem: str, flags: Sequence[str]) -> Iterator[str]:
        if any(self._special.get(kind) in flags for kind in ("ONLYINCOMPOUND", "KEEPCASE")):
            return
        plain = Affix("", "", re.compile(""), flags, True)
        for form, suffix in [(stem, plain), *self._suffixed(stem, flags, depth=2)]:
            if set(suffix.flags).isdisjoint(self._special.values()):
                yield form
                for prefix in (affix for flag in flags for affix in self._affixes["PFX", flag]):
                    fits = form.startswith(prefix.strip) and prefix.condition.search(form)
                    if fits and (suffix is plain or (prefix.combines and suffix.combines)):
                        yield prefix.add + form.removeprefix(prefix.strip)

    def _suffixed(self, stem: str, flags: Sequence[str], depth: int) -> Iterator[tuple[str, Affix]]:
        for suffix in (affix for flag in flags for affix in self._affixes["SFX", flag]):
            if stem.endswith(suffix.strip) and suffix.condition.search(stem):
                form = stem.removesuffix(suffix.strip) + suffix.add
                yield form, suffix
                if depth > 1:
                    yield from self._suffixed(form, suffix.flags, depth - 1)

    def _lines(self, ending: str) -> list[str]:
        return self._path.with_suffix(f".{ending}").read_text(encoding="utf-8").splitlines()
