"""The word judge: a page for a club's spare tablet. It shows no game, and its link opens no board."""

from flask import Response, current_app, render_template

from companion.messages import Message
from companion.rules.schema import Model, Text
from companion.table.challenges import judge_typed
from companion.web.context import current_table, site
from companion.web.network.tokens import JUDGE
from companion.web.routes.sharing import qr_code
from companion.web.routing import Who, route
from companion.web.views import View
from companion.web.views.options import ListView, list_view
from companion.web.views.parts import VerdictView, verdict_view
from companion.web.wording import current_language
from companion.words.builtin import NAMES


@route("GET /judge", Who.JUDGE, gives="text/html")
def judge_page() -> str:
    return render_template("judge.html")


class JudgeLists(View):
    lists: list[ListView]
    usual: str


@route("GET /api/judge", Who.JUDGE)
def judge_lists() -> JudgeLists:
    """The usual list is the one that the board's last game began with."""
    lists, last = current_table().word_library.every_list(), current_table().choices.last()
    played = [info.name for info in lists if last and info.name == last["word_list"]]
    usual = played[0] if played else NAMES.get(current_language(), NAMES["en"])
    return JudgeLists([list_view(info) for info in lists], usual)


class Judged(Model):
    words: Text
    word_list: Text | None = None


@route("POST /api/judge", Who.JUDGE)
def judge_words(body: Judged) -> VerdictView:
    """One verdict on all the words. Rulings for good count, and those of a single game do not."""
    word_list = current_table().word_library.open(body.word_list or judge_lists().usual)
    assert word_list is not None
    return verdict_view(judge_typed(body.words.replace(",", " ").split(), word_list))


class JudgeLink(View):
    link: str | None


@route("GET /api/judge/link", Who.HOST)
def judge_link() -> JudgeLink:
    return JudgeLink(site().sharing.judge_link())


@route("POST /api/judge/link", Who.HOST)
def make_judge_link() -> JudgeLink:
    site().sharing.broadcast(current_app.wsgi_app, JUDGE, 0)
    return judge_link()


@route("DELETE /api/judge/link", Who.HOST)
def end_judge_link() -> JudgeLink:
    site().sharing.revoke(which=lambda token: token.board == JUDGE)
    return judge_link()


@route("GET /api/judge/link.svg", Who.HOST, gives="image/svg+xml")
def judge_code() -> Response:
    return qr_code(judge_link().link, Message("web.not_shared"))
