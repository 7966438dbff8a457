"""The table's side of following a game: what it tells the tracker, and what it does with the answers."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from companion.messages import Message, sentences
from companion.rules import BLANK, Place, RulesError, Square, SwapBlank, TurnKind, Withdraw, face, is_blank
from companion.table import agreements, challenges, pending, turns
from companion.table.record import Source
from companion.table.sentences import describe_last_turn, describe_next
from companion.table.state import GameState
from companion.tracking.proposals import (
    Amended,
    Lifted,
    Misread,
    Pending,
    Played,
    Position,
    Proposal,
    Puzzled,
    SeenPlay,
    Underway,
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
        totals_typed=any(turn.kind is TurnKind.ADJUSTMENT for turn in since_last_play),
        blank_swap=game.rules.blank_swap,
    )


def apply(state: GameState, proposals: Sequence[Proposal]) -> GameState:
    """The camera is never refused, in any phase: what does not fit becomes a question."""
    if state.game.is_over:
        return state
    for index, proposal in enumerate(proposals):
        if isinstance(proposal, Amended) and _splits_pinned_play(
            state, proposal.play, proposals[index + 1 :]
        ):
            continue
        try:
            state = _apply(state, proposal)
        except RulesError as error:
            seen = proposal.play if isinstance(proposal, Pending | Played | Amended) else None
            tiles = {**state.game.board.tiles, **(seen.tiles if seen else {})}
            reason = sentences(Message("question.does_not_fit"), error.message)
            state = pending.withdraw(state).with_camera(puzzle=Puzzled.because(reason, tiles))
    return state


def _splits_pinned_play(state: GameState, seen: SeenPlay, later: Sequence[Proposal]) -> bool:
    """People outrank the camera about which play a tile is in, though not about whether it has gone."""
    dropped = state.scene.pinned - seen.tiles.keys()
    return any(
        dropped & each.play.tiles.keys() for each in later if isinstance(each, Pending | Played) and each.play
    )


def _apply(state: GameState, proposal: Proposal) -> GameState:
    match proposal:
        case Pending(seen):
            return pending.withdraw(state) if seen is None or _is_down(state, seen) else _show(state, seen)
        case Played(seen):
            return state if _is_down(state, seen) else pending.make_final(_show(state, seen))
        case Amended(seen):
            return _amend(pending.withdraw(state), seen)
        case Lifted():
            return _lift(pending.withdraw(state))
        case Misread(square, tile):
            return _doubt(state, square, tile)
        case Underway() if proposal.tiles and position(state).totals_typed:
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


def _amend(state: GameState, seen: SeenPlay) -> GameState:
    if not state.game.standing:
        return _apply(state, Played(seen))
    turn = state.game.standing[-1]
    assert turn.play
    swaps, tiles = state.record.swaps_after(turn.event), state.as_people_know(seen.tiles)
    tiles |= {
        square: turn.play.tiles[square] for square in swaps.keys() & tiles.keys() & turn.play.tiles.keys()
    }
    old, new = state.record.entries[turn.event], state.seen_entry(seen)
    by_people = old.reassigned or old.source is not Source.CAMERA
    changes_hands = seen.player in set(state.game.playing) - {turn.player} and not by_people
    same_flags = tiles.keys() <= state.scene.pinned or (old.needs_review, old.doubt) == (
        new.needs_review,
        new.doubt,
    )
    if tiles == turn.play.tiles and same_flags and not changes_hands:
        return state
    entry = replace(
        new,
        id=old.id,
        event=old.event,
        photo=new.photo or old.photo,
        corrections=old.corrections,
        reassigned=by_people,
    )
    if tiles != turn.play.tiles:
        change = Message("correction.first_seen", {"word": turn.play.word.upper(), "score": turn.score})
        entry = replace(entry, event=Place(tiles), corrections=(*old.corrections, change))
    needless = [swaps[square] for square in swaps.keys() & turn.play.tiles.keys() - tiles.keys()]
    record = state.record.replaced(turn.event, entry).without(needless)
    if changes_hands and seen.player is not None:
        record = record.handed_to(seen.player, turn.event, state.next_id)
    text = describe_last_turn(record.splice(record.index_of(entry.id) + 1, len(record.entries)))
    return state.keeping(seen.photo).commit(text, record, by_camera=True)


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
