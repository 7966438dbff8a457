"""One verdict on all the words of a challenge."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from companion.errors import CompanionError
from companion.textfiles import quoted
from companion.words.wordlist import WordList, in_capitals


class CannotJudge(CompanionError):
    """There is no word to judge, or a blank in it has no letter yet."""


@dataclass(frozen=True)
class Verdict:
    """It names the word list and never the bad word, as a tournament judge does."""

    words: tuple[str, ...]
    acceptable: bool
    word_list: str
    notice: str | None
    definitions: Mapping[str, str]  # empty unless acceptable, since a gap would give the bad word away

    @property
    def official(self) -> bool:
        """False: ask the table before applying a penalty."""
        return self.notice is None

    @property
    def sentence(self) -> str:
        """The verdict as it is shown and spoken."""
        outcome = "acceptable" if self.acceptable else "not acceptable"
        subject = self.words[0] if len(self.words) == 1 else f"The play ({', '.join(self.words)})"
        sentence = f"{subject} is {outcome} in {self.word_list}."
        return f"{sentence} {self.notice}" if self.notice else sentence

    def to_json(self) -> dict[str, object]:
        """What `companion judge --json` prints."""
        return {
            "words": list(self.words),
            "acceptable": self.acceptable,
            "word_list": self.word_list,
            "official": self.official,
            "notice": self.notice,
            "definitions": dict(self.definitions),
            "sentence": self.sentence,
        }


def judge(words: Iterable[str], word_list: WordList) -> Verdict:
    """Acceptable only if every word is in the list. Case does not matter."""
    asked = tuple(dict.fromkeys(map(in_capitals, words)))
    if not asked or not all(asked):
        raise CannotJudge("There is no word to judge; give at least one.")
    for word in asked:
        if "?" in word:
            raise CannotJudge(f"{quoted(word)} has a blank with no letter; name the blank first.")
    acceptable = all(word in word_list for word in asked)
    definitions = {word: text for word in asked if acceptable and (text := word_list.definition(word))}
    return Verdict(asked, acceptable, word_list.name, word_list.notice, definitions)
