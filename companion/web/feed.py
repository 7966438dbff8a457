"""A table's state for its pages: built once for each change, and worded once for each language."""

import threading
from collections.abc import Iterator

from companion.messages.languages import Wording
from companion.table import Table
from companion.table.snapshots import Snapshot
from companion.web.paths import prefix_of
from companion.web.views.game import State, state_view
from companion.web.wording import to_json

PING_SECONDS = 10  # a write is the only way to notice that a page has closed
_RETRY_MILLISECONDS = 1000


class Feed:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._lock = threading.RLock()  # the first page to want a view builds it, and the others wait
        self._view = State(-1, (), None)
        self._events: dict[Wording, bytes] = {}

    def state(self) -> State:
        snapshot = self._table.snapshot()
        return state_view(snapshot) if _is_ticking(snapshot) else self._shared_view(snapshot)

    def events(self, word: Wording) -> Iterator[bytes]:
        for count, snapshot in enumerate(self._table.changes(PING_SECONDS)):
            if snapshot is None:
                yield b"event: ping\ndata: {}\n\n"
            elif count == 0 and _is_ticking(snapshot):
                yield self._event(state_view(snapshot), word)
            else:
                yield self._shared_event(snapshot, word)

    def _shared_view(self, snapshot: Snapshot) -> State:
        """A page that has fallen behind is given the newer view."""
        with self._lock:
            if snapshot.serial > self._view.serial:
                self._view, self._events = state_view(snapshot), {}
            return self._view

    def _shared_event(self, snapshot: Snapshot, word: Wording) -> bytes:
        with self._lock:
            view = self._shared_view(snapshot)
            if word not in self._events:
                self._events[word] = self._event(view, word)
            return self._events[word]

    def _event(self, view: State, word: Wording) -> bytes:
        data = to_json(view, word, prefix_of(self._table.board))
        return f"retry: {_RETRY_MILLISECONDS}\ndata: {data}\n\n".encode()


def _is_ticking(snapshot: Snapshot) -> bool:
    """The shared view has the clock as it stood at the last change, which is too old for a newcomer."""
    clocks = snapshot.state.clocks if snapshot.state else None
    return clocks is not None and (clocks.game.running, clocks.turn.running) != (None, None)
