"""The table's side of following a game: what it tells the tracker, and what it does with the answers."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from companion.messages import Message, sentences
from companion.rules import (
    BLANK,
    Place,
    RulesError,
    Square,
    SwapBlank,
    Turn,
    TurnKind,
    Withdraw,
    face,
    is_blank,
)
from companion.table import agreements, challenges, pending, revising, turns
from companion.table.record import Entry, Record, Source
from companion.table.sentences import describe, describe_last_turn, describe_next, totals
from companion.table.state import GameState
from companion.tracking.proposals import (
    Lifted,
    Misread,
    Pending,
    Played,
    Position,
    Proposal,
    Puzzled,
    Revised,
    SeenPlay,
)


def position(state: GameState) -> Position:
    game = state.game
    since_last_play = itertools.takewhile(lambda turn: turn.kind is not TurnKind.PLAY, reversed(game.turns))
    return Position(
        state.id,
        game.tile_set,
        game.board.tiles,
        tuple(frozenset(turn.play.tiles) for turn in game.standing if turn.play),
        state.scene.pinned,
        state.scene.removed,
        None if state.word_list is None else state.word_list.__contains__,
        game.is_over,
        turn_order=tuple(sorted(game.playing, key=lambda player: (player < game.to_move, player))),
        played_by=tuple(turn.player for turn in game.standing),
        due=tuple(_due(state.record, turn) for turn in game.standing),
        open_plays=_count_open(state),
        lifting_loses_turn=game.rules.lifting_loses_turn,
        totals_typed=any(turn.kind is TurnKind.ADJUSTMENT for turn in since_last_play),
        blank_swap=game.rules.blank_swap,
    )


def _due(record: Record, turn: Turn) -> int:
    passes = record.assumed_before(turn.event)
    return (record.line_of(passes.start) or turn).player if passes else turn.player


def _count_open(state: GameState) -> int:
    """The last plays that no person has had a say in, or after. An undo is such a say."""
    count, entries, scene = 0, state.record.entries, state.scene
    for turn in [] if state.history.undone else reversed(state.game.standing):
        entry = entries[turn.event]
        assert turn.play
        checked = f"review-{entry.id}" in scene.dismissed or not scene.pinned.isdisjoint(turn.play.tiles)
        if checked or any(
            each.source is Source.TYPED or each.reassigned or isinstance(each.event, SwapBlank)
            for each in entries[turn.event :]
        ):
            break
        count += 1
    return count


def apply(state: GameState, proposals: Sequence[Proposal]) -> GameState:
    """The camera is never refused, in any phase: what does not fit becomes a question."""
    if state.game.is_over:
        return state
    for proposal in proposals:
        try:
            state = _apply(state, proposal)
        except RulesError as error:
            seen = proposal.play if isinstance(proposal, Pending | Played) else None
            tiles = {**state.game.board.tiles, **(seen.tiles if seen else {})}
            reason = sentences(Message("question.does_not_fit"), error.message)
            state = pending.withdraw(state).with_camera(puzzle=Puzzled(reason, tiles))
    return state


def _apply(state: GameState, proposal: Proposal) -> GameState:
    match proposal:
        case Pending(seen):
            return pending.withdraw(state) if seen is None or _is_down(state, seen) else _show(state, seen)
        case Played(seen):
            return state if _is_down(state, seen) else pending.make_final(_show(state, seen))
        case Revised(kept, plays):
            return _revise(pending.withdraw(state), kept, plays)
        case Lifted():
            return _lift(pending.withdraw(state))
        case Misread(square, tile):
            return _doubt(state, square, tile)
        case Puzzled() if proposal.is_underway and proposal.tiles and position(state).totals_typed:
            return agreements.TakeBoard().apply(state.with_camera(puzzle=proposal))
        case Puzzled(reason):
            return state.with_camera(puzzle=proposal if reason else None)
        case _:
            assert_never(proposal)


def _show(state: GameState, seen: SeenPlay) -> GameState:
    shown = pending.show(state, seen)
    if state.scene.challenge is None or shown.announcement is None:
        return shown
    asking = sentences(shown.announcement.text, Message("challenge.still_open"))
    return replace(shown, announcement=replace(shown.announcement, text=asking))


def _is_down(state: GameState, seen: SeenPlay) -> bool:
    """A typed play absorbs the same tiles when the camera sees them."""
    return bool(seen.tiles) and seen.tiles.keys() <= state.game.board.tiles.keys()


def _revise(state: GameState, kept: int, plays: Sequence[SeenPlay]) -> GameState:
    record, old = state.record, state.game.standing[kept:]
    entries = []
    for number, seen in enumerate(plays):
        was = old[number] if number < len(old) else None
        entries.append(_revised_entry(state, seen, was, state.next_id + number))
    revised = revising.with_plays(record, old, entries, state.next_id + len(plays))
    if revised == record:
        return state
    before = [(turn.play, turn.player) for turn in old]
    changed = [turn for turn in revised.game.standing[kept:] if (turn.play, turn.player) not in before]
    for seen in plays:
        state = state.keeping(seen.photo)
    if not changed and len(plays) == len(old):
        settled = state.commit(Message("correction.doubt_changed"), revised, by_camera=True)
        return replace(settled, announcement=state.announcement)
    if len(old) <= 1 == len(plays) and revised.entries[-1].id == entries[0].id:
        return state.commit(describe_last_turn(revised), revised, by_camera=True)
    lines = (describe(revised.game, turn) for turn in changed)
    return state.commit(
        sentences(Message("correction.looked_again"), *lines, totals(revised.game)), revised, by_camera=True
    )


def _revised_entry(state: GameState, seen: SeenPlay, was: Turn | None, spare_id: int) -> Entry:
    """It keeps what people know of the play that it replaces: its id, its blanks' letters and its player."""
    new, tiles = state.seen_entry(seen), state.as_people_know(seen.tiles)
    swapped = state.record.swaps_after(was.event).keys() & tiles.keys() if was else set()
    tiles |= {square: state.game.board.tiles[square].lower() for square in swapped}
    if was is None or was.play is None:
        return replace(new, id=spare_id, event=Place(tiles))
    old = state.record.entries[was.event]
    new = replace(new, id=old.id, event=old.event, photo=new.photo or old.photo, corrections=old.corrections)
    if old.reassigned or old.source is not Source.CAMERA:
        new = replace(new, laid_by=was.player, reassigned=True)
    if tiles == was.play.tiles:
        return replace(new, photo=old.photo)
    change = Message("correction.first_seen", {"word": was.play.word.upper(), "score": was.score})
    return replace(new, event=Place(tiles), corrections=(*old.corrections, change))


