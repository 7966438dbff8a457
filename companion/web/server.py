"""Moved to `network.server`."""

from companion.web.network.server import CannotListen, Listener

__all__ = ["CannotListen", "Listener"]
