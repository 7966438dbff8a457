"""Turns clear looks at one game's board into proposals. It sees readings, never frames."""

from dataclasses import dataclass, replace

from companion.tracking.explain import (
    Explanation,
    Squares,
    could_become_one_play,
    explain,
    is_one_play,
    longest_play_through,
)
from companion.tracking.memory import BoardMemory
from companion.tracking.proposals import (
    Amended,
    Lifted,
    Pending,
    Played,
    Position,
    Proposal,
    Puzzled,
    SeenPlay,
)
from companion.tracking.spelling import forms_words
from companion.tracking.step import Look, Step
from companion.tracking.turns import Direction, TurnSense, same_side

_QUIET_SECONDS = 10.0  # with nothing moving, a pending play becomes final
_HALF_LAID_SECONDS = 45.0  # tiles in one line with a gap are a word being laid, until this long has passed
_CLEARING = 4  # old tiles gone at once
_A_GUESS = 0.0  # the confidence that flags a play whatever its letters


@dataclass(frozen=True)
class _Laid:
    """A play that the camera watched go down."""

    play: SeenPlay
    arm: Direction | None
    guessed: bool = False  # where it begins or ends was a close call, which no later look can settle
    faults: Squares = frozenset()  # loose or missing tiles that were first seen with it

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
        self._glimpses: dict[Squares, Direction | None] = {}  # since the last clear look, oldest first
        # Loose tiles and missing ones that have outlasted a play, and so cast no doubt on the next.
        self._old_faults: Squares = frozenset()

    def follow(self, look: Look, position: Position) -> list[Proposal]:
        if self._glimpses and look.arm is None:  # the hand paused, and then left between two frames
            look = replace(look, arm=next(reversed(self._glimpses.values())))
        step = Step(look, position, self._memory.evidence(look.reading, position))
        if self._pending and self._pending.squares & position.tiles.keys():
            self._pending = None  # a person tapped it or typed over it
        if self._last and self._last.squares != step.last:
            self._last = None
        if self._check_old_tiles(step):
            step.proposals += self._memory.misreads(look.reading, position)
            self._catch_up(step)
            self._check_new_tiles(step)
        if step.puzzle != self._puzzle or (step.puzzle and step.is_photo):
            self._puzzle = step.puzzle
            step.proposals.append(Puzzled(step.puzzle, look.reading.tiles if step.puzzle else {}))
        return step.proposals

    def glimpse(self, look: Look, position: Position) -> None:
        """A look past a hand makes no play. It only tells, later, which of several plays came first."""
        if new := frozenset(look.reading.tiles.keys() - position.tiles.keys()):
            self._glimpses.setdefault(new, look.arm)

    def finish(self) -> list[Proposal]:
        pending, self._pending = self._pending, None
        return [Played(pending.play)] if pending else []

    def _check_old_tiles(self, step: Step) -> bool:
        """Deals with tiles that went or changed. Returns whether the board is fit to look for a new play."""
        watched, last = frozenset(self._memory.seen - step.position.pinned), step.last
        step.gone = frozenset(filter(step.is_gone, watched))
        if len(step.gone - last - self._old_faults) >= _CLEARING:
            if step.settled:
                step.puzzle = "Tiles of earlier plays have left the board, so the camera is waiting."
            return False
        swapped = {square for square in last & watched if step.differs(square, step.tiles[square])}
        if not (swapped or step.gone & last):
            return True
        if not step.settled:
            return False
        seen = self._new_tiles(step, over_last=True)
        kept = last & seen.squares - swapped
        was_flagged = bool(self._last and self._last.play.needs_review)
        if len(swapped) == 1 and not step.gone & last:
            # One firm look against another is left to the people at the table, unless a hand came between.
            if was_flagged or (self._last and not step.is_photo and seen.squares == last and step.look.arm):
                self._amend(step, last, _A_GUESS)
        elif seen.strays and not step.is_photo:
            return not could_become_one_play(seen.squares)
        elif 2 * len(kept) < len(last):
            self._lift(step)
        elif len(seen.plays) == 1:
            # What is left of a play may be on its way off, a tile at a time.
            if seen.squares < last and step.look.quiet < _QUIET_SECONDS:
                return False
            self._amend(step, seen.plays[0], _A_GUESS)
        return True

    def _new_tiles(self, step: Step, *, over_last: bool = False) -> Explanation:
        down = step.under_last if over_last else step.tiles
        seen = explain(down.keys(), step.evidence, turn_over=step.look.quiet >= _HALF_LAID_SECONDS)
        return replace(seen, strays=seen.strays - self._old_faults)

    def _catch_up(self, step: Step) -> None:
        glimpses, self._glimpses = self._glimpses, {}
        for glimpsed, arm in glimpses.items():
            seen = self._new_tiles(step)
            if len(seen.plays) <= 1 and (step.is_photo or could_become_one_play(seen.squares)):
                # The photo that was refused may have ended a turn, which the next player then built on.
                step.close_call = (
                    step.is_photo and glimpsed < seen.squares and is_one_play(step.tiles.keys(), glimpsed)
                )
                return
            pending = self._pending.squares if self._pending else frozenset()
            first = (glimpsed | pending) & seen.squares
            if first and (whole := longest_play_through(step.tiles.keys(), first, seen.squares)):
                with step.earlier(seen.squares - whole, arm):
                    step.close_call = whole != first
                    self._check_new_tiles(step)

    def _check_new_tiles(self, step: Step) -> None:
        seen = self._new_tiles(step)
        if self._pending and self._next_turn_began(step, self._pending, seen):
            self._make_final(step, self._pending)
            seen = self._new_tiles(step)
        if not step.is_photo and not self._pending and (whole := self._finishes_last_play(step, seen)):
            self._amend(step, whole.plays[0], _A_GUESS if step.close_call else whole.confidence)
        elif not seen.strays and len(seen.plays) <= 1:
            self._memory.learn_bare_squares(
                step.look.reading, seen.squares.union(step.tiles, step.laid_later, self._old_faults)
            )
            self._propose(step, seen)
        elif step.is_photo or self._waited_long_enough(step, seen):
            if seen.strays:
                step.puzzle_over(seen)
            self._propose(step, seen)
        else:
            if self._pending and not self._pending.squares <= seen.squares:
                self._set_pending(step, None)
            if step.look.quiet >= _QUIET_SECONDS:
                step.puzzle_over(seen)

    def _propose(self, step: Step, seen: Explanation) -> None:
        if not seen.plays:
            self._set_pending(step, None)
            return
        guessed = len(seen.plays) > 1 or step.close_call or bool(self._pending and self._pending.guessed)
        # An old tile that has gone may be this very play, nudged to the next square.
        faults = seen.strays | (step.gone & step.tiles.keys()) - self._old_faults
        for squares in seen.plays[:-1]:
            self._make_final(step, _Laid(step.photographed(step.spell(squares, _A_GUESS)), None))
        play = step.spell(seen.plays[-1], _A_GUESS if guessed or faults else seen.confidence)
        if (pending := self._pending) and pending.play.tiles == play.tiles:
            laid = replace(pending, play=replace(pending.play, needs_review=play.needs_review))
        else:
            laid = _Laid(step.photographed(play), step.look.arm, guessed, faults)
        if step.look.quiet >= _QUIET_SECONDS:
            self._make_final(step, laid)
        else:
            self._set_pending(step, laid)

    def _waited_long_enough(self, step: Step, seen: Explanation) -> bool:
        """Before several plays, or a play with stray tiles elsewhere, are believed."""
        if could_become_one_play(seen.squares):
            return step.look.quiet >= _HALF_LAID_SECONDS and not seen.strays
        return step.settled

    def _next_turn_began(self, step: Step, pending: _Laid, seen: Explanation) -> bool:
        if not pending.squares < seen.squares - pending.faults or any(
            step.differs(*each) for each in pending.play.tiles.items()
        ):
            return False
        if not could_become_one_play(seen.squares):
            return True
        same_arm = same_side(pending.arm, step.look.arm)
        if not is_one_play(step.tiles.keys(), seen.squares):
            return same_arm is False
        was_word = forms_words(step.position, step.tiles, pending.play.tiles)
        call = self._sense.call(same_arm=same_arm, was_word=was_word, final=False)
        step.close_call = call.close
        return not call.same_play

    def _finishes_last_play(self, step: Step, seen: Explanation) -> Explanation | None:
        if not seen.squares or not step.last or step.made_final:
            return None
        whole = self._new_tiles(step, over_last=True)
        if len(whole.plays) != 1 or whole.strays or not step.last < whole.plays[0]:
            return None
        so_far = {square: step.tiles[square] for square in step.last}
        call = self._sense.call(
            same_arm=same_side(self._last.arm if self._last else None, step.look.arm),
            was_word=forms_words(step.position, step.under_last, so_far),
            final=True,
            tapped=self._last is None,
        )
        step.close_call = call.close
        return whole if call.same_play else None

    def _set_pending(self, step: Step, laid: _Laid | None) -> None:
        if laid != self._pending:
            step.proposals.append(Pending(laid.play if laid else None))
        self._pending = laid

    def _make_final(self, step: Step, laid: _Laid) -> None:
        self._sense.note_turn(self._last.arm if self._last else None, laid.arm)
        self._pending, self._last = None, laid
        self._old_faults = (self._old_faults | laid.faults) - laid.squares
        self._memory.seen |= laid.squares
        step.add(laid.play)
        step.made_final = True
        step.proposals.append(Played(laid.play))

    def _amend(self, step: Step, squares: Squares, confidence: float) -> None:
        self._set_pending(step, None)
        step.drop_last()
        play = step.photographed(step.spell(squares, confidence))
        self._last = _Laid(play, self._last.arm if self._last else step.look.arm)
        self._memory.seen |= squares
        step.add(play)
        step.proposals.append(Amended(play))

    def _lift(self, step: Step) -> None:
        self._set_pending(step, None)
        step.drop_last()
        self._last = None
        step.proposals.append(Lifted())
