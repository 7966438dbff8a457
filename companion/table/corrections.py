"""Changes to past turns. Each rescores the whole game, and is refused if a later turn would not survive."""

from collections.abc import Callable
from dataclasses import replace

from companion.rules import (
    BLANK,
    BadCorrection,
    Board,
    Challenge,
    End,
    Exchange,
    Game,
    Pass,
    Place,
    Play,
    RulesError,
    SetBoard,
    Square,
    Turn,
    TurnKind,
    on_board,
    square_name,
)
from companion.table import pending, sentences
from companion.table.record import Entry, Record, Source
from companion.table.sitting import Sitting

MAX_AGREED_SCORE = 9999  # points; the best play known scores under 1,800


def set_square(sitting: Sitting, square: Square, tile: str | None, entry_id: int | None = None) -> Sitting:
    """Changes, adds or (with None) takes away one tile. `entry_id` says which play an added tile joins."""
    if not on_board(square):
        raise BadCorrection("That square is off the board; rows and columns count from 0 to 14.")
    sitting = pending.make_final(sitting, even_if_refused=square not in sitting.game.board.tiles)
    name, old = square_name(square), sitting.game.board.tiles.get(square)
    if tile == old:
        confirmed = sitting.pinning(square) if old else sitting
        return confirmed.note(f"{name} stays {sentences.tile_name(old) if old else 'empty'}.")
    if tile is None:
        change = f"{name} has no tile."
    elif old == BLANK and tile.islower():
        change = f"The blank on {name} is {tile.upper()}."
    else:
        was = sentences.tile_name(old) if old else "empty"
        change = f"{name} is {sentences.tile_name(tile)}, not {was}."
    if tile is not None:
        sitting.game.tile_set.points(tile)  # refuses a tile that is not in the set
    if old is not None:
        return _edit_square(sitting, sitting.record.owners[square], square, tile, change)
    if entry_id is not None:
        return _edit_square(sitting, sitting.record.index_of(entry_id), square, tile, change)
    for index in sorted(set(sitting.record.owners.values()), reverse=True):
        try:
            return _edit_square(sitting, index, square, tile, change)
        except BadCorrection:
            continue
    raise BadCorrection(f"A tile on {name} would not be part of any play so far; enter it as a new play.")


def _edit_square(sitting: Sitting, index: int, square: Square, tile: str | None, change: str) -> Sitting:
    entry = sitting.record.entries[index]
    event = entry.event
    if not isinstance(event, Place | SetBoard):
        raise BadCorrection("That turn put no tiles down; choose a play.")
    before = event.tiles if isinstance(event, Place) else event.board.tiles
    tiles = {other: held for other, held in {**before, square: tile}.items() if held is not None}
    if isinstance(event, SetBoard):
        return _revise(sitting, index, replace(entry, event=replace(event, board=Board(tiles))), change)
    if not tiles:
        raise BadCorrection("That is the only tile of its play; remove the whole turn instead.")
    # A blank's letter says nothing about the rest of the play, so that alone leaves a flag standing.
    flagged = entry.needs_review and before.get(square) == BLANK and tile is not None and tile.islower()
    return _revise(
        sitting, index, replace(entry, event=replace(event, tiles=tiles), needs_review=flagged), change
    )


def replace_play(sitting: Sitting, entry_id: int, make: Callable[[Board, Game], Play]) -> Sitting:
    """Puts another play in place of a play, a pass or an exchange."""
    sitting, index, line = _find(sitting, entry_id, (Place, Pass, Exchange), "Only a turn can become a play.")
    play = make(sitting.game.before(index).board, sitting.game)
    entry = replace(
        sitting.record.entries[index], event=Place(play.tiles), source=Source.TYPED, needs_review=False
    )
    change = f"{sitting.game.players[line.player]} played {play.word.upper()} at {play.at}."
    revised = _revise(sitting, index, entry, change)
    return revised.pinning(*(square for square, owner in revised.record.owners.items() if owner == index))


def agree_score(sitting: Sitting, entry_id: int, score: int | None) -> Sitting:
    """None goes back to the computed score."""
    if score is not None and not 0 <= score <= MAX_AGREED_SCORE:
        raise BadCorrection(f"A play's score must be from 0 to {MAX_AGREED_SCORE}.")
    sitting, index, line = _find(sitting, entry_id, (Place,), "Only a play has a score to agree on.")
    assert line.play
    entry = replace(sitting.record.entries[index], event=Place(line.play.tiles, score), needs_review=False)
    change = "The score is as computed." if score is None else f"The table agreed on {score}."
    return _revise(sitting, index, entry, change)


