"""Everything that a person can ask of a game. Each command's fields are also its route's body."""

from abc import abstractmethod
from typing import Literal

from companion.messages import Message
from companion.rules import BadData
from companion.rules.schema import Model, Number, Text, Tiles
from companion.table import agreements, challenges, corrections, house, questions, splitting, turns
from companion.table.state import GameState
from companion.words import WordList

LooseTiles = Text | list[Text]  # "QVE", or ["Q", "V", "E"]


class Command(Model):
    @abstractmethod
    def apply(self, state: GameState) -> GameState:
        """Call it through `phases.carry_out`, which first checks that the phase allows it."""


class _Typed(Model):
    at: Text | None = None
    word: Text | None = None
    tiles: Tiles | None = None

    @property
    def typed(self) -> turns.TypedPlay:
        if self.tiles is None and None in (self.at, self.word):
            raise BadData(Message("table.play_needs", {"example": '{"at": "8D", "word": "HUMAN"}'}))
        return turns.TypedPlay(self.at or "", self.word or "", self.tiles)


class Play(_Typed, Command):
    anyway: bool | None = None

    def apply(self, state: GameState) -> GameState:
        return turns.play(state, self.typed, bool(self.anyway))


class Confirm(Command):
    anyway: bool | None = None

    def apply(self, state: GameState) -> GameState:
        return turns.confirm(state, bool(self.anyway))


class Pass(Command):
    player: Number | None = None

    def apply(self, state: GameState) -> GameState:
        return turns.pass_turn(state, self.player)


class Exchange(Command):
    count: Number | None = None
    player: Number | None = None

    def apply(self, state: GameState) -> GameState:
        return turns.exchange(state, self.count, self.player)


class Withdraw(Command):
    def apply(self, state: GameState) -> GameState:
        return turns.withdraw(state)


class End(Command):
    racks: list[LooseTiles] | None = None
    went_out: Number | None = None
    nobody_out: bool | None = None

    def apply(self, state: GameState) -> GameState:
        return turns.end(state, self.racks, self.went_out, bool(self.nobody_out))


class Undo(Command):
    def apply(self, state: GameState) -> GameState:
        return turns.undo(state)


class Redo(Command):
    def apply(self, state: GameState) -> GameState:
        return turns.redo(state)


class SetClock(Command):
    running: bool

    def apply(self, state: GameState) -> GameState:
        return turns.set_clock(state, self.running)


class SwapBlank(Command):
    row: Number
    col: Number
    letter: Text | None = None  # for a blank that has none yet

    def apply(self, state: GameState) -> GameState:
        return house.swap_blank(state, (self.row, self.col), self.letter)


class Join(Command):
    name: Text
    score: Number | None = None

    def apply(self, state: GameState) -> GameState:
        return house.join(state, self.name, self.score or 0)


class Leave(Command):
    player: Number

    def apply(self, state: GameState) -> GameState:
        return house.leave(state, self.player)


class Challenge(Command):
    challenger: Number | None = None
    words: list[Number] | None = None

    def apply(self, state: GameState) -> GameState:
        return challenges.challenge(state, self.challenger, self.words)


class GiveVerdict(Command):
    acceptable: bool

    def apply(self, state: GameState) -> GameState:
        return challenges.give_verdict(state, self.acceptable)


class CancelChallenge(Command):
    def apply(self, state: GameState) -> GameState:
        return challenges.cancel(state)


class SetSquare(Command):
    row: Number
    col: Number
    tile: Text | None
    turn: Number | Literal["pending"] | None = None

    def apply(self, state: GameState) -> GameState:
        turn = None if self.turn == "pending" else self.turn
        # Naming a blank may be all that an open challenge waits for.
        return challenges.settle_by_list(corrections.set_square(state, (self.row, self.col), self.tile, turn))


class Reassign(Command):
    turn: Number | None = None  # None: the latest play, pending or not
    player: Number

    def apply(self, state: GameState) -> GameState:
        return corrections.reassign(state, self.turn, self.player)


class AgreeScore(Command):
    turn: Number | None = None
    score: Number | None = None

    def apply(self, state: GameState) -> GameState:
        return corrections.agree_score(state, self.turn, self.score)


class Accept(Command):
    turn: Number | None = None

    def apply(self, state: GameState) -> GameState:
        return corrections.accept(state, self.turn)


class Retype(_Typed, Command):
    turn: Number

    def apply(self, state: GameState) -> GameState:
        return corrections.replace_play(state, self.turn, self.typed.on)


class RetypeTogether(Command):
    turn: Number
    through: Number | None = None  # the last turn to replace
    plays: list[_Typed]

    def apply(self, state: GameState) -> GameState:
        last = self.turn if self.through is None else self.through
        return splitting.replace_plays(state, self.turn, last, [play.typed.on for play in self.plays])


class InsertPass(Command):
    turn: Number

    def apply(self, state: GameState) -> GameState:
        return corrections.insert_pass(state, self.turn)


class RemoveTurn(Command):
    turn: Number
    as_pass: bool | None = None

    def apply(self, state: GameState) -> GameState:
        return corrections.remove(state, self.turn, bool(self.as_pass))


class CountAsChallenged(Command):
    turn: Number

    def apply(self, state: GameState) -> GameState:
        return challenges.count_lifting_as_challenge(state, self.turn)


class TakeBoard(Command):
    totals: list[Number] | None = None
    to_move: Number | None = None

    def apply(self, state: GameState) -> GameState:
        return agreements.take_board(state, self.totals, self.to_move)


class SetTotals(Command):
    totals: list[Number]
    to_move: Number | None = None

    def apply(self, state: GameState) -> GameState:
        return agreements.set_totals(state, self.totals, self.to_move)


class SetMissing(Command):
    tiles: LooseTiles

    def apply(self, state: GameState) -> GameState:
        return agreements.set_missing(state, state.game.tile_set.rack(self.tiles))


class SetWordList(Command, arbitrary_types_allowed=True):
    """It takes the list and not its name, so that a slow one is opened outside the table's lock."""

    word_list: WordList | None

    def apply(self, state: GameState) -> GameState:
        return agreements.set_word_list(state, self.word_list)


class AllowLookups(Command):
    allowed: bool

    def apply(self, state: GameState) -> GameState:
        return agreements.allow_lookups(state, self.allowed)


class Dismiss(Command):
    question: Text

    def apply(self, state: GameState) -> GameState:
        return questions.dismiss(state, self.question)
