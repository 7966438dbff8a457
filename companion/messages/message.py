"""A sentence as a key and its facts, and its wording."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from companion.messages import english

# Text is shown as it is, a number as the language writes it, and a sequence as "a, b and c".
Param: TypeAlias = "str | int | Message | Sequence[Param]"


@dataclass(frozen=True)
class Message:
    key: str
    params: Mapping[str, Param] = field(default_factory=dict)

    def __str__(self) -> str:
        """In English."""
        template = english.template(self.key)
        if isinstance(template, dict):
            template = template["one" if self.params["count"] == 1 else "other"]
        return template.format_map({name: _worded(param) for name, param in self.params.items()})

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> dict[str, str]:
        """In the OpenAPI document it is the text that it is sent as."""
        return {"type": "str"}


def verbatim(text: str) -> Message:
    """Text that no catalogue holds: a user's own, another program's, or an old log row's."""
    return Message("common.verbatim", {"text": text})


def sentences(first: Message, *others: Message | None) -> Message:
    """Whole sentences, one after another."""
    for other in filter(None, others):
        first = Message("common.then", {"first": first, "second": other})
    return first


def _worded(param: Param) -> str:
    if isinstance(param, str | Message):
        return str(param)
    if isinstance(param, int):
        return f"{param:,}"
    *most, last = [_worded(item) for item in param] or [""]
    return f"{', '.join(most)} and {last}" if most else last
