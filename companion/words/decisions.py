"""What the players have decided about words: rulings, advisory lists, the family filter, each game's list."""

import json
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from companion.messages import Message
from companion.textfiles import quoted
from companion.words.builtin import rude_words
from companion.words.meanings import is_coarse, meaning_of
from companion.words.shelf import write_whole
from companion.words.wordlist import LONGEST_ENTRY, SHORTEST_WORD, WordList, WordListError

FORMAT_VERSION = 1
MAX_RULINGS = 2000  # for one language or one game

Rulings = dict[str, bool]  # whether each word is accepted


@dataclass
class Decisions:
    for_good: dict[str, Rulings] = field(default_factory=dict)  # by language
    for_game: dict[str, Rulings] = field(default_factory=dict)  # by the game's id
    advisory: list[str] = field(default_factory=list)  # names of lists, case-folded
    family_filter: bool = False
    editions: dict[str, dict[str, str]] = field(default_factory=dict)  # by game, then by the list's name


class DecisionFile:
    """Thread-safe. The file is read afresh each time, since a command may run beside the server."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._unstored = Decisions()
        self._lock = threading.RLock()

    def decisions(self) -> Decisions:
        if self._path is None:
            return self._unstored
        try:
            stored = json.loads(self._path.read_bytes())
            if stored.pop("format") > FORMAT_VERSION:
                raise WordListError(Message("words.newer", {"path": str(self._path)}))
            return _checked(Decisions(**stored))
        except (FileNotFoundError, NotADirectoryError):
            return Decisions()
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            raise WordListError(Message("words.decisions_damaged", {"path": str(self._path)})) from None

    @contextmanager
    def changing(self) -> Iterator[Decisions]:
        """Stores what the block makes of the decisions, unless it raises."""
        with self._lock:
            before = self.decisions()
            after = deepcopy(before)
            yield after
            if self._path is None:
                self._unstored = after
            elif after != before:
                stored = json.dumps({"format": FORMAT_VERSION, **asdict(after)}, indent=1)
                write_whole(self._path, stored.encode())

    def rulings(self, word_list: WordList, game: str | None) -> tuple[Rulings, Rulings]:
        """Those made for good in the list's language, and those for this game, which outrank them."""
        decisions = self.decisions()
        lasting: Rulings = {}
        for language in word_list.ruled_as:
            lasting |= decisions.for_good.get(language, {})
        return lasting, decisions.for_game.get(game or "", {})

    def rule(self, word: str, accepted: bool | None, word_list: WordList, game: str, for_good: bool) -> str:
        """Accepts or bans a word, or with None leaves it to the list again. Gives its spelling."""
        spelled = word_list.spell(word[:100])
        if not (SHORTEST_WORD <= len(spelled) <= LONGEST_ENTRY and spelled.replace("·", "").isalpha()):
            raise WordListError(Message("words.not_a_word", {"word": quoted(word)}))
        with self.changing() as decisions:
            for language in word_list.ruled_as if for_good else ():
                decisions.for_good.get(language, {}).pop(spelled, None)
            lasting = decisions.for_good.setdefault(word_list.ruled_as[-1], {})
            passing = decisions.for_game.setdefault(game, {})
            chosen = lasting if for_good else passing
            passing.pop(spelled, None)
            if accepted is not None:
                chosen[spelled] = accepted
            if len(chosen) > MAX_RULINGS:
                raise WordListError(Message("words.too_many_rulings", {"most": MAX_RULINGS}))
            if not passing:
                del decisions.for_game[game]
        return spelled


def _checked(decisions: Decisions) -> Decisions:
    rulings = [*decisions.for_good.values(), *decisions.for_game.values()]
    flags = [decisions.family_filter, *(accepted for each in rulings for accepted in each.values())]
    editions = [edition for each in decisions.editions.values() for edition in each.values()]
    if not (isinstance(decisions.advisory, list) and all(isinstance(flag, bool) for flag in flags)):
        raise TypeError
    if not all(isinstance(edition, str) for edition in editions):
        raise TypeError
    return decisions


class AmendedList(WordList):
    """A word list with the table's own rulings laid over it."""

    def __init__(self, base: WordList, rulings: Mapping[str, bool], polite: bool) -> None:
        self._base, self.polite = base, polite or base.polite
        self._rulings = {base.spell(word): accepted for word, accepted in rulings.items()}
        added = [word for word, accepted in self._rulings.items() if accepted and not base.has(word)]
        super().__init__(base.name, added, caution=base.caution, language=base.language)
        self.title, self.builtin, self.spell = base.title, base.builtin, base.spell
        self.edition, self.ruled_as = base.edition, base.ruled_as

    @cached_property
    def words(self) -> Sequence[str]:
        return tuple(sorted(self))

    def definition(self, word: str) -> str | None:
        return self._base.definition(word)

    def meaning(self, word: str) -> str | None:
        if not self.polite:
            return super().meaning(word)
        rude = rude_words(self.language or "en")

        def fit(text: str) -> bool:
            return not is_coarse(text) and rude.isdisjoint(map(self.spell, re.findall(r"\w+", text)))

        found = self.definition(word) or meaning_of(self.spell(word), self.language, self.has, fit)
        return found if found and fit(f"{word} {found}") else None

    def ruling(self, word: str) -> bool | None:
        return self._rulings.get(self.spell(word), self._base.ruling(word))

    def rules_out(self, word: str) -> bool:
        return self._base.rules_out(word)

    def has(self, spelled: str) -> bool:
        return self._rulings[spelled] if spelled in self._rulings else self._base.has(spelled)

    def next_letters(self, prefix: str) -> str:
        """A letter may lead only to a banned word."""
        own, others = super().next_letters(prefix), self._base.next_letters(prefix)
        return "".join(sorted({*own, *others})) if own else others

    def __iter__(self) -> Iterator[str]:
        yield from (word for word in self._base if self._rulings.get(word, True))
        yield from self._words

    def __len__(self) -> int:
        banned = sum(not accepted and self._base.has(word) for word, accepted in self._rulings.items())
        return len(self._base) + len(self._words) - banned


def amended(base: WordList, rulings: Mapping[str, bool], polite: bool = False) -> WordList:
    """The same rulings give the same object, so that the move finder keeps what it has learnt of it."""
    return _amended(base, frozenset(rulings.items()), polite) if rulings or polite else base


@lru_cache(maxsize=8)
def _amended(base: WordList, rulings: frozenset[tuple[str, bool]], polite: bool) -> WordList:
    return AmendedList(base, dict(rulings), polite)
