"""From an observation to proposals: what the best explanation says, once the players have finished with it."""

import math
from dataclasses import replace

from companion.rules import face
from companion.tracking.deciding import doubts, puzzles
from companion.tracking.deciding.lines import bits_of, in_one_line, squares_in
from companion.tracking.deciding.memory import Memory
from companion.tracking.deciding.scene import count_kept, is_lifted, missing, scene_of, taking_stock
from companion.tracking.deciding.score import Scene, Turn
from companion.tracking.deciding.search import explain
from companion.tracking.deciding.visits import likeness
from companion.tracking.deciding.weights import Weights, fitted
from companion.tracking.observation import Observation, Squares, grown, mask_of
from companion.tracking.proposals import (
    Doubt,
    Lifted,
    Pending,
    Played,
    Position,
    Proposal,
    Puzzled,
    Revised,
    SeenPlay,
    Trouble,
)

# In seconds.
_SETTLED = 2.0  # after tiles leave
_FINAL = 10.0
_GIVEN_UP = 45.0  # a word with a gap in it, or a hand beside it, is taken as it is

_A_HAND = 6  # squares


def decide(
    memory: Memory, observation: Observation, position: Position, weights: Weights | None = None
) -> tuple[Memory, list[Proposal]]:
    """Pure. What became of the proposals, it learns from the next position."""
    if observation.look or observation.arms or observation.blind_seconds:
        memory = replace(memory, evidence=memory.evidence.observing(observation))
    idle = (
        observation.look is None
        and not observation.ends_turn
        and (observation.time < memory.wake_at or observation.arms)
    )
    if memory.evidence.looked_at == -math.inf or position.over or (idle and position == memory.position):
        return memory, []
    return _Decision(taking_stock(memory, position), observation, position, weights or fitted()).made()


