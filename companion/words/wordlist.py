"""A list of acceptable words, spelled as a tile set spells them."""

import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence

from companion.errors import CompanionError
from companion.messages import Message, verbatim
from companion.words.meanings import meaning_of
from companion.words.spelling import Spelling

SHORTEST_WORD, LONGEST_WORD = 2, 15  # tiles
LONGEST_ENTRY = LONGEST_WORD + 3  # characters, where the tile set is not known; CH is one tile of two
MAX_WORDS = 5_000_000  # the Polish list in play has about 3.3 million, and Debian's has 4.3

_AFTER_EVERY_LETTER = chr(sys.maxunicode)


class WordListError(CompanionError):
    """A word list is malformed, unknown or cannot be stored."""


class WordList:
    """Immutable. Look-ups ignore case, so a word with blanks in it can be asked for as it is written."""

    builtin = False  # whether it comes with the program
    polite = False  # the family filter is on, for its meanings
    edition = ""  # tells a user's list from those that had its name before

    def __init__(
        self,
        name: str,
        words: Iterable[str],
        definitions: Mapping[str, str] | None = None,
        caution: Message | None = None,
        *,
        letters: Sequence[str] = (),
        language: str | None = None,
    ) -> None:
        """`words`, and the keys of `definitions`, are in capitals.

        A word that is looked up loses the accents that `letters` lack. `language` chooses the dictionary.
        """
        self.name = name
        """What stored games and `--words` call it."""
        self.title = verbatim(name)
        """The name, to be shown."""
        self.caution = caution
        """Why the table has the last word, unless the list is binding."""
        self.language = language
        """The code of the language whose dictionary gives its meanings."""
        self.ruled_as: tuple[str, ...] = (language or "other",)
        """The languages whose rulings for good apply to it. New ones go under the last."""
        self.spell = Spelling(letters)
        """Gives a word as the list holds it: in capitals, without the accents that the tiles lack."""
        self._words = tuple(sorted(words))
        self._definitions = definitions or {}

    @property
    def official(self) -> bool:
        """Whether a verdict can be applied unasked: true of a list that the players made binding."""
        return self.caution is None

    @property
    def words(self) -> Sequence[str]:
        """Every word, in code point order."""
        return self._words

    def definition(self, word: str) -> str | None:
        """What the list says about a word, if anything."""
        return self._definitions.get(self.spell(word)) or None

    def meaning(self, word: str) -> str | None:
        """The list's own definition, or else that of the language's dictionary."""
        return self.definition(word) or meaning_of(self.spell(word), self.language, self.has)

    def ruling(self, word: str) -> bool | None:
        """Whether the table itself accepted or banned the word. None if it left it to the list."""
        return None

    def rules_out(self, word: str) -> bool:
        """Whether a word that the list lacks is surely no word, even though the list is not official."""
        return False

    def has(self, spelled: str) -> bool:
        """`in`, for a word that is already as the list spells it."""
        index = bisect_left(self._words, spelled)
        return index < len(self._words) and self._words[index] == spelled

    def next_letters(self, prefix: str) -> str:
        """The characters that follow this start in some word, in order."""
        words, depth, found = self._words, len(prefix), ""
        index = bisect_left(words, f"{prefix}\0")
        while index < len(words) and (word := words[index]).startswith(prefix):
            found += word[depth]
            index = bisect_left(words, word[: depth + 1] + _AFTER_EVERY_LETTER, index)
        return found

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.has(self.spell(word))

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)

    def __repr__(self) -> str:
        return f"<WordList {self.name!r}, {len(self):,} words>"
