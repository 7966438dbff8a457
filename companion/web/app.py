"""Assembles the Flask application."""

import mimetypes
from typing import Any

from flask import Flask

from companion.live import LiveCamera
from companion.table import Table
from companion.web import refusals, security, wording
from companion.web.context import Site
from companion.web.network.sharing import Sharing
from companion.web.paths import under_board_prefixes
from companion.web.routes import program
from companion.web.routing import ROUTES, Route


class _App(Flask):
    def add_url_rule(
        self, rule: str, endpoint: str | None = None, view_func: Any = None, *more: Any, **options: Any
    ) -> None:
        if endpoint != "static" and not isinstance(view_func, Route):
            raise TypeError(f"{rule} does not say who may call it: declare it with routing.route.")
        super().add_url_rule(rule, endpoint, view_func, *more, **options)


def create_app(table: Table, camera: LiveCamera | None = None, sharing: Sharing | None = None) -> Flask:
    """The page and routes for a table and its club. Whoever passes a camera or a sharing closes it."""
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)  # Python asks Windows' registry, which other programs spoil
    app = _App("companion.web")
    app.wsgi_app = under_board_prefixes(app.wsgi_app)  # type: ignore[assignment]
    app.extensions["companion"] = Site(table, camera or LiveCamera(table), sharing or Sharing(None))
    refusals.install(app)
    security.install(app)
    wording.install(app)
    app.context_processor(program.page_facts)
    for route in ROUTES:
        app.add_url_rule(route.path, f"{route.method} {route.path}", route, methods=[route.method])
    return app
