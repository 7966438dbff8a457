"""Retyping a run of plays together, so that plays which lean on each other can change."""

from collections.abc import Sequence
from dataclasses import replace

from companion.messages import Message, sentences
from companion.rules import Place, Turn
from companion.rules.errors import BadCorrection
from companion.rules.schema import Number
from companion.table import corrections, pending
from companion.table.phases import Rewrite
from companion.table.record import Entry, Record, Source
from companion.table.sentences import describe
from companion.table.state import GameState
from companion.tracking.proposals import Tiles

MAX_PLAYS_TOGETHER = 8


class PlayBy(corrections.TypedPlay):
    player: Number | None = None  # None: whoever is on turn


class RetypeTogether(Rewrite):
    """Puts any number of plays in place of a run of turns, so plays that lean on each other can change."""

    turn: Number
    through: Number | None = None  # the last turn to replace
    plays: list[PlayBy]

    def apply(self, state: GameState) -> GameState:
        if not 1 <= len(self.plays) <= MAX_PLAYS_TOGETHER:
            raise BadCorrection(Message("correction.plays_together", {"most": MAX_PLAYS_TOGETHER}))
        state = pending.make_final(state)
        record = state.record
        first, last = (
            record.index_of(self.turn),
            record.index_of(self.turn if self.through is None else self.through),
        )
        run = record.entries[first : last + 1]
        if not run or not all(isinstance(entry.event, corrections.TURN_EVENTS) for entry in run):
            raise BadCorrection(Message("correction.only_turns_together"))
        board, way = record.game.before(first).board, []
        for typed in self.plays:
            way.append(typed.on(board, record.game).tiles)
            board = board.with_tiles(way[-1])
        changed, ids = _with_plays(
            record, first, last, way, [typed.player for typed in self.plays], state.next_id
        )
        corrections.check(record, changed)
        change = sentences(*(describe(changed.game, turn) for turn in _lines(changed, ids)))
        laid = (square for tiles in way for square in tiles if square in changed.game.board.tiles)
        return corrections.commit(state, changed, change).pinning(*laid)


def _lines(record: Record, ids: Sequence[int]) -> tuple[Turn, ...]:
    return tuple(turn for turn in record.game.plays if record.entries[turn.event].id in ids)


def _with_plays(
    record: Record, first: int, last: int, way: Sequence[Tiles], players: Sequence[int | None], next_id: int
) -> tuple[Record, list[int]]:
    """The new record, and the ids of the plays that were put in."""
    old = [entry for entry in record.entries[first : last + 1] if entry.source is not Source.ASSUMED]
    now = (turn.player for turn in _lines(record, [entry.id for entry in old]))
    same_players = all(player in (None, was) for player, was in zip(players, now, strict=False))
    if same_players and [
        entry.event.tiles if isinstance(entry.event, Place) else None for entry in old
    ] == list(way):
        checked = (replace(entry, needs_review=False) for entry in record.entries[first : last + 1])
        return record.splice(first, last + 1, *checked), [entry.id for entry in old]
    # A play that was missed explains what looked like a pass before these.
    missed = len(way) > len(old) and not record.entries[first].reassigned
    start = record.assumed_before(first).start if missed else first
    entries = [_entry(entry_id, tiles, old) for entry_id, tiles in enumerate(way, next_id)]
    changed, next_id = record.splice(start, last + 1, *entries), next_id + len(way)
    corrections.check(record, changed)
    whose = {entry.id: player for entry, player in zip(entries, players, strict=True) if player is not None}
    for turn in record.game.plays:
        later = record.entries[turn.event]
        if turn.event > last and (later.reassigned or later.laid_by is not None):
            whose[later.id] = turn.player
    for entry_id, player in whose.items():
        changed = changed.handed_to(player, changed.index_of(entry_id), next_id)
        next_id += len(record.game.players)
    return changed, [entry.id for entry in entries]


def _entry(entry_id: int, tiles: Tiles, old: Sequence[Entry]) -> Entry:
    """It keeps what the camera saw of its squares, and the last photo that shows them."""
    seen = [each for each in old if isinstance(each.event, Place) and each.event.tiles.keys() & tiles.keys()]
    return Entry(
        entry_id,
        Place(tiles),
        shown_at=seen[-1].shown_at if seen else None,
        likeliest={at: likely for each in seen for at, likely in each.likeliest.items() if at in tiles},
        photo=seen[-1].photo if seen else None,
        corrections=(Message("correction.put_in_order"),),
    )
