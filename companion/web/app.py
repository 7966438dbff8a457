"""Assembles the Flask application."""

from __future__ import annotations

import importlib
import importlib.util
from typing import TYPE_CHECKING

from flask import Flask, render_template

from companion.live import LiveCamera
from companion.web import open_pages, refusals, security
from companion.web.sharing import Sharing

if TYPE_CHECKING:
    from companion.table import Table

_ROUTE_MODULES = (
    "camera_routes",
    "sharing_routes",
    "game_routes",
    "study_routes",
)


def create_app(table: Table, camera: LiveCamera | None = None, sharing: Sharing | None = None) -> Flask:
    """The page and routes for a table. Whoever passes a camera or a sharing also closes it."""
    app = Flask("companion.web")
    app.extensions["companion.table"] = table
    app.extensions["companion.camera"] = camera or LiveCamera(table)
    app.extensions["companion.sharing"] = sharing or Sharing(None)
    refusals.install(app)
    security.install(app)
    open_pages.install(app)
    for name in _ROUTE_MODULES:
        if importlib.util.find_spec(f"companion.web.{name}"):
            app.register_blueprint(importlib.import_module(f"companion.web.{name}").blueprint)
    app.add_url_rule("/", "index", lambda: render_template("index.html"))
    return app
