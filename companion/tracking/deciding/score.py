"""The one score of an explanation: a sum of named terms, each times its fitted weight."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import combinations, pairwise
from operator import or_

from companion.rules import Square
from companion.tracking.deciding.evidence import CERTAIN, CLEAR
from companion.tracking.deciding.lines import (
    Bits,
    bits_of,
    squares_in,
    words_through,
)
from companion.tracking.deciding.spelling import is_a_word
from companion.tracking.deciding.visits import Arrival, Visit, likeness
from companion.tracking.deciding.weights import Terms, Weights
from companion.tracking.proposals import Position, Tiles

Arrivals = tuple[Arrival, ...]

A_THINK, _A_ROUND = 9.0, 22.0  # seconds: over a word, and with an exchange
_PLAYS_KNOWN_BY = 6  # a player is known by the arms of this many of their last plays
_UNLIKE = 4.0  # log odds; past this, two arms are plainly two people's


@dataclass(frozen=True)
class Tile:
    """A tile that may be on the board, and may be part of a play."""

    odds: float | None  # None: the square is out of sight
    faces: tuple[str, ...]  # those that it may well be, likeliest first
    lettered: bool  # it clearly shows a letter
    arrival: Arrival | None  # None: no look has shown it
    moved: bool = False  # an old tile with this face left a square nearby as it came
    stayed: bool = False  # its letter has lain joined to the game's tiles for longer than a think
    cut_off: bool = False  # from those, unless a square that is plainly bare holds a blank

    @property
    def is_plainly_bare(self) -> bool:
        return self.arrival is None and self.odds is not None and self.odds < -2 * CLEAR


@dataclass(frozen=True, eq=False)
class Laying:
    """How some tiles went down, whoever laid them."""

    bits: Bits
    arrivals: Arrivals  # one for each visit, or each look where there was none; oldest first
    terms: Terms
    score: float = 0.0

    @cached_property
    def start(self) -> float:
        return min((each.earliest for each in self.arrivals), default=math.inf)

    @cached_property
    def end(self) -> float:
        return max((each.latest for each in self.arrivals), default=-math.inf)

    @cached_property
    def has_arms(self) -> bool:
        return any(each.visits for each in self.arrivals)

    @cached_property
    def tells_whose(self) -> bool:
        return self.has_arms and self.terms.get("two_arms", 0) < 1


@dataclass(frozen=True)
class Turn:
    laying: Laying
    player: int
    terms: Terms  # beyond the laying's own
    score: float  # with the laying's
    by_arm: bool = False  # the arm, and not just the order of play, says that it was theirs
    not_seen_apart: bool = False  # from the play before it


@dataclass(frozen=True)
class Lift:
    """A play that came off again: it was challenged off, or only tried."""

    time: float
    player: int
    arrivals: Arrivals = ()


@dataclass(frozen=True)
class Scene:
    """What the search is to explain."""

    position: Position
    down: Tiles  # of the plays that are closed
    closed: tuple[tuple[Arrivals, int], ...]  # how each of those came, and its player
    settled: tuple[Bits, ...]  # the plays after them whose squares are beyond doubt, though not their players
    tiles: Mapping[Square, Tile]
    due: int  # the player on turn after them
    lifts: tuple[Lift, ...]


def one_for_each_visit(arrivals: Sequence[Arrival]) -> Arrivals:
    distinct = {tuple(visit for visit, _ in each.visits) or (each.after, each.by): each for each in arrivals}
    return tuple(sorted(distinct.values(), key=lambda each: (each.latest, each.earliest)))


def _source(came: Arrival) -> tuple[float, Visit | None]:
    return came.by, came.visits[0][0] if came.visits and not came.unwatched else None


def _ramp(amount: float, low: float, high: float) -> float:
    return min(1, max(0, (amount - low) / (high - low)))


class Scorer:
    """For one scene. It remembers what it has worked out, since explanations share most of their plays."""

    def __init__(self, scene: Scene, weights: Weights) -> None:
        self.scene, self._weights = scene, weights
        self.down, self.candidates = bits_of(scene.down), bits_of(scene.tiles)
        self.seen = bits_of(at for at, tile in scene.tiles.items() if tile.arrival or (tile.odds or 0) > 0)
        self._lettered = bits_of(at for at, tile in scene.tiles.items() if tile.lettered)
        self.out_of_order = weights.score({"out_of_order": 1})
        self._most_of_a_play = weights.score({"play": 1}) + max(
            weights.score({name: 1}) for name in ("turn_after_a_think", "two_plays_in_an_outage")
        )
        self._most_at_once = max(
            weights.score({f"two_plays_{how}": 1}) for how in ("at_once", "in_an_outage")
        )
        self._closed = [Turn(Laying(0, came, {}), player, {}, 0) for came, player in scene.closed]
        watched = [turn.laying.has_arms for turn in self._closed] + [
            bool(tile.arrival.visits) for tile in scene.tiles.values() if tile.arrival and tile.lettered
        ]
        self._lifted = [Turn(Laying(0, lift.arrivals, {}), lift.player, {}, 0) for lift in scene.lifts]
        self._arms_show = sum(watched) / (len(watched) + 1)
        self._closed_at = max(
            (turn.laying.start for turn in self._closed[-1:] if turn.laying.arrivals), default=-math.inf
        )
        came = {square: tile.arrival for square, tile in scene.tiles.items() if tile.arrival}
        self._terms = {square: self._tile_terms(tile) for square, tile in scene.tiles.items()}
        self._gains = {square: weights.score(terms) for square, terms in self._terms.items()}
        self._earlier = {
            at: bits_of(other for other in came if came[other].latest <= came[at].earliest and other != at)
            for at in came
        }
        self._with = {
            at: bits_of(other for other in came if _source(came[other]) == _source(came[at])) for at in came
        }
        self._faces = {
            **{at: (tile,) for at, tile in scene.down.items()},
            **{at: tile.faces for at, tile in scene.tiles.items()},
        }
        self._layings: dict[Bits, Laying] = {}
        self._promises: dict[tuple[Bits, Bits, Bits], float] = {}
        self._glances: dict[Bits, tuple[float, Bits, Bits]] = {}
        self._words: dict[Bits, bool] = {}

    def at_a_glance(self, play: Bits) -> tuple[float, Bits, Bits]:
        """The most that a play could score, the tiles that came before it, and those that came with it."""
        if play not in self._glances:
            most, earlier, with_it = self._most_of_a_play, self.seen, 0
            for at in squares_in(play):
                most += self._gains[at]
                earlier &= self._earlier.get(at, earlier)
                with_it |= self._with.get(at, 0)
            earlier *= bool(with_it)
            self._glances[play] = most, earlier, with_it
        return self._glances[play]

    def promise(self, left: Bits, jumped: Bits, parted: Bits) -> float:
        """The most that the tiles which are left could add. `parted` ones came with the last play."""
        if (left, jumped, parted) not in self._promises:
            late, cut, apart, together = set(squares_in(jumped)), set(squares_in(parted)), 0.0, 0.0
            for at in squares_in(left):
                gain = max(0, self._gains[at] + self.out_of_order * (at in late))
                apart, together = apart + gain * (at not in cut), together + gain * (at in cut)
            together += self._weights.score({"play": 1}) + self._most_at_once
            self._promises[left, jumped, parted] = apart + max(0, together)
        return self._promises[left, jumped, parted]

    def _tile_terms(self, tile: Tile) -> Terms:
        if tile.odds is None:
            return {"tile_out_of_sight": 1}
        if tile.arrival is None and tile.odds < 0:
            return {"tile_looks_bare": 1, "tile_plainly_bare": tile.is_plainly_bare}
        terms = {"tile": 1, "tile_odds": tile.odds / CERTAIN, "tile_only_moved": tile.moved}
        terms |= {"tile_has_stayed": tile.stayed, "tile_beyond_a_gap": tile.cut_off}
        if (came := tile.arrival) and not (came.unwatched or came.by_photo):
            terms["tile_with_no_arm"] = self._arms_show * (not came.visits)
        if came and came.latest <= self._closed_at:
            terms["out_of_order"] = 1
        return terms

    def laying(self, play: Bits) -> Laying:
        if play not in self._layings:
            squares, tiles = squares_in(play), self.scene.tiles
            came = one_for_each_visit([each for at in squares if (each := tiles[at].arrival)])
            terms = {"play": 1.0, **self._pauses(came)}
            unlike = max([0, *(-likeness(*pair, self._weights) for pair in combinations(came, 2))])
            terms["two_arms"] = _ramp(unlike, 0, 2 * _UNLIKE)
            for at in squares:
                for name, amount in self._terms[at].items():
                    terms[name] = terms.get(name, 0) + amount
            self._layings[play] = Laying(play, came, terms, self._weights.score(terms))
        return self._layings[play]

    def _pauses(self, came: Sequence[Arrival]) -> Terms:
        if any(one.by_photo and then.after >= one.by for one, then in pairwise(came)):
            return {"goes_on_after_a_photo": 1}
        at_least = max([0, *(then.earliest - one.latest for one, then in pairwise(came) if one.visits)])
        return {"pause_of_a_round": _ramp(at_least, 2 * A_THINK, A_THINK + _A_ROUND)}

    def turns(self, before: tuple[Turn, ...], laid: Bits, jumped: Bits, play: Bits) -> Iterator[Turn]:
        """The play, as each player's."""
        laying, earlier = self.laying(play), [*self._closed, *before]
        terms: Terms = {"out_of_order": (play & jumped).bit_count()}
        came = (self._earlier.get(at, 0) for at in squares_in(play))
        meanwhile = reduce(or_, came) & ~self.at_a_glance(play)[1] & self._lettered & ~laid & ~play
        terms["interrupted"] = bool(meanwhile)
        terms["not_a_word"] = not all(map(self._is_a_word, words_through(play, self.down | laid)))
        if not earlier and not self.down:
            drawn = play.bit_count() <= len(self.scene.position.turn_order)
            terms["drawn_by_two_arms"] = drawn * laying.terms["two_arms"]
            terms["drawn_one_by_one"] = drawn and len(laying.arrivals) == play.bit_count()
        think, terms["turn_after_a_think"], unseen_apart = math.inf, 1, False
        if earlier and earlier[-1].laying.arrivals and laying.arrivals:
            one = max((turn.laying for turn in reversed(earlier)), key=lambda each: each.end).arrivals[-1]
            then = laying.arrivals[0]
            # With no arm to tell, tiles came about when they were first seen.
            think = (then.earliest if then.visits or then.unwatched else then.by) - one.latest
            untimed, at_once = then.by_photo or then.unwatched, _source(one) == _source(then)
            terms["turn_after_a_think"] = then.by > one.by if untimed else _ramp(think, 0, A_THINK)
            terms["two_plays_in_an_outage" if then.in_an_outage else "two_plays_at_once"] = at_once
            unseen_apart = at_once and _source(then)[1] is None
        shared = laying.score + self._weights.score(terms)
        players = list(self._players(earlier, laying, think, first=not before))
        by_arm = any(own.get("unlike_their_arm", 0) > 1 / 2 for _, own in players)
        for player, own in players:
            told = by_arm or "pass" in own or "turn_changed_by_a_lift" in own
            yield Turn(laying, player, terms | own, shared + self._weights.score(own), told, unseen_apart)

    def _is_a_word(self, word: Bits) -> bool:
        if word not in self._words:
            self._words[word] = is_a_word(
                self.scene.position, tuple(self._faces[at] for at in squares_in(word))
            )
        return self._words[word]

    def _players(
        self, earlier: list[Turn], laying: Laying, think: float, *, first: bool
    ) -> Iterator[tuple[int, Terms]]:
        position = self.scene.position
        seats = sorted(position.turn_order) or [0]

        def after(player: int) -> int:
            return next((seat for seat in seats if seat > player), seats[0])

        due, other = self.scene.due if first else after(earlier[-1].player), None
        since = earlier[-1].laying.end if earlier else math.inf
        for lift in self.scene.lifts:
            if since < lift.time <= laying.end:
                lifter = lift.player
                by_the_rules = after(lifter) if position.lifting_loses_turn else lifter
                due = due if first else by_the_rules
                other = lifter if due != lifter else after(lifter)
        # Before a first play nobody's seat is known, and a photo shows no arm.
        if not (earlier or self.down) or any(each.by_photo for each in laying.arrivals) or due not in seats:
            yield due, {}
            return
        known = [turn for turn in self._lifted + earlier if turn.laying.tells_whose and laying.tells_whose]
        theirs = {seat: [turn.laying.arrivals for turn in known if turn.player == seat] for seat in seats}
        fits = {
            seat: _fit(laying.arrivals, tuple(theirs[seat][-_PLAYS_KNOWN_BY:]), self._weights)
            for seat in seats
        }
        if len(alike := [fits[seat] for seat in seats if theirs[seat]]) > 1 and min(alike)[0] > 0:
            fits |= {seat: min(alike) for seat in seats if not theirs[seat]}  # one person lays for all
        best, best_sleeve = map(max, zip(*fits.values(), strict=True))
        for seat, (fit, sleeve) in fits.items():
            unlike = max(0, best) - fit
            terms = {
                "unlike_their_arm": _ramp(unlike, 0, _UNLIKE),
                "plainly_another_arm": _ramp(unlike, _UNLIKE, 3 * _UNLIKE),
                "another_players_sleeve": _ramp(best_sleeve - sleeve, 0, 2 * _UNLIKE) * (best_sleeve > 0),
            }
            if seat == other:
                terms["turn_changed_by_a_lift"] = 1
            elif passes := (seats.index(seat) - seats.index(due)) % len(seats):
                terms |= {"pass": passes, "pass_with_no_time": 1 - _ramp(think, 0, _A_ROUND)}
            yield seat, terms


@lru_cache(maxsize=2048)
def _fit(came: Arrivals, theirs: tuple[Arrivals, ...], weights: Weights) -> tuple[float, ...]:
    """The log odds that the person who made those plays made this one: in all, and by colours alone."""
    in_all, colours = zip(*[_likeness_of(came, other, weights) for other in theirs] or [(0, 0)], strict=True)
    # A change of chairs counts against one play only, and no explanation can vouch for its own sleeves.
    older = colours[: (len(colours) + 1) // 2]
    return max(sum(in_all) / len(in_all), in_all[-1]), sum(older) / len(older)


@lru_cache(maxsize=2048)
def _likeness_of(came: Arrivals, other: Arrivals, weights: Weights) -> tuple[float, ...]:
    pairs = [(one, then) for one in came if one.visits for then in other if then.visits]
    capped = (
        [max(likeness(*pair, cues), -2 * _UNLIKE) for pair in pairs] for cues in (weights, weights.of_colours)
    )
    return tuple(sum(each) / len(pairs) for each in capped)
