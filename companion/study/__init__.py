"""Study between games: the move finder, the scoring drill and the aids. Nothing at the table needs it."""

from companion.study.finder import Move, find_plays

__all__ = ["Move", "find_plays"]
