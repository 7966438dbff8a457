"""Moved to `network.sharing`."""

from companion.web.network.sharing import FROM_NETWORK

__all__ = ["FROM_NETWORK"]
