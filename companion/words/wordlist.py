"""A list of acceptable words, spelled as a tile set spells them."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence

from companion.errors import CompanionError

SHORTEST_WORD, LONGEST_WORD = 2, 15  # tiles
MAX_WORDS = 4_000_000  # the largest list in play, the Polish one, has about 3.3 million


class WordListError(CompanionError):
    """A word list is malformed, unknown or cannot be stored."""


def in_capitals(word: str) -> str:
    """A word as lists hold it. The brackets of a tile such as [CH] are dropped."""
    return unicodedata.normalize("NFC", word.strip().upper()).replace("[", "").replace("]", "")


class WordList:
    """Immutable. Look-ups ignore case, so a word with blanks in it can be asked for as it is written."""

    def __init__(
        self,
        name: str,
        words: Iterable[str],
        definitions: Mapping[str, str] | None = None,
        notice: str | None = None,
    ) -> None:
        """`words`, and the keys of `definitions`, are in capitals."""
        self.name = name
        self.notice = notice  # a caution to show with every verdict
        self._words = tuple(sorted(words))
        self._definitions = definitions or {}

    @property
    def official(self) -> bool:
        """Whether a verdict can be applied unasked: true of a list that the players brought."""
        return self.notice is None

    @property
    def words(self) -> Sequence[str]:
        """Every word, in code point order."""
        return self._words

    def definition(self, word: str) -> str | None:
        """What the list says about a word, if anything."""
        return self._definitions.get(in_capitals(word)) or None

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str):
            return False
        word = in_capitals(word)
        index = bisect_left(self._words, word)
        return index < len(self._words) and self._words[index] == word

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)

    def __repr__(self) -> str:
        return f"<WordList {self.name!r}, {len(self):,} words>"
