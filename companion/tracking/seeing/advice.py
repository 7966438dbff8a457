"""What to tell the table about squares that the camera cannot see, or is ignoring."""

from companion.messages import Message
from companion.rules import square_name
from companion.tracking.observation import Squares

_MOST_NAMED = 6  # squares


def on_squares(unseen: Squares, ignored: Squares) -> tuple[Message, ...]:
    return tuple(
        Message(key, {"count": len(squares), "squares": _named(squares)})
        for key, squares in (("tracking.unseen", unseen), ("tracking.ignoring", ignored))
        if squares
    )


def _named(squares: Squares) -> Message | list[str]:
    names = [square_name(square) for square in sorted(squares)]
    if len(names) <= _MOST_NAMED:
        return names
    return Message("tracking.many_squares", {"count": len(names), "first": names[0], "last": names[-1]})
