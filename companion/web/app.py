"""Assembles the Flask application."""

from __future__ import annotations

import importlib
import importlib.util
from typing import TYPE_CHECKING

from flask import Flask, render_template

from companion.web import refusals

if TYPE_CHECKING:
    from companion.table import Table

_ROUTE_MODULES = (
    "game_routes",
    "study_routes",
)


def create_app(table: Table) -> Flask:
    app = Flask("companion.web")
    app.extensions["companion.table"] = table
    refusals.install(app)
    for name in _ROUTE_MODULES:
        if importlib.util.find_spec(f"companion.web.{name}"):
            app.register_blueprint(importlib.import_module(f"companion.web.{name}").blueprint)
    app.add_url_rule("/", "index", lambda: render_template("index.html"))
    return app
