"""Word lists, and the judge that settles a challenge from one."""

from companion.words.builtin import builtin_word_list
from companion.words.layout import Layout, UnclearList
from companion.words.library import WordLibrary
from companion.words.verdict import Verdict, judge
from companion.words.wordlist import WordList, WordListError

__all__ = [
    "Layout",
    "UnclearList",
    "Verdict",
    "WordLibrary",
    "WordList",
    "WordListError",
    "builtin_word_list",
    "judge",
]
