"""Turns clear looks at one game's board into proposals. It sees readings, never pixels."""

from dataclasses import dataclass, replace

from companion.rules import Board, IllegalPlay, face, score_play
from companion.tracking.explain import Explanation, Squares, could_become_one_play, explain, is_one_play
from companion.tracking.memory import BoardMemory, firmly_seen
from companion.tracking.proposals import (
    Amended,
    Lifted,
    Pending,
    Played,
    Position,
    Proposal,
    Puzzled,
    SeenPlay,
    Tiles,
)
from companion.tracking.spelling import forms_words, spell
from companion.tracking.turns import Direction, TurnSense, same_side
from companion.vision import Reading
from companion.vision.layout import Floats
from companion.vision.pictures import board_photo

QUIET_SECONDS = 10.0  # with nothing moving, a pending play becomes final
_SECOND_LOOK_SECONDS = 1.0  # before anything as drastic as lifting a play or splitting several
_HALF_LAID_SECONDS = 45.0  # tiles in one line with a gap are a word being laid, until this long has passed
_GONE = -3.0  # log odds at which a tile that was seen is no longer there
_CLEARING = 4  # old tiles gone at once
_UNSURE_SQUARES = 0.0  # confidence of a play that is a guess


@dataclass(frozen=True)
class Look:
    reading: Reading
    time: float | None = None  # None: a photo, which ends a turn
    quiet: float = float("inf")  # seconds since anything moved
    arm: Direction | None = None  # from where the last arm reached in


@dataclass(frozen=True)
class _Laid:
    """A play that the camera watched go down."""

    play: SeenPlay
    arm: Direction | None
    guessed: bool = False  # where it begins or ends was a close call, which no later look can settle

    @property
    def squares(self) -> Squares:
        return frozenset(self.play.tiles)


class Follower:
    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self._memory = BoardMemory()
        self._sense = TurnSense()
        self._pending: _Laid | None = None
        self._last: _Laid | None = None  # the last play that this follower made final
        self._puzzle = ""

    def follow(self, look: Look, position: Position) -> list[Proposal]:
        step = _Step(look, position, self._memory.evidence(look.reading, position))
        if self._pending and self._pending.squares & position.tiles.keys():
            self._pending = None  # a person tapped it or typed over it
        if self._check_old_tiles(step):
            step.proposals += self._memory.misreads(look.reading, position)
            self._check_new_tiles(step)
        if step.puzzle != self._puzzle or (step.puzzle and step.is_photo):
            self._puzzle = step.puzzle
            step.proposals.append(Puzzled(step.puzzle, look.reading.tiles if step.puzzle else {}))
        return step.proposals

    def finish(self) -> list[Proposal]:
        pending, self._pending = self._pending, None
        return [Played(pending.play)] if pending else []

    def _check_old_tiles(self, step: "_Step") -> bool:
        """Deals with tiles that have gone. Returns whether the board is fit to look for a new play."""
        gone = {
            square for square in self._memory.seen - step.position.pinned if step.evidence[square] < _GONE
        }
        last = step.plays[-1] if step.plays else frozenset()
        if len(gone - last) >= _CLEARING:
            if step.settled:
                step.puzzle = "Tiles of earlier plays have left the board, so the camera is waiting."
            return False
        swapped = {
            square for square in last & self._memory.seen - step.position.pinned if step.differs(square)
        }
        if not (gone & last or len(swapped) > 1):
            return True
        if not step.settled:
            return False
        seen = explain(step.under_last.keys(), step.evidence)
        kept = last & seen.squares - swapped
        if seen.strays and not step.is_photo:
            return False
        if len(seen.plays) == 1 and 2 * len(kept) >= len(last):
            # What is left of a play may be on its way off, a tile at a time.
            if seen.squares != last and seen.squares < last and step.look.quiet < QUIET_SECONDS:
                return False
            self._amend(step, seen.plays[0], _UNSURE_SQUARES)
        elif last - kept and (not kept or len(seen.plays) <= 1 or gone & last):
            self._set_pending(step, None)
            step.lift()
            self._last = None
        return True

    def _check_new_tiles(self, step: "_Step") -> None:
        seen = explain(step.tiles.keys(), step.evidence)
        if self._pending and self._next_turn_began(step, self._pending, seen):
            self._make_final(step, self._pending)
            seen = explain(step.tiles.keys(), step.evidence)
        if not step.is_photo and not self._pending and (whole := self._finishes_last_play(step, seen)):
            self._amend(step, whole.plays[0], _UNSURE_SQUARES if step.close_call else whole.confidence)
            return
        if not seen.strays and len(seen.plays) <= 1:
            self._memory.learn_bare_squares(step.look.reading, seen.squares.union(step.tiles))
        elif not step.is_photo and not self._waited_long_enough(step, seen):
            if self._pending and not self._pending.squares <= seen.squares:
                self._set_pending(step, None)
            if step.look.quiet >= QUIET_SECONDS:
                step.puzzle = _what_is_wrong(step, seen)
            return
        if seen.strays:
            step.puzzle = _what_is_wrong(step, seen)
        guessed = len(seen.plays) > 1 or step.close_call or bool(self._pending and self._pending.guessed)
        for squares in seen.plays[:-1]:
            self._make_final(step, _Laid(step.photographed(step.spell(squares, _UNSURE_SQUARES)), None))
        if not seen.plays:
            self._set_pending(step, None)
            return
        play = step.spell(seen.plays[-1], _UNSURE_SQUARES if guessed or seen.strays else seen.confidence)
        laid = self._laid(step, play, guessed)
        if step.look.quiet >= QUIET_SECONDS:
            self._make_final(step, laid)
        else:
            self._set_pending(step, laid)

    def _waited_long_enough(self, step: "_Step", seen: Explanation) -> bool:
        """Before several plays, or a play with stray tiles elsewhere, are believed."""
        if could_become_one_play(seen.squares):
            return step.look.quiet >= _HALF_LAID_SECONDS and not seen.strays
        strays_lie_apart = len(seen.plays) == 1 and not any(
            could_become_one_play(seen.plays[0] | {stray}) for stray in seen.strays
        )
        return strays_lie_apart or step.settled

    def _next_turn_began(self, step: "_Step", pending: _Laid, seen: Explanation) -> bool:
        if not pending.squares < seen.squares or any(
            firmly_seen(step.look.reading, square) not in (None, tile)
            for square, tile in pending.play.tiles.items()
        ):
            return False
        if not could_become_one_play(seen.squares):
            return (
                bool(explain(pending.squares.union(step.tiles), step.evidence).plays) or len(seen.plays) > 1
            )
        same_arm = same_side(pending.arm, step.look.arm)
        if not is_one_play(step.tiles.keys(), seen.squares):
            return same_arm is False
        was_word = forms_words(step.position, step.tiles, pending.play.tiles)
        call = self._sense.call(same_arm=same_arm, was_word=was_word, final=False)
        step.close_call = call.close
        return not call.same_play

    def _finishes_last_play(self, step: "_Step", seen: Explanation) -> Explanation | None:
        if not seen.squares or not step.plays or step.made_final:
            return None
        last, whole = step.plays[-1], explain(step.under_last.keys(), step.evidence)
        if len(whole.plays) != 1 or whole.strays or not last < whole.plays[0]:
            return None
        watched = self._last if self._last and self._last.squares == last else None
        call = self._sense.call(
            same_arm=same_side(watched.arm if watched else None, step.look.arm),
            was_word=forms_words(
                step.position, step.under_last, {square: step.tiles[square] for square in last}
            ),
            final=True,
            tapped=watched is None,
        )
        step.close_call = call.close
        return whole if call.same_play else None

    def _laid(self, step: "_Step", play: SeenPlay, guessed: bool) -> _Laid:
        """The pending play if this is the same one, so that it keeps its time, its photo and its arm."""
        if (pending := self._pending) and pending.play.tiles == play.tiles:
            return replace(pending, play=replace(pending.play, needs_review=play.needs_review))
        return _Laid(step.photographed(play), step.look.arm, guessed)

    def _set_pending(self, step: "_Step", laid: _Laid | None) -> None:
        if laid != self._pending:
            step.proposals.append(Pending(laid.play if laid else None))
        self._pending = laid

    def _make_final(self, step: "_Step", laid: _Laid) -> None:
        self._sense.note_turn(self._last.arm if self._last else None, laid.arm)
        self._pending, self._last = None, laid
        self._memory.seen |= laid.squares
        step.add(laid.play)
        step.made_final = True
        step.proposals.append(Played(laid.play))

    def _amend(self, step: "_Step", squares: Squares, confidence: float) -> None:
        self._set_pending(step, None)
        step.drop_last()
        play = step.photographed(step.spell(squares, confidence))
        self._last = _Laid(play, step.look.arm)
        self._memory.seen |= squares
        step.add(play)
        step.proposals.append(Amended(play))


