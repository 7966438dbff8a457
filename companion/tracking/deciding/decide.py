"""From an observation to proposals: what the best explanation says, once the players are done with it."""

import math
from dataclasses import replace

from companion.rules import face, is_blank
from companion.tracking.deciding import doubts, puzzles
from companion.tracking.deciding.lines import bits_of, in_one_line, squares_in
from companion.tracking.deciding.memory import Memory
from companion.tracking.deciding.scene import count_kept, scene_of, taken_off_last, taking_stock
from companion.tracking.deciding.score import Laying, Lift, Scene, one_for_each_visit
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


def decide(
    memory: Memory, seen: Observation, position: Position, weights: Weights | None = None
) -> tuple[Memory, list[Proposal]]:
    """Pure. What became of the proposals, it learns from the next position."""
    if seen.look or seen.arms or seen.blind_seconds:
        memory = replace(memory, evidence=memory.evidence.observing(seen))
    due = seen.look or seen.ends_turn or (seen.time >= memory.wake_at and not seen.arms)
    if memory.evidence.looked_at == -math.inf or position.over or (not due and position == memory.position):
        return memory, []
    return _Decision(taking_stock(memory, position), seen, position, weights or fitted()).made()


class _Decision:
    def __init__(self, memory: Memory, seen: Observation, position: Position, weights: Weights) -> None:
        self.memory, self.seen, self.position, self.weights = memory, seen, position, weights
        self.evidence, self.upset_at = memory.evidence, float(memory.evidence.left_at.max())
        self.proposals: list[Proposal] = []
        taken = memory.pending and memory.pending.tiles.keys() & position.tiles.keys()  # by a person
        self.pending = self.shown = None if taken else memory.pending
        self.wake_at = math.inf

    def made(self) -> tuple[Memory, list[Proposal]]:
        earlier, position, puzzle = self.memory, self.position, self._follow()
        # Proposals for a position that had moved on were dropped, so what still holds is said again.
        again = position != earlier.position
        if self.pending != self.shown or (again and self.pending):
            self.proposals.append(Pending(self.pending))
        if puzzle != earlier.puzzle or (puzzle and (again or self.seen.is_photo)):
            self.proposals.append(puzzle or Puzzled(None))
        memory = replace(self.memory, position=position, pending=self.pending, puzzle=puzzle)
        return replace(memory, wake_at=self.wake_at), self.proposals

    def _waited(self, seconds: float, since: float) -> bool:
        if self.seen.ends_turn or self.seen.time >= since + seconds:
            return True
        self.wake_at = min(self.wake_at, since + seconds)
        return False

    def _follow(self) -> Puzzled | None:
        memory = self.memory
        if puzzle := puzzles.underway(memory, self.position) or puzzles.another_board(memory, self.position):
            return self._stop_for(puzzle)
        if self.position.plays and not self._follow_leaving(self.position.plays[-1]):
            return None
        memory, position, evidence = self.memory, self.position, self.evidence
        kept = count_kept(memory, position)
        now = math.inf if self.seen.ends_turn else self.seen.time  # then the tiles are there to stay
        scene = scene_of(memory, position, kept, now, photo=self.seen.is_photo)
        searched = memory.searched if memory.searched and memory.searched[0] == scene else None
        likely = searched[1] if searched else explain(scene, self.weights)
        turns, plays = likely[0][0].turns, doubts.plays_of(memory, scene, likely, self.weights)
        if plays and any(scene.tiles[at].is_plainly_bare for at in plays[-1].tiles):
            turns, plays = turns[:-1], plays[:-1]  # only a later play can vouch for a tile that does not show
        spelled = {square: tile for play in plays for square, tile in play.tiles.items()}
        since = max([memory.began_at, *(turn.laying.start for turn in turns[-1:])])
        others = evidence.there - spelled.keys() - position.tiles.keys() - memory.ignored
        loose = Squares(square for square in others if evidence.arrivals[square].by > since)
        unclear = (evidence.possible & (scene.tiles.keys() | loose)) - evidence.firm.keys()
        doubted = unclear - (position.tiles.keys() - memory.flagged)
        doubted |= {square for square, tile in scene.tiles.items() if tile.odds is None}
        self.memory = replace(memory, searched=(scene, likely), doubted=doubted)

        if turns and not self._is_finished(scene, turns[-1].laying, loose):
            shown = self.pending.tiles.keys() & evidence.possible if self.pending else set()
            if plays[-1].tiles.keys().isdisjoint(position.tiles.keys() | shown):
                self._put_forward(scene, kept, plays[:-1], None)
            return None
        pending = plays.pop() if turns and not self._is_final(turns[-1].laying, plays[-1]) else None
        self._put_forward(scene, kept, plays, pending)
        self.memory, misreads = puzzles.disputing(self.memory, position, spelled)
        self.proposals += misreads
        # Before the first play, a tile for each player is the draw for first turn.
        drawn = 0 if position.tiles or spelled else len(position.turn_order)
        came = [evidence.arrivals[square].by for square in loose & evidence.firm.keys()]
        if len(came) > drawn and self._waited(_FINAL, max(evidence.stirred_at, *came)):
            return puzzles.loose_tiles(self.memory, position, loose)
        return None

    def _stop_for(self, puzzle: Puzzled) -> Puzzled | None:
        memory, position, (kept, plays) = self.memory, self.position, self.memory.whole
        self.memory, self.pending = replace(memory, doubted=Squares()), None
        if puzzle.is_underway:  # those tiles are never plays, even while they are being cleared away
            began_at = min(self.evidence.arrivals[square].by for square in puzzle.tiles)
            self.memory = replace(self.memory, began_at=max(began_at, memory.began_at))
        elif puzzle.trouble is Trouble.PACKING_UP:
            # If it began with the last play's tiles, that play was neither taken back nor shortened.
            if plays and len(position.plays) - position.open_plays <= kept <= len(position.plays):
                self._propose(kept, list(plays), restoring=True)
            self.memory = replace(self.memory, whole=(0, ()))
        elif not (memory.puzzle or self._waited(_SETTLED, self.upset_at)):
            return None
        return puzzle

    def _follow_leaving(self, last: Squares) -> bool:
        """False while the last play may be on its way off, or to another place, a tile at a time."""
        memory, position = self.memory, self.position
        if not (taken := taken_off_last(memory, position)):
            return True
        since, patience = max(taken.values()), _SETTLED if taken.keys() == last else _FINAL / 2
        if not self._waited(_GIVEN_UP if self._has_hand_on(last, since) else patience, since):
            self.memory = replace(memory, doubted=last)
            return False
        if 2 * len(taken) <= len(last):
            return True
        # An opening as short as the draw for first turn leaves no trace, and no opening shows a seat.
        drawn = len(position.plays) == 1 == position.open_plays and len(last) <= len(position.turn_order)
        self.proposals.append(Revised(0, ()) if drawn else Lifted())
        came = one_for_each_visit([memory.laid[square] for square in last & memory.laid.keys()])
        lifts = [
            Lift(came[0].by, player, came)
            for player in position.played_by[1:][-1:]
            if not last & memory.flagged
        ]
        laid = {square: each for square, each in memory.laid.items() if square not in last}
        # Where letters have been put right, one that stayed as it was is as new as the rest.
        arrivals, again = self.evidence.arrivals, taken.keys() & self.evidence.there
        renewed = {at: arrivals[min(again)] for at in last - taken.keys() if again}
        self.evidence = replace(self.evidence, arrivals={**arrivals, **renewed})
        self.memory = replace(memory, evidence=self.evidence, lifts=(*memory.lifts[-2:], *lifts), laid=laid)
        self.position, self.shown = position.without_last(loses_turn=not drawn), None
        return True

    def _has_hand_on(self, squares: Squares, since: float) -> bool:
        """A cover that was there well before is a thing, or a hand at rest."""
        hands = self.evidence.hands & (self.evidence.hidden_since > since - _SETTLED)
        return bool(hands.any() and (hands & grown(mask_of(squares))).any())

    def _is_finished(self, scene: Scene, laying: Laying, loose: Squares) -> bool:
        """Whether the player is done with the last play, as far as the camera can tell."""
        squares, evidence = Squares(squares_in(laying.bits)), self.evidence
        shown = self.pending is not None and squares == self.pending.tiles.keys() and not loose
        if shown or squares in self.position.plays or not laying.arrivals:
            return True
        has_gap = any(
            scene.tiles[at].odds is not None
            for at in squares - evidence.possible - self.position.tiles.keys()
        )
        in_line = [at for at in loose & evidence.firm.keys() if in_one_line(laying.bits | bits_of([at]))]
        goes_on = any(
            likeness(evidence.arrivals[at], laying.arrivals[-1], self.weights) >= 0 for at in in_line
        )
        held_up = has_gap or goes_on or self._has_hand_on(squares, laying.start)
        return not held_up or self._waited(_GIVEN_UP, laying.arrivals[-1].by)

    def _is_final(self, laying: Laying, play: SeenPlay) -> bool:
        if play.tiles.keys() & self.position.tiles.keys() or play.doubt is Doubt.NOT_SEEN_APART:
            return True
        return self._waited(_FINAL, max((each.by for each in laying.arrivals), default=-math.inf))

    def _put_forward(self, scene: Scene, kept: int, finals: list[SeenPlay], pending: SeenPlay | None) -> None:
        memory, evidence = self.memory, self.evidence
        plays = [self._timed(play) for play in (*finals, pending) if play]
        self._propose(kept, plays[: len(finals)])
        if not (pending and self.pending and _says(pending) == _says(self.pending)):
            self.pending = pending and plays[-1]
        came = {at: each for play in plays for at in play.tiles if (each := scene.tiles[at].arrival)}
        proposed = {Squares(play.tiles): play for play in plays}
        flagged = memory.flagged.difference(*proposed).union(
            *(at for at in proposed if proposed[at].needs_review)
        )
        last = {at: tile for play in memory.whole[1][-1:] for at, tile in play.tiles.items()}
        goes_on = last.keys() <= evidence.possible or any(each.by > self.upset_at for each in came.values())
        whole = (kept, tuple(plays)) if goes_on or self._waited(_FINAL, self.upset_at) else memory.whole
        fading = (last.keys() & evidence.possible) - evidence.there  # it takes two looks to lose a tile
        if came.keys() <= memory.laid.keys() and not all(is_blank(last[at]) for at in fading):
            whole = memory.whole
        self.memory = replace(
            memory, laid={**memory.laid, **came}, proposed=proposed, flagged=flagged, whole=whole
        )

    def _timed(self, play: SeenPlay) -> SeenPlay:
        """It showed when these tiles first did. A photo has no time."""
        earlier, now = self.memory.proposed.get(Squares(play.tiles)), self.seen
        if earlier and earlier.tiles == play.tiles:
            return replace(play, shown_at=earlier.shown_at)
        by_photo = any(came.by_photo for at in play.tiles if (came := self.evidence.arrivals.get(at)))
        return play if by_photo else replace(play, shown_at=now.frame_time or now.time)

    def _propose(self, kept: int, finals: list[SeenPlay], *, restoring: bool = False) -> None:
        """Whatever turns the sheet's plays after the `kept` ones into these."""
        count = len(self.position.plays)
        while finals and kept < count and self._is_on_the_sheet(kept, finals[0]):
            kept, finals = kept + 1, finals[1:]
        if finals or kept < count:
            self.proposals += (
                [Revised(kept, tuple(finals))] if restoring or kept < count else map(Played, finals)
            )
            self.shown = None

    def _is_on_the_sheet(self, index: int, play: SeenPlay) -> bool:
        position, squares = self.position, self.position.plays[index]
        said, player = (
            self.memory.proposed.get(squares, play),
            position.due[index] if play.player is None else play.player,
        )
        same_tiles = {square: face(position.tiles[square]) for square in squares} == play.tiles
        return same_tiles and position.played_by[index] == player and _says(said)[2:] == _says(play)[2:]


def _says(play: SeenPlay) -> tuple[object, ...]:
    return play.tiles, play.player, play.needs_review, play.doubt, play.rivals[:1]
