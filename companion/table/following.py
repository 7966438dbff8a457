"""The table's side of following a game: what it tells the tracker, and what it does with the answers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from companion.rules import BLANK, Place, RulesError, Square, Withdraw, face, is_blank
from companion.table import challenges, pending, sentences
from companion.table.record import Source
from companion.table.sitting import Sitting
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
    Tiles,
)


def position(sitting: Sitting) -> Position:
    game = sitting.game
    return Position(
        sitting.id,
        game.tile_set,
        game.board.tiles,
        tuple(frozenset(turn.play.tiles) for turn in game.standing if turn.play),
        sitting.scene.pinned,
        sitting.scene.removed,
        None if sitting.word_list is None else sitting.word_list.__contains__,
        game.is_over,
    )


def apply(sitting: Sitting, proposals: Sequence[Proposal]) -> Sitting:
    if sitting.game.is_over:
        return sitting
    for proposal in proposals:
        try:
            sitting = _apply(sitting, proposal)
        except RulesError as error:
            seen = proposal.play if isinstance(proposal, Pending | Played | Amended) else None
            tiles = {**sitting.game.board.tiles, **(seen.tiles if seen else {})}
            puzzle = Puzzled(f"The camera sees a change that does not fit the game. {error}", tiles)
            sitting = replace(pending.withdraw(sitting), puzzle=puzzle)
    return sitting


def _apply(sitting: Sitting, proposal: Proposal) -> Sitting:
    match proposal:
        case Pending(seen):
            return (
                pending.withdraw(sitting)
                if seen is None or _is_down(sitting, seen)
                else pending.show(sitting, seen)
            )
        case Played(seen):
            return sitting if _is_down(sitting, seen) else pending.make_final(pending.show(sitting, seen))
        case Amended(seen):
            return _amend(pending.withdraw(sitting), seen)
        case Lifted():
            return _lift(pending.withdraw(sitting))
        case Misread(square, tile):
            return _doubt(sitting, square, tile)
        case Puzzled(reason):
            return replace(sitting, puzzle=proposal if reason else None)
        case _:
            assert_never(proposal)


def _is_down(sitting: Sitting, seen: SeenPlay) -> bool:
    """A typed play absorbs the same tiles when the camera sees them."""
    return bool(seen.tiles) and seen.tiles.keys() <= sitting.game.board.tiles.keys()


def as_people_know(sitting: Sitting, seen: Tiles) -> dict[Square, str]:
    """The tiles that the camera sees, but with pinned squares and the letters of blanks as they were set."""
    down = sitting.game.board.tiles
    return {
        square: down[square]
        if square in sitting.scene.pinned or (tile == BLANK and is_blank(down.get(square, "")))
        else tile
        for square, tile in seen.items()
    }


def _amend(sitting: Sitting, seen: SeenPlay) -> Sitting:
    if not sitting.game.standing:
        return _apply(sitting, Played(seen))
    turn = sitting.game.standing[-1]
    assert turn.play
    tiles = as_people_know(sitting, seen.tiles)
    if sitting.scene.pinned & (turn.play.tiles.keys() - tiles.keys()):
        return sitting
    old, new = sitting.record.entries[turn.event], pending.entry_for(sitting, seen)
    checked = tiles.keys() <= sitting.scene.pinned
    if tiles == turn.play.tiles and (checked or old.needs_review == seen.needs_review):
        return sitting
    event = old.event if tiles == turn.play.tiles else Place(tiles)
    entry = replace(new, id=old.id, event=event, photo=new.photo or old.photo, corrections=old.corrections)
    record = sitting.record.replaced(turn.event, entry)
    text = sentences.describe(record.game, record.game.standing[-1])
    if tiles != turn.play.tiles:
        change = f"The camera first saw {turn.play.word.upper()} for {turn.score}."
        record = record.replaced(turn.event, replace(entry, corrections=(*old.corrections, change)))
    return sitting.keeping(seen.photo).commit(text, record, by_camera=True)


def _lift(sitting: Sitting) -> Sitting:
    if not sitting.game.standing:
        return sitting
    if sitting.scene.challenge:
        return challenges.give_verdict(sitting, acceptable=False, by_camera=True)
    record = sitting.record.appended(sitting.entry(Withdraw(), Source.CAMERA))
    return sitting.commit(sentences.describe_lifting(record.game), record, by_camera=True)


def _doubt(sitting: Sitting, square: Square, tile: str) -> Sitting:
    down = sitting.game.board.tiles.get(square)
    if down is None or square in sitting.scene.pinned or tile not in sitting.game.tile_set:
        return sitting
    others = {other: seen for other, seen in sitting.misreads.items() if other != square}
    return replace(sitting, misreads=others if face(tile) == face(down) else {**others, square: tile})