class _Step:
    """One look being worked through: the position as the proposals so far would leave it."""

    def __init__(self, look: Look, position: Position, evidence: Floats) -> None:
        self.look, self.position, self.evidence = look, position, evidence
        self.tiles, self.plays = dict(position.tiles), list(position.plays)
        self.proposals: list[Proposal] = []
        self.puzzle = ""
        self.close_call = self.made_final = False
        self.is_photo = look.time is None
        self.settled = look.quiet >= _SECOND_LOOK_SECONDS

    @property
    def under_last(self) -> Tiles:
        return {square: tile for square, tile in self.tiles.items() if square not in self.plays[-1]}

    def differs(self, square: tuple[int, int]) -> bool:
        return firmly_seen(self.look.reading, square) not in (None, ".", face(self.tiles[square]))

    def spell(self, squares: Squares, confidence: float) -> SeenPlay:
        return spell(self.position, self.tiles, squares, self.look.reading, confidence)

    def photographed(self, play: SeenPlay) -> SeenPlay:
        return replace(play, shown_at=self.look.time, photo=board_photo(self.look.reading.flat))

    def add(self, play: SeenPlay) -> None:
        self.tiles.update(play.tiles)
        self.plays.append(frozenset(play.tiles))

    def drop_last(self) -> None:
        self.tiles = dict(self.under_last)
        self.plays.pop()

    def lift(self) -> None:
        self.drop_last()
        self.proposals.append(Lifted())


def _what_is_wrong(step: _Step, seen: Explanation) -> str:
    tiles = {square: step.look.reading.tiles.get(square, "?") for square in seen.squares}
    count = f"{len(tiles)} new tile{'s' * (len(tiles) > 1)}"
    try:
        score_play(Board(step.tiles), tiles, step.position.tile_set)
    except IllegalPlay as error:
        return f"The camera sees {count}, but no legal play. {error}"
    return f"The camera sees {count}, but cannot make them out well enough to score."
