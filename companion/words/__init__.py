"""Word lists, and the judge that settles a challenge from one."""

from companion.words.builtin import ENGLISH_NAME, builtin_word_list
from companion.words.layout import Layout, UnclearList
from companion.words.library import MAX_LIST_NAME, WordLibrary
from companion.words.reading import MAX_LIST_BYTES
from companion.words.shelf import ListInfo
from companion.words.verdict import CannotJudge, Verdict, judge
from companion.words.wordlist import MAX_WORDS, WordList, WordListError

__all__ = [
    "ENGLISH_NAME",
    "MAX_LIST_BYTES",
    "MAX_LIST_NAME",
    "MAX_WORDS",
    "CannotJudge",
    "Layout",
    "ListInfo",
    "UnclearList",
    "Verdict",
    "WordLibrary",
    "WordList",
    "WordListError",
    "builtin_word_list",
    "judge",
]
