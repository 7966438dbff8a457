"""Changes to past turns. Each rescores the whole game, and is refused if a later turn would not survive."""

from collections import Counter
from dataclasses import replace
from typing import Literal

from companion.messages import Message, sentences
from companion.rules import (
    BLANK,
    Board,
    Game,
    Play,
    Square,
    Turn,
    TurnKind,
    face,
    is_blank,
    on_board,
    square_name,
)
from companion.rules.errors import BadCorrection, BadData, IllegalPlay, RulesError
from companion.rules.events import Challenge, End, Exchange, Pass, Place, SetBoard, SwapBlank
from companion.rules.plays import place_typed_word
from companion.rules.schema import Model, Number, Text, Tiles
from companion.table import challenges, pending
from companion.table.phases import Command, Rewrite
from companion.table.record import Entry, Record, Source
from companion.table.sentences import describe, tile_name, totals
from companion.table.state import GameState

MAX_AGREED_SCORE = 9999  # points; the best play known scores under 1,800
TURN_EVENTS = (Place, Pass, Exchange)


class SetSquare(Command):
    """Changes, adds or (with None) takes away one tile. `turn` says which play an added tile joins."""

    row: Number
    col: Number
    tile: Text | None
    turn: Number | Literal["pending"] | None = None

    def apply(self, state: GameState) -> GameState:
        turn = None if self.turn == "pending" else self.turn
        # Naming a blank may be all that an open challenge waits for.
        return challenges.settle_by_list(_set_square(state, (self.row, self.col), self.tile, turn))


def _set_square(state: GameState, square: Square, tile: str | None, entry_id: int | None) -> GameState:
    if not on_board(square):
        raise BadCorrection(Message("correction.off_board"))
    state = pending.make_final(state, even_if_refused=square not in state.game.board.tiles)
    old = state.game.board.tiles.get(square)
    change = _square_change(square_name(square), old, tile)
    if tile == old:
        return (state.pinning(square) if old else state).note(change)
    if tile is not None:
        state.game.tile_set.points(tile)  # refuses a tile that is not in the set
    if old is not None:
        index = state.record.owners[square]
        if swap := state.record.swaps_after(index).get(square):
            return _edit_swapped_square(state, swap, square, tile, change)
        return _edit_square(state, index, square, tile, change)
    if entry_id is not None:
        return _edit_square(state, state.record.index_of(entry_id), square, tile, change)
    for index in sorted(set(state.record.owners.values()), reverse=True):
        try:
            return _edit_square(state, index, square, tile, change)
        except BadCorrection:
            continue
    raise BadCorrection(Message("correction.in_no_play", {"square": square_name(square)}))


def _square_change(square: str, old: str | None, tile: str | None) -> Message:
    if tile is None:
        return Message("correction.emptied" if old else "correction.stays_empty", {"square": square})
    if old is None or old == tile:
        return Message(
            "correction.stays" if old else "correction.filled", {"square": square, "tile": tile_name(tile)}
        )
    if old == BLANK and tile.islower():
        return Message("correction.blank_named", {"square": square, "letter": tile.upper()})
    return Message("correction.changed", {"square": square, "tile": tile_name(tile), "old": tile_name(old)})


def _edit_square(
    state: GameState, index: int, square: Square, tile: str | None, change: Message
) -> GameState:
    entry = state.record.entries[index]
    event = entry.event
    if not isinstance(event, Place | SetBoard):
        raise BadCorrection(Message("correction.no_tiles"))
    before = event.tiles if isinstance(event, Place) else event.board.tiles
    tiles = {other: held for other, held in {**before, square: tile}.items() if held is not None}
    if isinstance(event, SetBoard):
        return _revise(state, index, replace(entry, event=replace(event, board=Board(tiles))), change)
    if not tiles:
        raise BadCorrection(Message("correction.only_tile"))
    # A blank's letter says nothing about the rest of the play, so that alone leaves a flag standing.
    flagged = entry.needs_review and before.get(square) == BLANK and tile is not None and tile.islower()
    return _revise(
        state, index, replace(entry, event=replace(event, tiles=tiles), needs_review=flagged), change
    )


