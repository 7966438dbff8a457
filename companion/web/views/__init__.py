"""The typed answers of the routes. The page holds no rules, so all that it shows is made here."""

from dataclasses import dataclass
from typing import dataclass_transform


@dataclass_transform()
class View:
    """A dataclass whose fields are the keys of its JSON. Its messages are worded as that is written."""

    def __init_subclass__(cls) -> None:
        dataclass(cls)
