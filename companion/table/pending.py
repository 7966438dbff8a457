"""The pending play: shown at once, and made final by the camera or by whatever a person does next."""

import itertools
from dataclasses import replace

from companion.rules import BLANK, ChallengeMode, NotAWord, Place, Play, score_play
from companion.table import sentences
from companion.table.record import Entry, Source
from companion.table.sitting import PendingPlay, Sitting, photo_key
from companion.tracking.proposals import SeenPlay

_MOST_BLANKS_TRIED = 2  # every letter is tried for each unnamed blank, so the cost multiplies


def is_refused(sitting: Sitting, play: Play) -> bool:
    """Whether the `void` mode turns this play down. An unnamed blank may stand for any letter."""
    word_list = sitting.word_list
    if sitting.game.rules.challenge is not ChallengeMode.VOID or word_list is None:
        return False
    unnamed = list({scored.square for word in play.words for scored in word.tiles if scored.tile == BLANK})
    if len(unnamed) > _MOST_BLANKS_TRIED:
        return False
    for letters in itertools.product(sitting.game.tile_set.letters, repeat=len(unnamed)):
        named = dict(zip(unnamed, letters, strict=True))
        spelled = (
            "".join(named.get(scored.square, scored.tile) for scored in word.tiles) for word in play.words
        )
        if all(word in word_list for word in spelled):
            return False
    return True


def refusal(sitting: Sitting, play: Play) -> NotAWord:
    assert sitting.word_list
    words = ", ".join(word.text.upper() for word in play.words)
    notice = f" {sitting.word_list.notice}" if sitting.word_list.notice else ""
    return NotAWord(
        f"The play ({words}) is not acceptable in {sitting.word_list.name}, so under the void rule "
        f"it does not count; take it back, or let it stand if the table agrees.{notice}"
    )


def scored(sitting: Sitting, seen: SeenPlay) -> Play:
    return score_play(sitting.game.board, seen.tiles, sitting.game.tile_set)


def show(sitting: Sitting, seen: SeenPlay) -> Sitting:
    """Raises IllegalPlay if the tiles do not fit the board."""
    play = scored(sitting, seen)
    # The camera has seen these squares afresh, so an undo must be able to set them aside again.
    removed = {square: tile for square, tile in sitting.scene.removed.items() if square not in seen.tiles}
    shown = replace(
        withdraw(sitting) if is_refused(sitting, play) else sitting,
        pending=PendingPlay(seen, is_refused(sitting, play)),
        scene=replace(sitting.scene, removed=removed),
        puzzle=None,
    )
    assert shown.pending
    text = (
        str(refusal(sitting, play))
        if shown.pending.refused
        else sentences.describe_last_event(shown.shown_game)
    )
    return replace(shown, announcement=(f"{sitting.revision}:{text}", text))


def withdraw(sitting: Sitting) -> Sitting:
    """The tiles were taken back. That turn never ended, so the time since then is the same player's."""
    if sitting.pending is None:
        return sitting
    clock = sitting.clock
    if clock.running is not None:
        clock = replace(clock, running=sitting.game.to_move)
    return replace(sitting, pending=None, announcement=None, clock=clock)


def entry_for(sitting: Sitting, seen: SeenPlay) -> Entry:
    return Entry(
        sitting.next_id,
        Place(seen.tiles),
        Source.CAMERA,
        seen.needs_review,
        seen.shown_at,
        seen.likeliest,
        photo_key(seen.photo) if seen.photo else None,
    )


def make_final(sitting: Sitting, even_if_refused: bool = False) -> Sitting:
    pending = sitting.pending
    if pending is None or (pending.refused and not even_if_refused):
        return sitting
    record = sitting.record.appended(entry_for(sitting, pending.seen))
    final = replace(sitting.keeping(pending.seen.photo), pending=None)
    final = final.commit(sentences.describe_last_event(record.game), record, by_camera=True)
    # It was announced when it first showed.
    return final if pending.refused else replace(final, announcement=sitting.announcement)


def ignore(sitting: Sitting) -> Sitting:
    """Drops the pending play, and has the camera ignore its tiles until they move."""
    if sitting.pending is None:
        return sitting
    removed = {**sitting.scene.removed, **sitting.pending.seen.tiles}
    return replace(sitting, pending=None, scene=replace(sitting.scene, removed=removed))


def settle(sitting: Sitting) -> Sitting:
    """Clears the way for a person's action: a pending play counts, and a refused one does not."""
    return ignore(make_final(sitting))
