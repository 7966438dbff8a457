"""Whether more tiles in a play's line finish that play (a slow CATS) or are the next one (CAT, then S)."""

from dataclasses import dataclass

Direction = tuple[float, float]  # a unit vector in the picture

# Log odds for "the same play".
_WHILE_PENDING = 2.5
_AFTER_A_PAUSE = 0.5
_AFTER_A_TAP = -6.0  # a person said that the turn was over
_SAME_ARM = 3.0
_OTHER_ARM = -7.0
_NOT_A_WORD_YET = 2.0
_A_WORD_ALREADY = -1.5
_CLOSE_CALL = 1.8

_SAME_SIDE, _OTHER_SIDE = 0.45, 0.0  # cosines between two arms


@dataclass(frozen=True)
class Call:
    same_play: bool
    close: bool


def same_side(first: Direction | None, second: Direction | None) -> bool | None:
    if first is None or second is None:
        return None
    cosine = first[0] * second[0] + first[1] * second[1]
    return True if cosine > _SAME_SIDE else False if cosine < _OTHER_SIDE else None


class TurnSense:
    """Learns whether this table's players reach in from different sides; side by side, an arm says little."""

    def __init__(self) -> None:
        self._changes, self._repeats = 1, 0

    def note_turn(self, before: Direction | None, after: Direction | None) -> None:
        same = same_side(before, after)
        self._repeats += same is True
        self._changes += same is False

    def call(
        self, *, same_arm: bool | None, was_word: bool | None, final: bool, tapped: bool = False
    ) -> Call:
        odds = _AFTER_A_TAP if tapped else _AFTER_A_PAUSE if final else _WHILE_PENDING
        if same_arm is not None:
            telling = max(0.0, 1 - 2 * self._repeats / (self._changes + self._repeats))
            odds += _SAME_ARM * telling if same_arm else _OTHER_ARM
        if was_word is not None:
            odds += _A_WORD_ALREADY if was_word else _NOT_A_WORD_YET
        return Call(same_play=odds > 0, close=abs(odds) < _CLOSE_CALL)
