"""The current game: its state, its stream of changes, and every command."""

from flask import Response

from companion.messages import Message
from companion.rules import IllegalPlay
from companion.rules.schema import Model, Text
from companion.table import challenges, commands
from companion.table.origin import Origin
from companion.table.summary import Summary, summary
from companion.web.context import current_board, current_table
from companion.web.paths import COMMANDS
from companion.web.routing import ROUTES, Route, Who, route
from companion.web.views import View, parts
from companion.web.views.game import State
from companion.web.wording import current_wording


class CommandAnswer(Summary):
    message: Message
    state: State


def answer(message: Message) -> CommandAnswer:
    return {**game(), "message": message, "state": state()}


def run(body: commands.Command, origin: Origin) -> CommandAnswer:
    return answer(current_table().run(body, origin).message)


ROUTES.extend(Route("POST", f"/api/game/{path}", Who.PLAYERS, run, kind) for path, kind in COMMANDS.items())


@route("GET /api/game", Who.PLAYERS)
def game() -> Summary:
    return summary(current_table().snapshot().state, current_wording())


@route("GET /api/state", Who.PLAYERS)
def state() -> State:
    return current_board().feed.state()


@route("GET /api/events", Who.PLAYERS, gives="text/event-stream")
def events() -> Response:
    """Each event is a State: one at once, and one after each change."""
    return Response(current_board().feed.events(current_wording()), mimetype="text/event-stream")


class Preview(View):
    legal: bool
    problem: Message | None
    play: parts.PlayView | None


@route("POST /api/game/preview", Who.PLAYERS)
def preview(body: commands.Play) -> Preview:
    """It says nothing of whether the words are valid."""
    try:
        made = body.model_copy(update={"anyway": True}).carry_out(current_table().current()).game.last_play
    except IllegalPlay as error:
        return Preview(False, error.message, None)
    return Preview(True, None, parts.play_view(made) if made else None)


@route("POST /api/game/end-preview", Who.PLAYERS)
def end_preview(body: commands.End) -> parts.Result:
    return parts.result_view(body.carry_out(current_table().current()).game)


class Lookup(Model):
    words: Text


@route("POST /api/game/lookup", Who.PLAYERS)
def look_up(body: Lookup) -> parts.VerdictView:
    words = body.words.replace(",", " ").split()
    return parts.verdict_view(challenges.look_up(current_table().current(), words))


class Named(Model):
    name: Text


@route("POST /api/game/word-list", Who.PLAYERS)
def set_word_list(body: Named, origin: Origin) -> CommandAnswer:
    table = current_table()
    word_list = table.choices.word_list(body.name, table.current().game.tile_set)
    return run(commands.SetWordList(word_list=word_list), origin)
