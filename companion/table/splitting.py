"""Plays that the camera did not see apart: the other ways to split and order them, and putting one in."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from companion.messages import Message, sentences
from companion.rules import Board, Place, RulesError, Square, TileSet, Turn
from companion.rules.errors import BadCorrection
from companion.rules.schema import Number
from companion.table import corrections, pending
from companion.table.phases import Rewrite
from companion.table.record import Entry, Record, Source
from companion.table.sentences import describe
from companion.table.state import GameState
from companion.tracking.proposals import Doubt, Position, Tiles

MAX_PLAYS_TOGETHER = 8
_MOST_IN_A_GROUP = 4  # a longer run is asked about in parts, since its orders are past choosing from
_MOST_WAYS_OFFERED = 4


def is_a_guess(entry: Entry) -> bool:
    return entry.needs_review and entry.doubt is Doubt.NOT_SEEN_APART


def groups(state: GameState) -> list[list[Turn]]:
    """Runs of guessed plays. The question about a run bears its last play's id, so a dismissal ends one."""
    record = state.with_pending
    runs: list[list[Turn]] = []
    for turn in record.game.standing:
        if is_a_guess(record.entries[turn.event]):
            run = runs[-1] if runs else []
            follows = run and run[-1].event + 1 == record.assumed_before(turn.event).start
            closed = run and f"review-{record.entries[run[-1].event].id}" in state.scene.dismissed
            if follows and not closed and len(run) < _MOST_IN_A_GROUP:
                run.append(turn)
            else:
                runs.append([turn])
    # One that ends in the pending play may still change.
    return [run for run in runs if run[-1].event < len(state.record.entries)]


def other_ways(state: GameState, group: Sequence[Turn]) -> list[tuple[Turn, ...]]:
    """The score sheet's lines for each other likely split and order of these plays, best first."""
    record, first, last = state.record, group[0].event, group[-1].event
    guess = tuple(turn.play.tiles for turn in group if turn.play)
    new = tuple(sorted(placed for tiles in guess for placed in tiles.items()))
    is_word = None if state.word_list is None else state.word_list.__contains__
    ways: list[tuple[Turn, ...]] = []
    for way in _ways_to_play(record.game.before(first).board, new, record.setup.tile_set, is_word):
        if way == guess:
            continue
        try:
            changed, ids = _with_plays(record, first, last, way, state.next_id)
            ways.append(_lines(changed, ids))
        except RulesError:  # it would change who went out, say
            continue
        if len(ways) == _MOST_WAYS_OFFERED:
            break
    return ways


@lru_cache(maxsize=32)
def _ways_to_play(
    board: Board,
    new: tuple[tuple[Square, str], ...],
    tile_set: TileSet,
    is_word: Callable[[str], bool] | None,
) -> list[tuple[Tiles, ...]]:
    from companion.tracking.deciding.splits import ways_to_play  # a table with no camera never loads numpy

    return ways_to_play(Position("", tile_set, board.tiles, is_word=is_word), dict(new))


class RetypeTogether(Rewrite):
    """Puts any number of plays in place of a run of turns, so plays that lean on each other can change."""

    turn: Number
    through: Number | None = None  # the last turn to replace
    plays: list[corrections.TypedPlay]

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
        changed, ids = _with_plays(record, first, last, way, state.next_id)
        corrections.check(record, changed)
        change = sentences(*(describe(changed.game, turn) for turn in _lines(changed, ids)))
        laid = (square for tiles in way for square in tiles if square in changed.game.board.tiles)
        return corrections.commit(state, changed, change).pinning(*laid)


def _lines(record: Record, ids: Sequence[int]) -> tuple[Turn, ...]:
    return tuple(turn for turn in record.game.plays if record.entries[turn.event].id in ids)


def _with_plays(
    record: Record, first: int, last: int, way: Sequence[Tiles], next_id: int
) -> tuple[Record, list[int]]:
    """The new record, and the ids of the plays that were put in."""
    old = [entry for entry in record.entries[first : last + 1] if entry.source is not Source.ASSUMED]
    if [entry.event.tiles if isinstance(entry.event, Place) else None for entry in old] == list(way):
        checked = (replace(entry, needs_review=False) for entry in record.entries[first : last + 1])
        return record.splice(first, last + 1, *checked), [entry.id for entry in old]
    # A play that was missed explains what looked like a pass before these.
    missed = len(way) > len(old) and not record.entries[first].reassigned
    start = record.assumed_before(first).start if missed else first
    entries = [_entry(entry_id, tiles, old) for entry_id, tiles in enumerate(way, next_id)]
    changed, next_id = record.splice(start, last + 1, *entries), next_id + len(way)
    corrections.check(record, changed)
    for turn in record.game.plays:
        later = record.entries[turn.event]
        if turn.event > last and (later.reassigned or later.laid_by is not None):
            changed = changed.handed_to(turn.player, changed.index_of(later.id), next_id)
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
