"""Reads the bodies of the game's requests."""

import json

from flask import request
from werkzeug.exceptions import BadRequest

from companion.rules.serial import Json, checked, list_of, optional, required, tiles_from_data
from companion.table.taps import Tap
from companion.table.turns import TypedPlay

MAX_COMMAND_BYTES = 64 * 2**10  # the largest real command, seven tiles, is under 1 kB
_MAX_ID_LENGTH = 100  # characters; a UUID has 36


def json_body() -> Json:
    """An empty body counts as {}."""
    request.max_content_length = MAX_COMMAND_BYTES
    data = request.get_data()
    try:
        body = json.loads(data) if data.strip() else {}
    except ValueError:
        body = None
    if not isinstance(body, dict):
        raise BadRequest('The body must be a JSON object, such as {"at": "8D", "word": "HUMAN"}.')
    return body


def uploaded_file(limit: int, default_name: str) -> tuple[str, bytes]:
    """The name from `?name=`, and the raw body. Over `limit` bytes, it is refused unread."""
    request.max_content_length = limit
    if request.mimetype == "multipart/form-data":
        raise BadRequest("Send the file's own bytes as the body, not a form, and its name as ?name=.")
    return request.args.get("name") or default_name, request.get_data()


def tap_of(body: Json, takes_turn: bool = False, is_pass: bool = False) -> Tap:
    """Only a command that depends on whose turn it is minds that the game has moved on."""
    request_id = optional(body, "request_id", str) or request.headers.get("Idempotency-Key")
    if request_id and len(request_id) > _MAX_ID_LENGTH:
        raise BadRequest(f"A request id can have up to {_MAX_ID_LENGTH} characters.")
    revision = optional(body, "revision", int) if takes_turn else None
    return Tap(request_id, revision, optional(body, "page", str), is_pass)


def typed_play(body: Json) -> TypedPlay:
    if "tiles" in body:
        return TypedPlay(tiles=tiles_from_data(body["tiles"]))
    if "at" not in body or "word" not in body:
        raise BadRequest('A play needs its square and its word, such as {"at": "8D", "word": "HUMAN"}.')
    return TypedPlay(required(body, "at", str), required(body, "word", str))


def typed_tiles(value: object, what: str) -> str | tuple[str, ...]:
    """Loose tiles come as a list, or as text such as "QVE"."""
    return checked(value, str, what) if isinstance(value, str) else list_of(value, str, what)
