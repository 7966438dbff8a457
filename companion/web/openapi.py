"""The OpenAPI document, made from the routes."""

import inspect
import re
from importlib.metadata import version
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from companion.table.origin import Origin
from companion.web.refusals import Refusal
from companion.web.routing import ROUTES, Route

_PART = re.compile(r"<(?:([^>]*):)?(\w+)>")  # of a path, as Flask writes it: its converter, and its name
_JSON = "application/json"

_Schema = dict[str, Any]


class _Schemas(GenerateJsonSchema):
    def field_is_required(self, field: Any, total: bool) -> bool:
        """An answer has its fields even where they have defaults."""
        always = self.mode == "serialization" and field["type"] != "typed-dict-field"
        return always or super().field_is_required(field, total)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def document() -> dict[str, object]:
    answers: set[Any] = {Refusal, *(route.signature.return_annotation for route in ROUTES if not route.gives)}
    bodies: set[Any] = {Origin, *(route.body for route in ROUTES if route.body)}
    found, shared = TypeAdapter.json_schemas(
        [
            (kind, "serialization" if kind in answers else "validation", TypeAdapter(kind))
            for kind in answers | bodies
        ],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Schemas,
    )
    schemas, components = {kind: schema for (kind, _), schema in found.items()}, shared["$defs"]
    paths: dict[str, _Schema] = {}
    for route in ROUTES:
        operations = paths.setdefault(_PART.sub(r"{\2}", route.path), {})
        operations[route.method.lower()] = _operation(route, schemas, components)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Scrabble Companion", "version": version("scrabble-companion")},
        "paths": paths,
        "components": {"schemas": components},
    }


def _operation(route: Route, schemas: dict[object, _Schema], components: _Schema) -> _Schema:
    parts = {name: converter for converter, name in _PART.findall(route.path)}
    given = (
        {route.gives: {}} if route.gives else {_JSON: {"schema": schemas[route.signature.return_annotation]}}
    )
    operation: _Schema = {
        "description": inspect.getdoc(route.function) or "",
        "x-who": route.who,
        "parameters": [
            *({"name": name, "in": "path", "required": True, "schema": _part(parts[name])} for name in parts),
            *({"name": name, "in": "query", "schema": {"type": "string"}} for name in route.query),
        ],
        "responses": {
            "200": {"description": "Done.", "content": given},
            "default": {"description": "Refused.", "content": {_JSON: {"schema": schemas[Refusal]}}},
        },
    }
    models = filter(None, (Origin if "origin" in route.signature.parameters else None, route.body))
    if bodies := [components[schemas[model]["$ref"].rpartition("/")[2]] for model in models]:
        fields = {
            name: each for body in bodies for name, each in body["properties"].items() if name not in parts
        }
        required = [name for name in bodies[-1].get("required", []) if name in fields]
        schema = {"type": "object", "properties": fields, "required": required}
        operation["requestBody"] = {"required": bool(required), "content": {_JSON: {"schema": schema}}}
    elif route.takes:
        operation["requestBody"] = {"required": True, "content": {route.takes: {}}}
    return operation


def _part(converter: str) -> _Schema:
    if converter.startswith("any"):
        return {"type": "string", "enum": re.findall(r"\w+", converter)[1:]}
    return {"type": "integer" if converter == "int" else "string"}
