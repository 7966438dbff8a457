"""Every refused request gets a 4xx status and one sentence."""

import logging
from typing import Any, NotRequired

from flask import Flask, Request, Response, current_app, jsonify, request
from typing_extensions import TypedDict
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, RequestEntityTooLarge

from companion import errors
from companion.errors import CompanionError
from companion.messages import Message, verbatim
from companion.rules.errors import NotAWord
from companion.table.errors import ChallengeOpen, Stale, TableInUse
from companion.web.routing import Refused
from companion.web.wording import current_wording

MAX_UPLOAD_BYTES = 64 * 2**20  # a 48-megapixel JPEG is about 25 MB, and a list with definitions about 20 MB

_STATUSES = {errors.NotFound: 404, errors.NotNow: 409, errors.TooLarge: 413, errors.TooMany: 429}
# The refusals that a page can offer a way round.
_CODES: dict[type, str] = {
    Stale: "stale",
    ChallengeOpen: "challenge-open",
    TableInUse: "table-in-use",
    NotAWord: "not-a-word",
}

_log = logging.getLogger(__name__)


class Refusal(TypedDict):
    error: Message
    code: NotRequired[str]


class _WholeBodyRequest(Request):
    """Werkzeug cuts a body of undeclared length off at the limit, and half a word list would still load."""

    def get_data(self, *arguments: Any, **options: Any) -> Any:
        data = super().get_data(*arguments, **options)
        if self.content_length is None and len(data) == self.max_content_length:
            raise RequestEntityTooLarge
        return data


def install(app: Flask) -> None:
    app.request_class = _WholeBodyRequest
    app.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD_BYTES
    app.register_error_handler(CompanionError, refusal)
    app.register_error_handler(HTTPException, _refuse_bad_request)
    app.register_error_handler(RecursionError, lambda _: refusal(Refused(Message("web.too_deep"))))
    app.register_error_handler(Exception, _own_fault)


def refusal(error: CompanionError) -> Response:
    """JSON for scripts and the page's own requests; a page for someone who opened an address."""
    statuses = (status for kind, status in _STATUSES.items() if isinstance(error, kind))
    status = error.status if isinstance(error, Refused) else next(statuses, 400)
    # Over plain HTTP a browser sends no Sec-Fetch-Mode, and HTML is not always its first choice.
    if (
        request.headers.get("Sec-Fetch-Mode") == "navigate"
        or "text/html" in request.accept_mimetypes.values()
    ):
        home = "" if isinstance(error, errors.NotFound) else request.script_root  # the board may be gone
        return notice_page("notice.html", status, sentence=current_wording()(error.message), home=home)
    code = _CODES.get(type(error))
    response = jsonify(Refusal(error=error.message, code=code) if code else Refusal(error=error.message))
    response.status_code = status
    return response


def notice_page(template: str, status: int, **facts: str) -> Response:
    """Drawn without the other pages' facts, which are about a board that this device may not see."""
    return Response(current_app.jinja_env.get_template(template).render(facts), status, mimetype="text/html")


def _refuse_bad_request(error: HTTPException) -> Response:
    reason: Message | str = error.description or error.name
    if reason == NotFound.description:
        reason = Message("web.no_such_address")
    elif reason == MethodNotAllowed.description:
        reason = Message("web.wrong_method", {"method": request.method})
    elif reason == RequestEntityTooLarge.description:
        limit = request.max_content_length or MAX_UPLOAD_BYTES
        size = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} kB"
        reason = Message("web.too_large", {"size": size})
    response = refusal(
        Refused(reason if isinstance(reason, Message) else verbatim(reason), error.code or 400)
    )
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _own_fault(error: Exception) -> Response:
    _log.error("%s %s failed", request.method, request.path, exc_info=error)
    return refusal(Refused(Message("web.own_fault"), 500))