def accept(sitting: Sitting, entry_id: int) -> Sitting:
    """A person has checked a play, so its flag goes and its squares are pinned."""
    sitting, index, line = _find(sitting, entry_id, (Place,), "Only a play can be checked.")
    record = sitting.record.replaced(index, replace(sitting.record.entries[index], needs_review=False))
    checked = sitting.commit(f"Checked: {sentences.describe(sitting.game, line)}", record)
    return checked.pinning(*(square for square, owner in record.owners.items() if owner == index))


def reassign(sitting: Sitting, entry_id: int, player: int) -> Sitting:
    """Hands a turn to a player, by putting in the passes that the camera missed or taking them out."""
    sitting.game.setup.check_player(player)
    sitting, index, line = _find(sitting, entry_id, (Place, Pass, Exchange), "Only a turn can change hands.")
    players = sitting.game.players
    if line.player == player:
        return replace(sitting, message=f"That turn is already {players[player]}'s.")
    entry = sitting.record.entries[index]
    change = f"That was {players[player]}'s, not {players[line.player]}'s."
    record = sitting.record.replaced(index, replace(entry, corrections=(*entry.corrections, change)))
    return _commit(sitting, hand_turn_to(record, index, player, sitting.next_id), change)


def hand_turn_to(record: Record, index: int, player: int, next_id: int) -> Record:
    """The record with just the assumed passes before `index` that put this player on turn there."""
    start = index
    while start and record.entries[start - 1].source is Source.ASSUMED:
        start -= 1
    game = record.game.before(start)
    passes: list[Entry] = []
    while game.to_move != player:
        game = game.pass_turn()
        passes.append(Entry(next_id + len(passes), Pass(), Source.ASSUMED))
    return record.splice(start, index, *passes)


def insert_pass(sitting: Sitting, entry_id: int) -> Sitting:
    sitting, index, line = _find(
        sitting, entry_id, (Place, Pass, Exchange), "A pass can only go before a turn."
    )
    change = f"{sitting.game.players[line.player]} passed here."
    entry = replace(sitting.entry(Pass()), corrections=("Added later.",))
    return _commit(sitting, sitting.record.splice(index, index, entry), change)


def remove(sitting: Sitting, entry_id: int) -> Sitting:
    """Takes an entry out. A play takes its challenge and its withdrawal with it."""
    sitting = pending.make_final(sitting)
    record, game = sitting.record, sitting.game
    index = record.index_of(entry_id)
    line, gone = record.line_of(index), {index}
    if line and line.kind is TurnKind.PLAY:
        gone |= {turn.event for turn in game.turns if turn.play is line.play}
        following = next((turn.event for turn in game.plays if turn.event > index), len(game.events))
        gone |= {later for later in range(index, following) if isinstance(game.events[later], Challenge)}
    kept = tuple(entry for position, entry in enumerate(record.entries) if position not in gone)
    what = (
        sentences.describe(game, line) if line and not isinstance(game.events[index], End) else "the ending."
    )
    return _commit(sitting, replace(record, entries=kept), f"Removed: {what}")


def _find(
    sitting: Sitting, entry_id: int, kinds: tuple[type, ...], refusal: str
) -> tuple[Sitting, int, Turn]:
    """A pending play becomes final first. Its id is then `next_id` as it was."""
    sitting = pending.make_final(sitting, even_if_refused=entry_id == sitting.next_id)
    index = sitting.record.index_of(entry_id)
    line = sitting.record.line_of(index)
    if line is None or not isinstance(sitting.record.entries[index].event, kinds):
        raise BadCorrection(refusal)
    return sitting, index, line


def _revise(sitting: Sitting, index: int, entry: Entry, change: str) -> Sitting:
    record = sitting.record.replaced(index, entry)
    _check(sitting.record, record)
    before, after = sitting.record.line_of(index), record.line_of(index)
    if before and after and before.score != after.score:
        change += f" The turn now scores {after.score}, not {before.score}."
    return _commit(
        sitting, record.replaced(index, replace(entry, corrections=(*entry.corrections, change))), change
    )


def _commit(sitting: Sitting, record: Record, change: str) -> Sitting:
    _check(sitting.record, record)
    if record.game.totals != sitting.game.totals:
        change += f" Totals: {sentences.scores(record.game)}."
    return pending.ignore(sitting).commit(change, record)


def _check(old: Record, new: Record) -> None:
    """Names the first turn that the change would make illegal."""
    game = Game.from_events(new.setup, ())
    for entry in new.entries:
        try:
            game = game.push(entry.event)
        except RulesError as error:
            line = old.line_of(old.entries.index(entry)) if entry in old.entries else None
            if isinstance(entry.event, End):
                raise BadCorrection(
                    "That would change who went out; remove the ending, then correct it."
                ) from error
            if line is None or line.play is None:
                raise BadCorrection(f"That correction does not fit. {error}") from error
            play = f"{old.game.players[line.player]}'s {line.play.word.upper()} at {line.play.at}"
            raise BadCorrection(f"That would strand {play}, so correct that play first. {error}") from error
