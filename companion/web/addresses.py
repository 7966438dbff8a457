"""Moved to `network.addresses`."""

from companion.web.network.addresses import local_addresses

__all__ = ["local_addresses"]
