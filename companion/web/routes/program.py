"""The program itself: its first page, its description of these routes, the demo, and quitting."""

from flask import Response, abort, jsonify, render_template, request

from companion.web.context import current_table, is_host, site
from companion.web.openapi import document
from companion.web.paths import asked_board
from companion.web.routing import Who, route
from companion.web.views import View
from companion.web.wording import current_wording


def page_facts() -> dict[str, object]:
    """What the templates may ask. A lone board has no name, so its pages speak of no others."""
    lone, table = len(site().boards) == 1, current_table()
    facts = {
        "is_host": is_host,
        "board_name": lambda: None if lone else current_wording()(site().club.boards.title(asked_board())),
    }
    if site().stop:
        facts["may_quit"] = is_host
    if site().start_demo:
        facts["has_demo"] = is_host
        facts["is_first_start"] = lambda: (
            is_host() and lone and not (table.choices.last() or table.past_games())
        )
    return dict(facts)


@route("GET /", Who.PLAYERS, gives="text/html")
def table_page() -> str:
    return render_template("index.html")


@route("GET /api/openapi.json", Who.PLAYERS, gives="application/json")
def openapi() -> Response:
    """This document."""
    return jsonify(document())


class Demo(View):
    url: str


@route("POST /api/demo", Who.HOST)
def start_demo() -> Demo:
    start = site().start_demo or abort(404)
    return Demo(start(request.url_root))


class Stopping(View):
    stopping: bool


@route("POST /api/quit", Who.HOST)
def quit_program() -> Stopping:
    """Only the app has it. The answers that are under way are finished first."""
    stop = site().stop or abort(404)
    stop()
    return Stopping(True)