def _lift(state: GameState) -> GameState:
    if not state.game.standing:
        return state
    if state.scene.challenge and state.game.standing[-1] == challenges.challenged_turn(state):
        return challenges.give_verdict(state, acceptable=False, by_camera=True)
    record = state.record.appended(state.entry(Withdraw(), Source.CAMERA))
    return state.commit(describe_next(record), record, by_camera=True)


def _doubt(state: GameState, square: Square, tile: str) -> GameState:
    down = state.game.board.tiles.get(square)
    swapped = looks_swapped(state, square, tile)
    if down is None or (square in state.scene.pinned and not swapped) or tile not in state.game.tile_set:
        return state
    if swapped and _is_surely_swapped(state, square, tile):
        return pending.judged_again(turns.swap_blank(state, square, tile, Source.CAMERA))
    others = {other: seen for other, seen in state.camera.misreads.items() if other != square}
    return state.with_camera(misreads=others if face(tile) == face(down) else {**others, square: tile})


def looks_swapped(state: GameState, square: Square, tile: str) -> bool:
    """Whether this table swaps blanks, and the camera sees a real tile where one lay."""
    was_blank = is_blank(state.game.board.tiles.get(square, ""))
    return state.game.rules.blank_swap and was_blank and not is_blank(tile)


def _is_surely_swapped(state: GameState, square: Square, tile: str) -> bool:
    """The letter fits, the blank itself was in no doubt, and nobody has taken this swap back before."""
    game, record = state.game, state.record
    events = (
        entry.event
        for change in (*state.history.done, *state.history.undone)
        for entry in change.after.entries
    )
    return (
        game.board.tiles[square] in (BLANK, tile.lower())
        and tile in game.unseen
        and not record.entries[record.owners[square]].needs_review
        and not any(isinstance(event, SwapBlank) and event.square == square for event in events)
    )