def _edit_swapped_square(
    state: GameState, swap: int, square: Square, tile: str | None, change: Message
) -> GameState:
    """Another letter is the one that was swapped in. A blank, or no tile, means that there was no swap."""
    record = state.record
    if tile is None:
        raise BadCorrection(Message("correction.swapped_square", {"square": square_name(square)}))
    if is_blank(tile):
        return commit(state, record.with_tile(square, tile).without([swap]), change)
    as_named = replace(record.entries[swap], event=SwapBlank(square))
    return commit(state, record.with_tile(square, tile.lower()).replaced(swap, as_named), change)


class TypedPlay(Model):
    """A play from a person: a coordinate and a word, or else tiles tapped onto the board."""

    at: Text | None = None
    word: Text | None = None
    tiles: Tiles | None = None

    def on(self, board: Board, game: Game) -> Play:
        if self.tiles is not None:
            return game.score(self.tiles, board)
        if self.at is None or self.word is None:
            raise BadData(Message("table.play_needs", {"example": '{"at": "8D", "word": "HUMAN"}'}))
        return game.score(place_typed_word(board, self.at, self.word, game.tile_set), board)

    def fitting(self, board: Board, game: Game) -> Play | None:
        try:
            return self.on(board, game)
        except IllegalPlay:
            return None


class Retype(TypedPlay, Rewrite):
    turn: Number

    def apply(self, state: GameState) -> GameState:
        return replace_play(state, self.turn, self)


def replace_play(state: GameState, entry_id: int, typed: TypedPlay) -> GameState:
    """Puts another play in place of a play, a pass or an exchange."""
    state, index, line = _find(state, entry_id, TURN_EVENTS, "correction.only_turn_to_play")
    play = typed.on(state.game.before(index).board, state.game)
    old = state.record.entries[index]
    assert isinstance(old.event, TURN_EVENTS)
    event = Place(play.tiles, rack=old.event.rack, note=old.event.note)
    entry = replace(old, event=event, source=Source.TYPED, needs_review=False)
    name = state.game.players[line.player]
    change = Message("correction.retyped", {"name": name, "word": play.word.upper(), "at": play.at})
    revised = _revise(state, index, entry, change)
    return revised.pinning(*revised.record.squares_of(index))


class AgreeScore(Command):
    """None goes back to the computed score."""

    turn: Number | None = None  # None: the latest play, pending or not
    score: Number | None = None

    def apply(self, state: GameState) -> GameState:
        if self.score is not None and not 0 <= self.score <= MAX_AGREED_SCORE:
            raise BadCorrection(Message("correction.score_range", {"most": MAX_AGREED_SCORE}))
        state, index, _ = _find(state, self.turn, (Place,), "correction.only_play_scores")
        old = state.record.entries[index]
        assert isinstance(old.event, Place)
        entry = replace(old, event=replace(old.event, agreed_score=self.score), needs_review=False)
        change = (
            Message("correction.computed")
            if self.score is None
            else Message("correction.agreed", {"score": self.score})
        )
        return _revise(state, index, entry, change)


class Accept(Command):
    """A person has checked a play, so its flag goes and its squares are pinned."""

    turn: Number | None = None  # None: the latest play, pending or not

    def apply(self, state: GameState) -> GameState:
        state, index, line = _find(state, self.turn, (Place,), "correction.only_play_checked")
        record = state.record.replaced(index, replace(state.record.entries[index], needs_review=False))
        checked = state.commit(Message("correction.checked", {"turn": describe(state.game, line)}), record)
        return checked.pinning(*record.squares_of(index))


class Reassign(Rewrite):
    """Hands a turn to a player, by putting in the passes that the camera missed or taking them out."""

    turn: Number | None = None  # None: the latest play, pending or not
    player: Number

    def apply(self, state: GameState) -> GameState:
        state.game.check_player(self.player)
        state, index, line = _find(state, self.turn, TURN_EVENTS, "correction.only_turn_reassigned")
        name, entry = state.game.players[self.player], state.record.entries[index]
        if line.player == self.player:
            return state.replying(Message("correction.already_theirs", {"name": name}))
        change = Message("correction.reassigned", {"name": name, "old": state.game.players[line.player]})
        entry = replace(entry, corrections=(*entry.corrections, change), reassigned=True)
        return commit(
            state, state.record.replaced(index, entry).handed_to(self.player, index, state.next_id), change
        )


