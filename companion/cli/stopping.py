"""Ends the server cleanly, however the system asks."""

import os
import signal
import sys
import threading
from types import FrameType
from typing import Any, Self

# Ctrl+C, `kill`, a closed terminal, and Ctrl+Break on Windows. No system has all four.
_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


class StopSignals:
    """Notes a request to stop. The main thread polls, because on Windows no signal ends a wait on a lock."""

    def __init__(self) -> None:
        self.received = False
        self._previous: dict[int, Any] = {}

    def __enter__(self) -> Self:
        for number in _SIGNALS:
            if number == getattr(signal, "SIGHUP", None) and signal.getsignal(number) == signal.SIG_IGN:
                continue  # started with nohup
            self._previous[number] = signal.signal(number, self._note)
        return self

    def __exit__(self, *exception: object) -> None:
        for number, handler in self._previous.items():
            signal.signal(number, handler)

    def _note(self, number: int, frame: FrameType | None) -> None:
        self.received = True


def abandon_stuck_cameras() -> None:
    """Exits now if a thread is still inside OpenCV, which can abort an interpreter that is shutting down."""
    if any(thread.name in ("camera", "watch") for thread in threading.enumerate()):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)
