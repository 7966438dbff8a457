"""What the table agrees on outside any turn: the board as it lies, the totals so far, its tiles, its list."""

from collections.abc import Sequence
from dataclasses import replace

from companion.messages import Message, sentences
from companion.rules import Adjust, Board, ChallengeMode, Rules, SetBoard, Turn, is_blank
from companion.rules.errors import BadCorrection, BadSetup
from companion.rules.schema import LooseTiles, Number
from companion.table import corrections, pending
from companion.table.errors import Conflict, TableError
from companion.table.phases import Command, InPlay, Rewrite
from companion.table.record import Entry, Record
from companion.table.sentences import describe, scores, tile_names
from companion.table.sentences import totals as describe_totals
from companion.table.state import GameState
from companion.words import WordList
from companion.words.builtin import title_of

MAX_TOTAL = 99_999  # points


class TakeBoard(InPlay):
    """Takes the board as the camera sees it now, whatever the rules make of it."""

    totals: list[Number] | None = None
    to_move: Number | None = None

    def apply(self, state: GameState) -> GameState:
        if state.camera.puzzle is None:
            raise Conflict(Message("table.no_other_board"))
        game, record, text = state.game, state.record, Message("turn.line_board")
        lost = plays_that_left(state)
        for turn in reversed(lost):
            record = _unscored(record, turn, state.next_id + turn.event + 1)
            text = sentences(text, Message("correction.removed", {"turn": describe(game, turn)}))
        left = {square for turn in lost if turn.play for square in turn.play.tiles}
        pinned = {square: game.board.tiles[square] for square in state.scene.pinned - left}
        record = record.appended(
            state.entry(
                SetBoard(Board(pinned | state.as_people_know(state.camera.puzzle.tiles)), self.to_move)
            )
        )
        if self.totals is not None:
            next_id = max(entry.id for entry in record.entries) + 1
            record = _with_totals(record, _meant(self.totals, game.totals, record.game.totals), next_id)
        if self.totals is not None or lost:
            text = sentences(text, describe_totals(record.game))
        # The tiles are still the camera's reading, so it may go on checking them.
        return state.with_camera(pending=None, puzzle=None).commit(text, record, by_camera=True)


def plays_that_left(state: GameState) -> list[Turn]:
    """Those of which the puzzled camera sees no tile. A lone blank that a person set is just hard to see."""
    if state.camera.puzzle is None:
        return []
    blanks = {square for square in state.scene.pinned if is_blank(state.game.board.tiles[square])}
    return [
        turn
        for turn in state.game.standing
        if turn.play
        and turn.play.tiles.keys() - blanks
        and turn.play.tiles.keys().isdisjoint(state.camera.puzzle.tiles)
    ]


def _unscored(record: Record, turn: Turn, spare_id: int) -> Record:
    """Without a play or, where a later one leans on it, without its points."""
    without = corrections.without_entry(record, turn.event, as_pass=True)
    try:
        corrections.check(record, without)
    except BadCorrection:
        return record.appended(Entry(spare_id, Adjust(turn.player, -turn.score)))
    return without


class SetTotals(Rewrite):
    """For a game that the camera joined late. The doubts about earlier plays then no longer matter."""

    totals: list[Number]
    to_move: Number | None = None

    def apply(self, state: GameState) -> GameState:
        totals, to_move = self.totals, self.to_move
        if state.camera.is_underway:
            return TakeBoard(totals=totals, to_move=to_move).apply(state)
        shown, state = state.game.totals, pending.settle(state)
        record = _with_totals(state.record, _meant(totals, shown, state.game.totals), state.next_id)
        if to_move is not None and to_move != record.game.to_move:
            record = record.handed_to(to_move, len(record.entries), state.next_id + len(totals))
        agreed = state.commit(Message("table.totals_so_far", {"scores": scores(record.game)}), record)
        return agreed.dismissing(*(f"review-{entry.id}" for entry in record.entries if entry.needs_review))


def _meant(typed: Sequence[int], shown: Sequence[int], now: Sequence[int]) -> Sequence[int]:
    """A total that was left as the page showed it still gains a pending play, or loses one that has gone."""
    if len(typed) != len(shown):
        return typed
    return [new if total == old else total for total, old, new in zip(typed, shown, now, strict=True)]


def _with_totals(record: Record, totals: Sequence[int], next_id: int) -> Record:
    now = record.game.totals
    if len(totals) != len(now) or any(abs(total) > MAX_TOTAL for total in totals):
        raise TableError(Message("table.total_for_each", {"players": len(now), "limit": MAX_TOTAL + 1}))
    changes = [Adjust(seat, total - now[seat]) for seat, total in enumerate(totals) if total != now[seat]]
    return record.appended(*(Entry(entry_id, change) for entry_id, change in enumerate(changes, next_id)))


class SetMissing(Command):
    tiles: LooseTiles

    def apply(self, state: GameState) -> GameState:
        tiles = state.game.tile_set.rack(self.tiles)
        record = replace(state.record, setup=replace(state.record.setup, missing=tiles))
        return state.commit(
            Message("table.set_lacks" if tiles else "table.set_whole", {"tiles": tile_names(tiles)}), record
        )


class SetWordList(Command, arbitrary_types_allowed=True):
    word_list: WordList | None  # not its name, so that a slow list is opened outside the table's lock

    def apply(self, state: GameState) -> GameState:
        check_word_list(state.game.rules, self.word_list)
        name = None if self.word_list is None else self.word_list.name
        text = Message("table.word_list", {"name": title_of(name)}) if name else Message("table.no_word_list")
        return replace(state, word_list=self.word_list).commit(text, replace(state.record, word_list=name))


class AllowLookups(Command):
    allowed: bool

    def apply(self, state: GameState) -> GameState:
        setup = replace(state.record.setup, rules=state.game.rules.with_settings(free_lookup=self.allowed))
        text = Message("table.lookups_on" if self.allowed else "table.lookups_off")
        return state.commit(text, replace(state.record, setup=setup))


def check_word_list(rules: Rules, word_list: WordList | None) -> None:
    if rules.challenge is ChallengeMode.VOID and word_list is None:
        raise BadSetup(Message("table.void_needs_list"))
