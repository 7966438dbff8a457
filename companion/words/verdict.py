"""One verdict on all the words of a challenge."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from companion.errors import CompanionError
from companion.messages import Message, sentences
from companion.messages.message import Param
from companion.textfiles import quoted
from companion.words.meanings import wiktionary_link
from companion.words.spelling import in_capitals
from companion.words.wordlist import WordList

Finding = Literal["word", "not_a_word", "not_in_list"]


class CannotJudge(CompanionError):
    """There is no word to judge, or a blank in it has no letter yet."""


@dataclass(frozen=True)
class Verdict:
    """It names the word list and never the bad word, as a tournament judge does."""

    words: tuple[str, ...]
    """The words that were asked about, in capitals."""
    finding: Finding
    """`not_in_list` is a refusal by a list that may lack real words, and `not_a_word` is a sure one."""
    word_list: str
    """The list's name."""
    message: Message
    """The verdict in whole sentences, to be shown or spoken. `str` gives it in English."""
    caution: Message | None
    """Why the table has the last word, unless the list is binding or the table has already ruled."""
    definitions: Mapping[str, str]
    """Meanings by word. Empty unless acceptable, since a gap would give the bad word away."""
    links: Mapping[str, str]
    """Where to look up each accepted word that has no meaning here."""

    @property
    def acceptable(self) -> bool:
        """Whether the list has every word."""
        return self.finding == "word"

    @property
    def official(self) -> bool:
        """False: ask the table before applying a penalty."""
        return self.caution is None

    @property
    def headline(self) -> Message:
        """The finding in one short line."""
        return Message(f"verdict.finding_{self.finding}", {"count": len(self.words)})

    def to_json(self) -> dict[str, object]:
        """What `companion judge --json` prints."""
        return {
            "words": list(self.words),
            "acceptable": self.acceptable,
            "finding": self.finding,
            "word_list": self.word_list,
            "official": self.official,
            "notice": self.caution and str(self.caution),
            "definitions": dict(self.definitions),
            "sentence": str(self.message),
        }


def judge(words: Iterable[str], word_list: WordList) -> Verdict:
    """Acceptable only if every word is in the list. Case does not matter."""
    asked = tuple(dict.fromkeys(map(in_capitals, words)))
    if not asked or not all(asked):
        raise CannotJudge(Message("verdict.no_word"))
    for word in asked:
        if "?" in word:
            raise CannotJudge(Message("verdict.unnamed_blank", {"word": quoted(word)}))
    lacking = [word for word in asked if word not in word_list]
    ruled = [word for word in asked if word_list.ruling(word) is (not lacking)]
    facts: dict[str, Param] = {"count": len(asked), "words": ", ".join(asked)}
    finding: Finding = "not_a_word" if lacking else "word"
    caution = word_list.caution
    if ruled and (lacking or len(ruled) == len(asked)):  # the table's own rulings settle it
        message, caution = Message("verdict.banned" if lacking else "verdict.allowed", facts), None
    elif not lacking:
        own = Message("verdict.with_own_words", {"words": ruled}) if ruled else None
        message = sentences(Message("verdict.acceptable", {**facts, "list": word_list.title}), own)
    else:
        why = caution
        if any(map(word_list.rules_out, lacking)):
            why = Message("verdict.twos_are_complete")
        elif caution:
            finding, why = "not_in_list", Message("verdict.may_be_a_word") if word_list.builtin else caution
        message = sentences(Message("verdict.unacceptable", {**facts, "list": word_list.title}), why)
    explained = () if lacking else asked
    definitions = {word: text for word in explained if (text := word_list.meaning(word))}
    unexplained = [word for word in explained if word_list.language and word not in definitions]
    links = {word: wiktionary_link(word, word_list.language) for word in unexplained if not word_list.polite}
    return Verdict(asked, finding, word_list.name, message, caution, definitions, links)
