"""Every refused request gets a 4xx status and one sentence."""

import logging
from typing import Any

from flask import Flask, Request, Response, jsonify, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, RequestEntityTooLarge

from companion.errors import CompanionError

MAX_UPLOAD_BYTES = 64 * 2**20  # a 48-megapixel JPEG is about 25 MB, and a list with definitions about 20 MB

_log = logging.getLogger(__name__)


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
    app.register_error_handler(CompanionError, _refuse_bad_input)
    app.register_error_handler(HTTPException, _refuse_bad_request)
    app.register_error_handler(RecursionError, _refuse_deep_json)
    app.register_error_handler(Exception, _own_fault)


def refusal(sentence: str, status: int) -> Response:
    """JSON for scripts and the page's own requests; plain text for someone who opened an address."""
    if request.headers.get("Sec-Fetch-Mode") == "navigate" or request.accept_mimetypes.best == "text/html":
        return Response(sentence, status, mimetype="text/plain")
    response = jsonify(error=sentence)
    response.status_code = status
    return response


def _refuse_bad_input(error: CompanionError) -> Response:
    return refusal(str(error), getattr(error, "http_status", 400))


def _refuse_bad_request(error: HTTPException) -> Response:
    sentence = error.description or error.name
    if sentence == NotFound.description:
        sentence = "There is nothing at this address: check it."
    elif sentence == MethodNotAllowed.description:
        sentence = f"This address does not take {request.method}: the Allow header lists what it takes."
    elif sentence == RequestEntityTooLarge.description:
        limit = request.max_content_length or MAX_UPLOAD_BYTES
        size = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} kB"
        sentence = f"That upload is over {size}: send a smaller one."
    response = refusal(sentence, error.code or 400)
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _refuse_deep_json(error: RecursionError) -> Response:
    return refusal("That request is nested too deeply: send a plain JSON object.", 400)


def _own_fault(error: Exception) -> Response:
    _log.error("%s %s failed", request.method, request.path, exc_info=error)
    return refusal("Scrabble Companion hit a fault of its own: its terminal has the details.", 500)
