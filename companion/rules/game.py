"""A game: an immutable history of events, and everything that follows from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, takewhile

from companion.messages import Message
from companion.rules import endings, events
from companion.rules.board import Board, Square
from companion.rules.errors import BadSetup, IllegalAction
from companion.rules.events import Event
from companion.rules.plays import Play, place_typed_word, score_play
from companion.rules.referee import apply_event, blank_sheet, check_starting_score
from companion.rules.settings import RULE_PRESETS, ChallengeMode, Rules
from companion.rules.setup import Setup, check_seat
from companion.rules.sheet import Sheet, Turn, TurnKind
from companion.rules.tile_sets import TILE_SETS
from companion.rules.tiles import RACK_SIZE, TileSet


@dataclass(frozen=True)
class Game:
    """Every action returns a new game and leaves this one as it was. Start one with `Game.new`."""

    setup: Setup
    events: tuple[Event, ...]
    _sheet: Sheet = field(repr=False, compare=False)

    @classmethod
    def new(
        cls,
        players: Sequence[str],
        tile_set: TileSet = TILE_SETS["en"],
        rules: Rules = RULE_PRESETS["box"],
        missing: Iterable[str] = (),
        head_starts: Sequence[int] = (),
    ) -> "Game":
        """`head_starts` holds the points that each player begins with."""
        setup = Setup(tuple(players), tile_set, rules, tuple(missing))
        if head_starts and len(head_starts) != len(players):
            raise BadSetup(Message("rules.head_starts"))
        for points in head_starts:
            check_starting_score(points)
        given = (
            events.Adjust(player, points, "head-start") for player, points in enumerate(head_starts) if points
        )
        return cls.from_events(setup, given)

    @classmethod
    def from_events(cls, setup: Setup, events: Iterable[Event]) -> "Game":
        """Scores a whole history from scratch."""
        history, sheet = tuple(events), blank_sheet(setup)
        for event in history:
            sheet = apply_event(setup, sheet, event)
        return cls(setup, history, sheet)

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone with a seat: those who joined late and those who left too."""
        return self._sheet.players

    @property
    def playing(self) -> tuple[int, ...]:
        """The players who have not left."""
        return self._sheet.playing

    @property
    def resigned(self) -> tuple[int, ...]:
        """The players who resigned or forfeited, in that order."""
        return self._sheet.resigned

    @property
    def tile_set(self) -> TileSet:
        """The letters, with how many there are of each and what it scores."""
        return self.setup.tile_set

    @property
    def rules(self) -> Rules:
        """The settings that this game is played by."""
        return self.setup.rules

    @property
    def board(self) -> Board:
        """The tiles that are down."""
        return self._sheet.board

    @property
    def totals(self) -> tuple[int, ...]:
        """Each player's score, by seat."""
        return self._sheet.totals

    @property
    def head_starts(self) -> tuple[int, ...]:
        """The points that each player began with."""
        given = [turn for turn in self.turns if turn.kind is TurnKind.HEAD_START]
        return tuple(
            sum(turn.score for turn in given if turn.player == seat) for seat in range(len(self.players))
        )

    @property
    def to_move(self) -> int:
        """The seat of the player on turn, from 0."""
        return self._sheet.to_move

    @property
    def bag_size(self) -> int:
        """How many tiles are left in the bag."""
        return self._sheet.bag_size

    @property
    def rack_sizes(self) -> tuple[int, ...]:
        """How many tiles each player holds."""
        return self._sheet.rack_sizes

    @property
    def unseen(self) -> tuple[str, ...]:
        """The tiles in the bag and on the racks."""
        return self.setup.unseen(self.board)

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The lines of the score sheet."""
        return self._sheet.turns

    @property
    def plays(self) -> tuple[Turn, ...]:
        """The lines that are plays, withdrawn ones too."""
        return tuple(turn for turn in self.turns if turn.kind is TurnKind.PLAY)

    @property
    def standing(self) -> tuple[Turn, ...]:
        """The plays still on the board, oldest first, since the board was last taken as it lay."""
        return tuple(self.turns[index] for index in self._sheet.standing)

    @property
    def last_play(self) -> Play | None:
        """The latest play that is still on the board."""
        return self.turns[self._sheet.standing[-1]].play if self._sheet.standing else None

    @property
    def shown_racks(self) -> dict[int, tuple[str, ...]]:
        """By player, the racks that a record showed where it stopped, if nothing has happened since."""
        latest = takewhile(lambda event: isinstance(event, events.ShowRack), reversed(self.events))
        return {event.player: event.tiles for event in latest if isinstance(event, events.ShowRack)}

    @property
    def scoreless_turns(self) -> int:
        """How many turns have been used up since that play."""
        return len(endings.scoreless_run(self._sheet))

    @property
    def can_challenge(self) -> bool:
        """Whether the last play may still be challenged."""
        if not self._sheet.challengeable or self.rules.challenge is ChallengeMode.VOID:
            return False
        return self.playing != (self.standing[-1].player,)

    @property
    def max_exchange(self) -> int:
        """How many tiles may be exchanged now; 0 if none."""
        return min(RACK_SIZE, self.bag_size) if self.bag_size >= self.rules.exchange_floor else 0

    @property
    def end_offer(self) -> endings.EndOffer | None:
        """Why the game seems over, if it does. Only `end` ends it."""
        return endings.end_offer(self.setup, self._sheet)

    @property
    def is_over(self) -> bool:
        """Whether the game has been ended."""
        return self._sheet.over

    @property
    def outcome(self) -> endings.Outcome | None:
        """Who won and how, once the game is over."""
        return endings.outcome(self.setup, self._sheet)

    def check_player(self, player: int) -> None:
        """Refuses a number that is nobody's seat."""
        check_seat(player, self.players)

    def score(self, tiles: Mapping[Square, str], board: Board | None = None) -> Play:
        """What these tiles would score by this game's rules, on its own board or on another."""
        return score_play(board or self.board, tiles, self.tile_set, self.rules.bingo_bonus)

    def push(self, event: Event) -> "Game":
        """Records something that did happen.

        Unlike the methods below, this does not ask whether the table's settings allowed it.
        """
        return Game(self.setup, (*self.events, event), apply_event(self.setup, self._sheet, event))

    def play(self, at: str, word: str) -> "Game":
        """Plays a word: "8D" runs across and "D8" down. Lower case among capitals is a blank."""
        return self.place(place_typed_word(self.board, at, word, self.tile_set))

    def place(self, tiles: Mapping[Square, str]) -> "Game":
        """Plays these tiles on these squares."""
        return self.push(events.Place(tiles))

    def pass_turn(self) -> "Game":
        """The player on turn passes."""
        return self.push(events.Pass())

    def exchange(self, count: int | None = None) -> "Game":
        """The player on turn exchanges tiles, and need not say how many."""
        exchanged = self.push(events.Exchange(count))
        if not self.max_exchange:
            needed = max(1, self.rules.exchange_floor)
            raise IllegalAction(Message("rules.bag_too_low", {"needed": needed, "bag": self.bag_size}))
        if count is not None and not 1 <= count <= self.max_exchange:
            raise IllegalAction(Message("rules.exchange_size", {"most": self.max_exchange, "asked": count}))
        return exchanged

    def challenge(
        self, acceptable: bool, challenger: int | None = None, word_count: int | None = None
    ) -> "Game":
        """Applies the verdict on the play just made, and the penalty that the rules attach to it."""
        if self.rules.challenge is ChallengeMode.VOID:
            raise IllegalAction(Message("rules.no_challenges"))
        judged = self.push(events.Challenge(acceptable, challenger, word_count))
        if challenger is not None:
            self._sheet.check_playing(challenger)
        if challenger == self.standing[-1].player or not self.can_challenge:
            raise IllegalAction(Message("rules.own_play"))
        return judged

    def withdraw(self) -> "Game":
        """Takes the last play off the board, with no challenge."""
        return self.push(events.Withdraw())

    def swap_blank(self, square: Square, letter: str | None = None) -> "Game":
        """Earlier scores stand, and later words count the real tile. An unnamed blank needs `letter`."""
        if not self.rules.blank_swap:
            raise IllegalAction(Message("rules.no_blank_swaps"))
        return self.push(events.SwapBlank(square, letter))

    def join(self, name: str, score: int = 0) -> "Game":
        """Seats a player last. One who had left gets their seat and total back."""
        return self.push(events.Join(name, score))

    def leave(self, player: int) -> "Game":
        """This player keeps their total, but is skipped and cannot win unless they join again."""
        return self.push(events.Concede(player, "left"))

    def resign(self, player: int, forfeit: bool = False) -> "Game":
        """This player loses, whatever the totals. With one player left, the game is over."""
        return self.push(events.Concede(player, "forfeited" if forfeit else "resigned"))

    def end(
        self,
        racks: Sequence[str | Sequence[str]] | None = None,
        went_out: int | None = None,
        seconds_used: Sequence[float] = (),
        nobody_out: bool = False,
    ) -> "Game":
        """Ends the game with the tiles left on each rack.

        Without `racks`, the ending is the one in `end_offer`. Without `went_out`, the only
        empty rack went out, if the bag is empty or nearly so: a set may have lost tiles.
        At a target score, racks count only if somebody went out.
        """
        if racks is None and nobody_out and self.end_offer:
            racks = self.end_offer.racks
        if racks is None:
            return self.push(events.End(seconds_used=tuple(seconds_used)))
        held = tuple(map(self.tile_set.rack, racks))
        empty = [player for player, rack in enumerate(held) if not rack and player in self.playing]
        if nobody_out:
            went_out = None
        elif went_out is None and self._sheet.went_out in empty:
            went_out = self._sheet.went_out
        elif went_out is None and len(empty) == 1 and self.bag_size < RACK_SIZE:
            went_out = empty[0]
        at_target = self.end_offer and self.end_offer.termination is endings.Termination.TARGET
        if at_target and (went_out is None or self.bag_size >= RACK_SIZE):
            held, went_out = ((),) * len(held), None
        return self.push(events.End(held, went_out, tuple(seconds_used)))

    def stages(self) -> list["Game"]:
        """The game as it stood before each event, and as it stands."""
        return list(accumulate(self.events, Game.push, initial=self.before(0)))

    def before(self, event: int) -> "Game":
        """The game as it stood before the event with this index."""
        return Game.from_events(self.setup, self.events[:event])
