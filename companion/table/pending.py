"""The pending play: shown at once, and made final by the camera or by whatever a person does next."""

from dataclasses import replace

from companion.messages import Message, sentences
from companion.rules import BLANK, ChallengeMode, Play
from companion.rules.errors import NotAWord
from companion.table.sentences import describe_last_turn
from companion.table.state import Announcement, GameState, PendingPlay
from companion.tracking.proposals import SeenPlay
from companion.words.blanks import ways_to_name

_MOST_BLANKS_TRIED = 2  # every letter is tried for each unnamed blank, so the cost multiplies


def is_refused(state: GameState, play: Play) -> bool:
    """Whether the `void` mode turns this play down. An unnamed blank may stand for any letter."""
    word_list = state.word_list
    if state.game.rules.challenge is not ChallengeMode.VOID or word_list is None:
        return False
    words = [[it.square if it.tile == BLANK else it.tile for it in word.tiles] for word in play.words]
    if len({part for word in words for part in word if isinstance(part, tuple)}) > _MOST_BLANKS_TRIED:
        return False
    return next(ways_to_name(words, state.game.tile_set, word_list), None) is None


def refusal(state: GameState, play: Play) -> NotAWord:
    assert state.word_list is not None
    words = ", ".join(word.text.upper() for word in play.words)
    refused = Message("challenge.void", {"words": words, "list": state.word_list.title})
    return NotAWord(sentences(refused, state.word_list.caution))


def describe(state: GameState) -> Message:
    assert state.camera.pending
    if state.camera.pending.refused:
        return refusal(state, state.game.score(state.camera.pending.seen.tiles)).message
    return describe_last_turn(state.shown_record)


def show(state: GameState, seen: SeenPlay) -> GameState:
    """Raises IllegalPlay if the tiles do not fit the board."""
    refused = is_refused(state, state.game.score(seen.tiles))
    # The camera has seen these squares afresh, so an undo must be able to set them aside again.
    removed = {square: tile for square, tile in state.scene.removed.items() if square not in seen.tiles}
    shown = (withdraw(state) if refused else state).with_scene(removed=removed)
    if removed != state.scene.removed:  # stored at once, or a restart would set the tiles aside again
        shown = shown.note(Message("table.laid_again"))
    shown = shown.with_camera(pending=PendingPlay(seen, refused), puzzle=None)
    facts = state.revision, sorted(seen.tiles.items()), shown.shown_game.to_move
    return replace(shown, announcement=Announcement(str(facts), describe(shown)))


def judged_again(state: GameState) -> GameState:
    """For when the word list, or the board under the pending play, has changed."""
    return show(state, state.camera.pending.seen) if state.camera.pending else state


def withdraw(state: GameState) -> GameState:
    """The tiles were taken back. That turn never ended, so the time since then is the same player's."""
    if state.camera.pending is None:
        return state
    clock = state.clocks.game
    if clock.running is not None:
        clock = replace(clock, running=state.game.to_move)
    return replace(state, announcement=None).with_camera(pending=None).with_clocks(game=clock)


def make_final(state: GameState, even_if_refused: bool = False) -> GameState:
    pending = state.camera.pending
    if pending is None or (pending.refused and not even_if_refused):
        return state
    final = state.keeping(pending.seen.photo).with_camera(pending=None)
    final = final.commit(describe_last_turn(state.with_pending), state.with_pending, by_camera=True)
    # It was announced when it first showed.
    return final if pending.refused else replace(final, announcement=state.announcement)


def ignore(state: GameState) -> GameState:
    """Drops the pending play, and has the camera ignore its tiles until they move."""
    if state.camera.pending is None:
        return state
    return state.with_camera(pending=None).with_scene(
        removed={**state.scene.removed, **state.camera.pending.seen.tiles}
    )


def settle(state: GameState) -> GameState:
    """Clears the way for a person's action: a pending play counts, and a refused one does not."""
    return ignore(make_final(state))
