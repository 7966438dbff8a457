"""The routes say who may call them and what they give, and the document and the manual say the same."""

import json
import mimetypes
import re
import subprocess
import sys
from pathlib import Path

import pytest
from flask import Blueprint

from companion.table.origin import Origin
from companion.web import app, create_app
from companion.web.openapi import document
from companion.web.routing import route

DOCUMENT = document()
MANUAL = (Path(__file__).resolve().parents[2] / "docs" / "http.md").read_text(encoding="utf-8")
OPERATIONS = [
    (method.upper(), path, operation)
    for path, operations in DOCUMENT["paths"].items()
    for method, operation in operations.items()
]


def shape(path):
    return re.sub(r"\{\w+\}|[A-Z]+|(?<=/turns/)pending", "*", path)


ROWS = {
    (method, shape(path)): (query, row.split("|")[2:-1])
    for row in MANUAL.splitlines()
    if row.startswith("| `")
    for method, path, query in re.findall(r"`(GET|POST|PUT|DELETE) (/[^`?]*)([^`]*)`", row.split("|")[1])
}


def test_a_route_that_does_not_say_who_may_call_it_stops_the_server_from_starting(api, monkeypatch):
    unstated = Blueprint("new", __name__)
    unstated.get("/api/new")(lambda: "secret")
    monkeypatch.setattr(app.wording, "install", lambda flask: flask.register_blueprint(unstated))
    with pytest.raises(TypeError, match="/api/new does not say who may call it"):
        create_app(api.table)
    with pytest.raises(TypeError, match="who"):
        route("GET /api/new")


def test_the_command_prints_the_document_that_the_server_gives(api):
    printed = subprocess.run([sys.executable, "-m", "companion.web"], capture_output=True, check=True)
    assert json.loads(printed.stdout) == api.get("openapi.json")


def test_no_answer_is_an_untyped_object():
    for _, path, operation in OPERATIONS:
        answer = operation["responses"]["200"]["content"].get("application/json")
        assert not answer or "$ref" in answer["schema"], path


def test_the_manual_has_a_row_for_each_route_and_no_other():
    assert set(ROWS) == {(method, shape(path)) for method, path, _ in OPERATIONS}


@pytest.mark.parametrize(
    ("method", "path", "operation"), OPERATIONS, ids=[f"{m} {p}" for m, p, _ in OPERATIONS]
)
def test_each_row_has_its_routes_query_body_and_permission(method, path, operation):
    query, cells = ROWS[method, shape(path)]
    asked = {each["name"] for each in operation["parameters"] if each["in"] == "query"}
    assert set(re.findall(r"[?&](\w+)", query)) == asked
    assert cells[-1].strip().startswith("*Host.*") == (operation["x-who"] == "host")
    body = operation.get("requestBody", {}).get("content", {}).get("application/json")
    schema = body["schema"] if body else {"properties": {}}
    fields = {name + "?" * (name not in schema["required"]) for name in schema["properties"]}
    anywhere = {f"{name}?" for name in Origin.model_fields} | ({"turn?"} if "/pending/" in path else set())
    assert set(re.findall(r"`(\w+\??)`", cells[0] if cells[1:] else "")) - anywhere == fields - anywhere


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(api):
    mimetypes.add_type("text/plain", ".js")
    with create_app(api.table).test_client().get("/static/app/main.js") as answer:
        assert answer.mimetype == "text/javascript"
