"""Notes a running clock every few seconds, so that a crash does not give a turn's time back."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from companion.rules import Clock
from companion.storage.archive import Archive
from companion.storage.errors import StoreError
from companion.table.snapshots import Snapshot
from companion.table.state import GameState

EVERY_SECONDS = 5.0
_SETTING = "clock"  # a setting for each board: this, then the board's id


@contextmanager
def noting_time(archive: Archive, board: str, snapshot: Callable[[], Snapshot]) -> Iterator[None]:
    stop = threading.Event()

    def keep_noting() -> None:
        while not stop.wait(EVERY_SECONDS):
            if (state := snapshot().state) and state.clocks.game.running is not None:
                # The next action meets the same failure, and reports it.
                with suppress(StoreError), archive.transaction():
                    archive.remember(_SETTING + board, [state.id, state.clocks.seconds_used()])

    thread = threading.Thread(target=keep_noting, name="clock notes", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def with_noted_time(archive: Archive, board: str, state: GameState) -> GameState:
    """The time used in all only grows, so the larger of the note and the log is the later."""
    game_id, used = archive.recall(_SETTING + board) or (None, ())
    logged = state.clocks.game.used
    is_later = game_id == state.id and len(used) == len(logged) and sum(used) > sum(logged)
    return state.with_clocks(game=Clock(tuple(used))) if is_later else state
