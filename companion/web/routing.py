"""Declares a route: its address, who may call it and, by its annotations, what it takes and gives."""

import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeVar

from flask import Response, jsonify, request

from companion.errors import CompanionError
from companion.messages import Message
from companion.rules.schema import Json, Model, validated
from companion.table.origin import Origin
from companion.web.paths import asked_board

MAX_COMMAND_BYTES = 64 * 2**10  # the largest real command, seven tiles, is under 1 kB

Function = TypeVar("Function", bound=Callable[..., object])


class Who(StrEnum):
    """Who may call a route. Each also admits all those above it."""

    HOST = "host"  # the computer that runs the server
    LONE_BOARD = "lone-board"  # the players while there is one board, for what all boards would share
    PLAYERS = "players"  # a device with this board's token
    VIEWERS = "viewers"  # a device with a link for watching this board
    ANYONE = "anyone"  # a device that is not let in yet, so the route may say nothing of any game
    JUDGE = "judge"  # apart from those: only the host, and a device with the word judge's link


class Refused(CompanionError):
    def __init__(self, message: Message, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True, eq=False)
class Route:
    """Its function is given the parts of the address by name, and the query as keyword-only arguments.

    An argument called `body` gets the checked JSON, and one called `origin` says who sent it.
    """

    method: str
    path: str
    who: Who
    function: Callable[..., object]
    body: type[Model] | None = None
    takes: str | None = None  # the media type of a body that is a file
    gives: str | None = None  # and of an answer that is not JSON

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function)

    @cached_property
    def query(self) -> list[str]:
        return [name for name, each in self.signature.parameters.items() if each.kind is each.KEYWORD_ONLY]

    def __call__(self, **address: Any) -> object:
        wanted = self.signature.parameters
        given = {**address, **{name: request.args[name] for name in self.query if name in request.args}}
        if self.body:
            given["body"] = validated(self.body, {**_json_body(), **address})
        if "origin" in wanted:
            given["origin"] = origin_of(_json_body())
        answer = self.function(**{name: value for name, value in given.items() if name in wanted})
        return answer if isinstance(answer, Response | str) else jsonify(answer)


ROUTES: list[Route] = []


def route(
    address: str, who: Who, takes: str | None = None, gives: str | None = None
) -> Callable[[Function], Function]:
    """`address` is a method and a path, such as "GET /api/game"."""

    def declare(function: Function) -> Function:
        method, path = address.split(" ", 1)
        ROUTES.append(Route(method, path, who, function, function.__annotations__.get("body"), takes, gives))
        return function

    return declare


def _json_body() -> Json:
    """An empty body counts as {}."""
    request.max_content_length = MAX_COMMAND_BYTES
    data = request.get_data()
    try:
        body = json.loads(data) if data.strip() else {}
    except ValueError:
        body = None
    if not isinstance(body, dict):
        raise Refused(Message("web.not_an_object", {"example": '{"at": "8D", "word": "HUMAN"}'}))
    return body


def origin_of(body: Mapping[str, object]) -> Origin:
    request_id = body.get("request_id") or request.headers.get("Idempotency-Key")
    origin = validated(Origin, {**body, "request_id": request_id})
    if origin.request_id and (board := asked_board()):  # scripts at two boards may count alike
        return origin.model_copy(update={"request_id": f"/boards/{board}/{origin.request_id}"})
    return origin


def uploaded_file(limit: int) -> bytes:
    """The raw body. Over `limit` bytes, it is refused unread."""
    request.max_content_length = limit
    if request.mimetype == "multipart/form-data":
        raise Refused(Message("web.not_a_form"))
    return request.get_data()


def whole_number(typed: str) -> int:
    """For a count in a query. What is no number is -1, which no count allows."""
    try:
        return int(typed)
    except ValueError:
        return -1
