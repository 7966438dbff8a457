"""What a route can reach: the table, its camera, and who is asking."""

from __future__ import annotations

import ipaddress
from typing import TYPE_CHECKING

from flask import current_app, request
from werkzeug.exceptions import Forbidden

if TYPE_CHECKING:
    from companion.live import LiveCamera
    from companion.table import Table
    from companion.web.sharing import Sharing

# Set in the WSGI environment by every listener that faces the network.
FROM_NETWORK = "companion.from_network"


def current_table() -> Table:
    table: Table = current_app.extensions["companion.table"]
    return table


def current_camera() -> LiveCamera:
    camera: LiveCamera = current_app.extensions["companion.camera"]
    return camera


def current_sharing() -> Sharing:
    sharing: Sharing = current_app.extensions["companion.sharing"]
    return sharing


def is_host() -> bool:
    """Whether the request comes from the machine that runs the server."""
    if request.environ.get(FROM_NETWORK):
        return False
    try:
        return ipaddress.ip_address(request.remote_addr or "").is_loopback
    except ValueError:
        return False


def require_host(action: str) -> None:
    """Refuses other devices. `action` ends the sentence "Only the computer ... can"."""
    if not is_host():
        raise Forbidden(f"Only the computer that runs Scrabble Companion can {action}.")
