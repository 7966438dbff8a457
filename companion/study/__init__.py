"""Study between games: the move finder, the scoring drill and the aids. Nothing at the table needs it."""

from companion.study.aids import commonest_pairs, two_letter_words
from companion.study.blanks import name_blanks
from companion.study.drill import Drill
from companion.study.finder import Move, find_plays, has_legal_play
from companion.study.racks import StudyError, parse_rack
from companion.study.review import any_play_left, triple_word_openings

__all__ = [
    "Drill",
    "Move",
    "StudyError",
    "any_play_left",
    "commonest_pairs",
    "find_plays",
    "has_legal_play",
    "name_blanks",
    "parse_rack",
    "triple_word_openings",
    "two_letter_words",
]
