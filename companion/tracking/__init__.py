"""Readings over time become proposals: these tiles were played, that play was lifted."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.tracking.tracker import Tracker, View

__all__ = ["Tracker", "View"]


def __getattr__(name: str) -> object:
    # The table needs only `proposals`, and should not have to load OpenCV to get them.
    if name in __all__:
        from companion.tracking import tracker

        return getattr(tracker, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
