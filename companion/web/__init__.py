"""The table's page and its HTTP routes. No rule of the game lives here."""

from companion.web.app import create_app

__all__ = ["create_app"]
