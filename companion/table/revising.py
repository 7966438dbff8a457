"""Puts other plays in place of a run on the sheet: when the camera thinks again, or people choose a rival."""

from collections.abc import Sequence

from companion.rules import Place, RulesError, SwapBlank, Turn, Withdraw
from companion.table.record import Entry, Record, Source


def with_plays(record: Record, old: Sequence[Turn], new: Sequence[Entry], next_id: int) -> Record:
    """`new` takes the place of `old`, or goes at the end. Raises RulesError if a later turn would not fit.

    Plays keep their players, by assumed passes, where the camera or a person has said whose they are.
    """
    start = record.assumed_before(old[0].event).start if old else _after_the_last_turn(record)
    slots = {
        turn.event: list(new[number : None if turn is old[-1] else number + 1])
        for number, turn in enumerate(old)
    }
    players = {turn.event: turn.player for turn in record.game.plays}
    laid = {at for entry in new if isinstance(entry.event, Place) for at in entry.event.tiles}
    lost = {at for turn in old if turn.play for at in turn.play.tiles} - laid
    tail: list[tuple[Entry, int | None]] = []
    for index, entry in enumerate(record.entries[start:], start):
        if index in slots:
            tail += [(each, each.laid_by) for each in slots[index]]
        elif entry.source is not Source.ASSUMED and not (
            isinstance(entry.event, SwapBlank) and entry.event.square in lost
        ):
            tail.append((entry, players.get(index) if entry.reassigned else entry.laid_by))
    tail += [] if old else [(each, each.laid_by) for each in new]
    head = record.splice(start, len(record.entries))
    try:
        return _played_out(head, _without_tries(tail, [each.event for each in new]), next_id)
    except RulesError:
        return _played_out(head, _without_tries(tail, [entry.event for entry, _ in tail]), next_id)


def _after_the_last_turn(record: Record) -> int:
    """A play that the camera has just seen lifted may never have left."""
    last = record.entries[-1:]
    lifted = last and isinstance(last[0].event, Withdraw) and last[0].source is Source.CAMERA
    return record.assumed_before(record.game.plays[-1].event).start if lifted else len(record.entries)


def _without_tries(
    tail: list[tuple[Entry, int | None]], events: Sequence[object]
) -> list[tuple[Entry, int | None]]:
    """Leaves out each of those plays that the camera saw laid and then lifted."""
    kept: list[tuple[Entry, int | None]] = []
    for entry, player in tail:
        if (
            isinstance(entry.event, Withdraw)
            and entry.source is Source.CAMERA
            and kept
            and kept[-1][0].event in events
        ):
            kept.pop()
        else:
            kept.append((entry, player))
    return kept


def _played_out(record: Record, tail: Sequence[tuple[Entry, int | None]], next_id: int) -> Record:
    game = record.game
    for entry, player in tail:
        if player is not None and player != game.to_move and player in game.playing:
            record = record.handed_to(player, len(record.entries), next_id)
            game, next_id = record.game, next_id + len(game.players)
        game, record = game.push(entry.event), record.appended(entry)
    return record
