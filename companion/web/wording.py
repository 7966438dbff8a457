"""The one place where a message becomes text: in any route's JSON, and in the page's templates.

The language is `?lang=`, or else the device's last choice, or else its browser's.
"""

import json
from typing import Any

from flask import Flask, Response, g, has_request_context, request
from flask.json.provider import DefaultJSONProvider

from companion.messages import Message, english, languages
from companion.messages.languages import Wording
from companion.web.paths import BoardPath, asked_board, prefix_of

_COOKIE = "companion-language"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def install(app: Flask) -> None:
    app.json = _WordedJSON(app)
    app.add_template_global(lambda key, **params: current_wording()(Message(key, params)), "t")
    app.add_template_global(page_catalogue)
    app.add_template_global(page_language)
    app.add_template_global(languages.codes, "offered_languages")
    app.add_template_global(chosen_language)
    app.after_request(_add_headers)


def chosen_language() -> str | None:
    """None where the device follows its browser, which any unknown `?lang=` restores."""
    code = request.args.get("lang", request.cookies.get(_COOKIE))
    return code if code in languages.codes() else None


def current_language() -> str:
    if "language" not in g:
        # Werkzeug's best match would prefer a last choice of "en" to a first choice of "de-AT".
        accepted = (tag for tag, quality in request.accept_languages if quality)
        g.language = chosen_language() or languages.first_offered(accepted)
    return str(g.language)


def current_wording() -> Wording:
    return languages.wording(current_language()) if has_request_context() else str


def page_language() -> str:
    code = current_language()
    return code if code == languages.ENGLISH else str(languages.translation(code).locale).replace("_", "-")


def page_catalogue() -> dict[str, english.Template]:
    """The sentences that the page's scripts word for themselves."""
    code = current_language()
    translated = {} if code == languages.ENGLISH else languages.translation(code).templates
    areas = [area for area in english.areas() if area.startswith("page_")]
    return {key: translated.get(key, text) for area in areas for key, text in english.templates(area).items()}


def to_json(value: object, word: Wording = str, prefix: str = "") -> str:
    def plain(other: object) -> object:
        if isinstance(other, Message):
            return word(other)
        return prefix + other.path if isinstance(other, BoardPath) else vars(other)

    return json.dumps(value, default=plain, separators=(",", ":"))


class _WordedJSON(DefaultJSONProvider):
    def dumps(self, obj: Any, **options: Any) -> str:
        return to_json(obj, current_wording(), prefix_of(asked_board()))


def _add_headers(response: Response) -> Response:
    if "language" not in g:
        return response
    response.vary.update(("Accept-Language", "Cookie"))
    # The server sets the cookie, because Safari drops a script's after a week. The overlay's language
    # is its audience's, and no choice of the device that shows it.
    if "lang" in request.args and response.mimetype == "text/html" and request.path != "/overlay":
        chosen = chosen_language()
        seconds = _COOKIE_SECONDS if chosen else 0
        response.set_cookie(_COOKIE, chosen or "", max_age=seconds, httponly=True, samesite="Lax")
    return response