class _Decision:
    def __init__(
        self, memory: Memory, observation: Observation, position: Position, weights: Weights
    ) -> None:
        self.memory, self.observation, self.position, self.weights = memory, observation, position, weights
        self.evidence = memory.evidence
        self.proposals: list[Proposal] = []
        taken = memory.pending and memory.pending.tiles.keys() & position.tiles.keys()  # by a person
        self.pending = self.shown = None if taken else memory.pending
        self.wake_at = math.inf
        self.held_by_hand = observation.is_photo and bool(self.evidence.hands.sum() >= _A_HAND)
        self.upset_at = float(self.evidence.left_at.max())

    def made(self) -> tuple[Memory, list[Proposal]]:
        earlier, position, puzzle = self.memory, self.position, self._follow()
        # Proposals for a position that had moved on were dropped, so what still holds is said again.
        again = position != earlier.position
        if self.pending != self.shown or (again and self.pending):
            self.proposals.append(Pending(self.pending))
        if puzzle != earlier.puzzle or (puzzle and (again or self.observation.is_photo)):
            self.proposals.append(puzzle or Puzzled(None))
        memory = replace(self.memory, position=position, pending=self.pending, puzzle=puzzle)
        return replace(memory, wake_at=self.wake_at, held_by_hand=self.held_by_hand), self.proposals

    def _waited(self, seconds: float, since: float) -> bool:
        if self.observation.ends_turn or self.observation.time >= since + seconds:
            return True
        self.wake_at = min(self.wake_at, since + seconds)
        return False

    def _follow(self) -> Puzzled | None:
        if puzzle := puzzles.underway(self.memory, self.position) or puzzles.another_board(
            self.memory, self.position
        ):
            self.memory, self.pending = replace(self.memory, doubted=Squares()), None
            if puzzle.trouble is Trouble.PACKING_UP:
                self._restore()
            elif not (puzzle.is_underway or self.memory.puzzle or self._waited(_SETTLED, self.upset_at)):
                return None
            return puzzle
        if self.position.plays and not self._follow_leaving():
            return None
        position, kept = self.position, count_kept(self.memory, self.position)
        scene = scene_of(self.memory, position, kept, photo=self.observation.is_photo)
        searched = self.memory.searched
        likely = searched[1] if searched and searched[0] == scene else explain(scene, self.weights)
        self.memory = replace(self.memory, searched=(scene, likely))
        turns, plays = likely[0][0].turns, doubts.plays_of(self.memory, scene, likely, self.weights)
        played = Squares(squares_in(likely[0][0].laid))
        loose = self.evidence.there - played - position.tiles.keys() - self.memory.ignored
        laid_at = (
            turns[-1].laying.start
            if turns
            else max((came.by for came in self.memory.laid.values()), default=-math.inf)
        )
        loose = Squares(
            at for at in loose if self.evidence.arrivals[at].by > max(laid_at, self.memory.began_at)
        )
        self._note_doubts(scene, played | loose)
        if turns and not self._is_finished(scene, turns[-1], plays[-1], loose):
            plays = self._without_the_last(plays)
            if plays is not None:
                self._put_forward(scene, kept, plays, all_final=True)
            return None
        final = not turns or self._is_final(turns[-1], plays[-1])
        self._put_forward(scene, kept, plays, all_final=final)
        self.memory, misreads = puzzles.disputing(
            self.memory, position, {at: tile for play in plays for at, tile in play.tiles.items()}
        )
        self.proposals += misreads
        # Before the first play, a tile for each player is the draw for first turn.
        drawn = 0 if position.tiles or plays else len(position.turn_order)
        if (
            len(loose & self.evidence.firm.keys()) > drawn
            and not self.held_by_hand
            and self._have_lain(loose)
        ):
            return puzzles.loose_tiles(self.memory, position, loose)
        return None

    def _have_lain(self, squares: Squares) -> bool:
        return self._waited(
            _FINAL, max(self.evidence.stirred_at, *(self.evidence.arrivals[at].by for at in squares))
        )

    def _follow_leaving(self) -> bool:
        """False while the last play may be on its way off, or to another place, a tile at a time."""
        memory, position, last = self.memory, self.position, self.position.plays[-1]
        lifted, gone = (
            is_lifted(memory, position),
            missing(memory, position.tiles) & last & memory.laid.keys(),
        )
        if not (lifted or gone):
            return True
        since = max([self.evidence.left_at[at] for at in gone] or [self.evidence.looked_at - _SETTLED])
        moved = (
            lifted
            and not last & (self.evidence.there - self.evidence.firm.keys())
            and any(self.evidence.arrivals[at].by >= since for at in self.evidence.firm)
        )
        patience = (
            _GIVEN_UP
            if self._has_hand_on(last, since)
            else _SETTLED
            if gone == last or moved
            else _FINAL
            if lifted
            else 2 * _SETTLED
        )
        if not self._waited(patience, since):
            self.memory = replace(memory, doubted=last)
            return False
        if lifted:
            self._lift(last)
        return True

    def _lift(self, last: Squares) -> None:
        position, memory, players = self.position, self.memory, self.position.played_by[-1:]
        drawn = len(position.plays) == 1 == position.open_plays and len(last) <= len(position.turn_order)
        self.proposals.append(Revised(0, ()) if drawn else Lifted())
        self.shown = None
        lifts = tuple(
            (min(self.evidence.looked_at, *(memory.laid[at].by for at in last & memory.laid.keys())), player)
            for player in players
            if not drawn
        )
        laid = {at: came for at, came in memory.laid.items() if at not in last}
        proposed = {squares: play for squares, play in memory.proposed.items() if squares != last}
        self.memory = replace(memory, lifts=(*memory.lifts[-2:], *lifts), laid=laid, proposed=proposed)
        order = position.turn_order
        turn = (
            order.index(players[0]) + (position.lifting_loses_turn and not drawn)
            if set(players) & set(order)
            else 0
        )
        self.position = replace(
            position,
            tiles={at: tile for at, tile in position.tiles.items() if at not in last},
            plays=position.plays[:-1],
            played_by=position.played_by[:-1],
            due=position.due[:-1],
            open_plays=max(0, position.open_plays - 1),
            turn_order=order[turn:] + order[:turn],
        )

    def _restore(self) -> None:
        """Packing up began with the last play's tiles, so that play was neither taken back nor shortened."""
        (kept, plays), position = self.memory.whole, self.position
        if plays and len(position.plays) - position.open_plays <= kept <= len(position.plays):
            self._propose(kept, list(plays), restoring=True)
        self.memory = replace(self.memory, whole=(0, ()))

    def _note_doubts(self, scene: Scene, squares: Squares) -> None:
        evidence, memory = self.evidence, self.memory
        settled = self.position.tiles.keys() - memory.flagged
        faint = (evidence.possible & scene.tiles.keys()) - evidence.there - settled
        unclear = squares - evidence.firm.keys() - settled
        unseen = {at for at, tile in scene.tiles.items() if tile.odds is None}
        self.memory = replace(self.memory, doubted=Squares(faint | unclear | unseen))

    def _has_hand_on(self, squares: Squares, since: float) -> bool:
        """A cover that was there well before is a thing, or a hand at rest."""
        hands = self.evidence.hands & (self.evidence.hidden_since > since - _SETTLED)
        return bool(hands.any() and (hands & grown(mask_of(squares))).any())

    def _is_finished(self, scene: Scene, turn: Turn, play: SeenPlay, loose: Squares) -> bool:
        """Whether the player is done with the last play, as far as the camera can tell."""
        laying, squares, evidence = turn.laying, Squares(play.tiles), self.evidence
        if squares in self.position.plays or (
            self.pending and squares == self.pending.tiles.keys() and not loose
        ):
            return True
        if self._has_hand_on(squares, laying.start) and not self._is_followed(turn):
            self.held_by_hand = self.observation.is_photo
            if not self._waited(
                _GIVEN_UP, evidence.looked_at if not laying.arrivals else laying.arrivals[-1].by
            ):
                return False
        has_gap = any(
            at not in evidence.possible and scene.tiles[at].odds is not None
            for at in squares - self.position.tiles.keys()
        )
        goes_on = any(
            in_one_line(laying.bits | bits_of([at]))
            and likeness(evidence.arrivals[at], laying.arrivals[-1], self.weights) >= 0
            for at in (loose & evidence.firm.keys() if laying.arrivals else ())
        )
        return not (has_gap or goes_on) or self._waited(
            _GIVEN_UP, max(laying.end, evidence.stirred_at - _GIVEN_UP / 2)
        )

    def _is_followed(self, turn: Turn) -> bool:
        """Whether the hand that is over the board now is somebody else's."""
        return bool(
            self.observation.arms
            and turn.laying.has_arms
            and self.evidence.visits[-1].start > turn.laying.end
        )

    def _without_the_last(self, plays: list[SeenPlay]) -> list[SeenPlay] | None:
        """None if the sheet should stay as it is, because the unfinished play has grown from one that is on it."""
        unfinished = plays[-1].tiles.keys()
        if (
            self.pending
            and self.pending.tiles.keys() <= unfinished
            and self.pending.tiles.keys() <= self.evidence.possible
        ):
            return None
        return None if unfinished & self.position.tiles.keys() else plays[:-1]

    def _is_final(self, turn: Turn, play: SeenPlay) -> bool:
        if play.tiles.keys() & self.position.tiles.keys() or play.doubt is Doubt.NOT_SEEN_APART:
            return True
        return self._waited(_FINAL, max((each.by for each in turn.laying.arrivals), default=-math.inf))

    def _put_forward(self, scene: Scene, kept: int, plays: list[SeenPlay], *, all_final: bool) -> None:
        memory, plays = self.memory, [self._timed(play) for play in plays]
        self._propose(kept, plays if all_final else plays[:-1])
        pending = None if all_final else plays[-1]
        if not (pending and self.pending and _says(pending) == _says(self.pending)):
            self.pending = pending
        came = {at: tile.arrival for play in plays for at in play.tiles if (tile := scene.tiles[at]).arrival}
        proposed = {Squares(play.tiles): play for play in plays}
        flagged = memory.flagged.difference(*proposed).union(
            *(play.tiles for play in plays if play.needs_review)
        )
        intact = all(at in self.evidence.possible for play in memory.whole[1][-1:] for at in play.tiles)
        grew = any(each.by > self.upset_at for each in came.values())
        whole = (
            (kept, tuple(plays)) if intact or grew or self._waited(_FINAL, self.upset_at) else memory.whole
        )
        self.memory = replace(
            memory, laid={**memory.laid, **came}, proposed=proposed, flagged=flagged, whole=whole
        )

    def _timed(self, play: SeenPlay) -> SeenPlay:
        """It showed when these tiles first did. A photo has no time."""
        earlier, now = self.memory.proposed.get(Squares(play.tiles)), self.observation
        if earlier and earlier.tiles == play.tiles:
            return replace(play, shown_at=earlier.shown_at)
        by_photo = any(came.by_photo for at in play.tiles if (came := self.evidence.arrivals.get(at)))
        return replace(
            play, shown_at=None if by_photo else now.time if now.frame_time is None else now.frame_time
        )

    def _propose(self, kept: int, finals: list[SeenPlay], *, restoring: bool = False) -> None:
        """Whatever turns the sheet's plays after the `kept` ones into these."""
        position = self.position
        while finals and kept < len(position.plays) and self._is_on_the_sheet(kept, finals[0]):
            kept, finals = kept + 1, finals[1:]
        if kept < len(position.plays) or (finals and restoring):
            self.proposals.append(Revised(kept, tuple(finals)))
        elif finals:
            self.proposals += map(Played, finals)
        else:
            return
        self.shown = None

    def _is_on_the_sheet(self, index: int, play: SeenPlay) -> bool:
        position, squares = self.position, self.position.plays[index]
        said = self.memory.proposed.get(squares)
        return (
            {at: face(position.tiles[at]) for at in squares} == play.tiles
            and position.played_by[index : index + 1]
            in ((), position.due[index : index + 1] if play.player is None else (play.player,))
            and (said is None or _says(said)[2:] == _says(play)[2:])
        )


def _says(play: SeenPlay) -> tuple[object, ...]:
    return play.tiles, play.player, play.needs_review, play.doubt, play.rivals[:1]