class InsertPass(Rewrite):
    turn: Number

    def apply(self, state: GameState) -> GameState:
        state, index, line = _find(state, self.turn, TURN_EVENTS, "correction.only_before_turn")
        change = Message("correction.passed_here", {"name": state.game.players[line.player]})
        entry = replace(state.entry(Pass()), corrections=(Message("correction.added_later"),))
        return commit(state, state.record.splice(index, index, entry), change)


class RemoveTurn(Rewrite):
    """Takes an entry out. With `as_pass` a play still used up its turn, so later turns keep their players."""

    turn: Number
    as_pass: bool | None = None

    def apply(self, state: GameState) -> GameState:
        state = pending.make_final(state)
        record, game = state.record, state.game
        index = record.index_of(self.turn)
        line = record.line_of(index)
        change = Message("correction.ending_removed")
        if line and not isinstance(game.events[index], End):
            change = Message("correction.removed", {"turn": describe(game, line)})
        return commit(state, without_entry(record, index, bool(self.as_pass)), change)


def without_entry(record: Record, index: int, as_pass: bool) -> Record:
    """A play takes its challenge, its withdrawal and the swaps of its blanks with it."""
    game, line = record.game, record.line_of(index)
    if line is None or line.play is None or line.kind is not TurnKind.PLAY:
        return record.without([index])
    gone = {turn.event for turn in game.turns if turn.play is line.play}
    following = next((turn.event for turn in game.plays if turn.event > index), len(game.events))
    gone |= {later for later in range(index, following) if isinstance(game.events[later], Challenge)}
    until = record.splice(max(gone) + 1, len(record.entries)) if line.withdrawn else record
    gone |= {swap for square, swap in until.swaps_after(index).items() if square in line.play.tiles}
    if as_pass:
        passed = Entry(record.entries[index].id, Pass(), corrections=(describe(game, line),))
        return record.replaced(index, passed).without(gone - {index})
    return record.without(gone)


def _find(
    state: GameState, entry_id: int | None, kinds: tuple[type, ...], refusal: str
) -> tuple[GameState, int, Turn]:
    """No id means the latest play: the camera may make a pending one final while the tap is on its way."""
    if entry_id is None:
        standing = state.with_pending.game.standing
        entry_id = state.with_pending.entries[standing[-1].event].id if standing else state.next_id
    state = pending.make_final(state, even_if_refused=entry_id == state.next_id)
    index = state.record.index_of(entry_id)
    line = state.record.line_of(index)
    if line is None or not isinstance(state.record.entries[index].event, kinds):
        raise BadCorrection(Message(refusal))
    return state, index, line


def _revise(state: GameState, index: int, entry: Entry, change: Message) -> GameState:
    event = entry.event
    if isinstance(event, Place) and Counter(map(face, event.tiles.values())) - Counter(event.rack):
        entry = replace(entry, event=replace(event, rack=()))  # that rack cannot have made this play
    record = state.record.replaced(index, entry)
    check(state.record, record)
    before, after = state.record.line_of(index), record.line_of(index)
    if before and after and before.score != after.score:
        change = sentences(
            change, Message("correction.rescored", {"score": after.score, "old": before.score})
        )
    noted = replace(entry, corrections=(*entry.corrections, change))
    return commit(state, record.replaced(index, noted), change)


def commit(state: GameState, record: Record, change: Message) -> GameState:
    check(state.record, record)
    if record.game.totals != state.game.totals:
        change = sentences(change, totals(record.game))
    return pending.ignore(state).commit(change, record)


def check(old: Record, new: Record) -> None:
    """Names the first turn that the change would make illegal."""
    game = Game.from_events(new.setup, ())
    for entry in new.entries:
        if isinstance(entry.event, End) and _last_player(old.game) == entry.event.went_out != _last_player(
            game
        ):
            raise BadCorrection(Message("correction.changes_ending"))
        try:
            game = game.push(entry.event)
        except RulesError as error:
            line = old.line_of(old.entries.index(entry)) if entry in old.entries else None
            if isinstance(entry.event, End):
                raise BadCorrection(Message("correction.changes_ending")) from error
            reason = Message("correction.does_not_fit")
            if line and line.play:
                name, word = old.game.players[line.player], line.play.word.upper()
                reason = Message("correction.strands", {"name": name, "word": word, "at": line.play.at})
            raise BadCorrection(sentences(reason, error.message)) from error


def _last_player(game: Game) -> int:
    """Who made the last play on the board, or -1."""
    return game.standing[-1].player if game.standing else -1
