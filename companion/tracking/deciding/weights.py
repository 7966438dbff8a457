"""What each term of the score is worth. `python -m models.fit_weights` fits them all."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

Terms = dict[str, float]  # how much of each thing an explanation supposes

FILE = Path(__file__).with_name("weights.json")


@dataclass(frozen=True, eq=False)
class Weights:
    fitted_to: str
    terms: Mapping[str, float]  # in natural log odds

    def score(self, terms: Terms) -> float:
        return sum(self.terms.get(name, 0) * amount for name, amount in terms.items())

    @cached_property
    def of_colours(self) -> "Weights":
        return Weights(
            self.fitted_to, {name: self.terms[name] for name in self.terms if "bearing" not in name}
        )


@cache
def fitted() -> Weights:
    return Weights(**json.loads(FILE.read_text(encoding="utf-8")))
