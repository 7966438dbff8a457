"""Fits the tracker's weights to evenings that are acted out: `python -m models.fit_weights`.

It finds the weights under which the true explanation is likeliest, among those that the search offers.
"""

import argparse
import itertools
import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from companion.tracking.deciding import weights as stored
from companion.tracking.deciding.lines import bits_of
from companion.tracking.deciding.memory import Memory
from companion.tracking.deciding.scene import count_kept, scene_of, taking_stock
from companion.tracking.deciding.score import Scene, Scorer, Turn
from companion.tracking.deciding.search import explain
from companion.tracking.deciding.visits import likeness_terms
from companion.tracking.deciding.weights import Terms, Weights
from companion.tracking.proposals import Position, SeenPlay, Tiles
from companion.vision.layout import Floats
from models.acting.evening import Evening
from models.acting.games import TILE_SET, list_with_gaps

Choice = list[Terms]  # the true explanation's terms, then its rivals'
Moment = tuple[Scene, list[tuple[Tiles, int]]]  # with its true plays

_ROUNDS = 2  # the rivals that the search offers depend on the weights
_WIDE = 12.0  # log odds behind the best, as far as rivals are gathered
_STEPS = 20
_SPREAD = 6.0  # of the prior on each weight, which keeps a term that is never wrong finite
_PHOTOS, _MOMENTS, _PAIRS = 0.1, 0.4, 12  # of the evenings; of their turns; of visits in each


def _acted(seed: int, moments: list[Moment], pairs: list[tuple[Terms, bool]]) -> None:
    evening, rng = Evening(seed, photos=_PHOTOS), random.Random(seed)
    seats, loses_turn = len(evening.people), rng.random() < 0.3
    memory = Memory.of_new_game(Position("", TILE_SET))
    for _ in evening.turns(rng.randint(3, 22)):
        evidence = memory.evidence
        for observation in evening.observations:
            evidence = evidence.observing(observation)
        evening.observations.clear()
        finals = evening.plays[:-1]
        players = [player for _, player in finals]
        due = [0, *((player + 1) % seats for player in players)]
        position = Position(
            "",
            TILE_SET,
            {square: tile for tiles, _ in finals for square, tile in tiles.items()},
            tuple(frozenset(tiles) for tiles, _ in finals),
            is_word=list_with_gaps(),
            turn_order=tuple((due[-1] + step) % seats for step in range(seats)),
            played_by=tuple(players),
            due=tuple(due[:-1]),
            open_plays=len(finals),
            lifting_loses_turn=loses_turn,
        )
        proposed = {frozenset(tiles): SeenPlay(tiles) for tiles, _ in finals}
        memory = replace(memory, evidence=evidence, proposed=proposed, lifts=tuple(evening.lifts[-3:]))
        memory = taking_stock(memory, position)
        if rng.random() < _MOMENTS:
            kept = count_kept(memory, position)
            moments.append(
                (scene_of(memory, position, kept, evening.time, photo=evening.by_photo), evening.plays[kept:])
            )
    visits = memory.evidence.visits
    for first, second in (rng.sample(visits, 2) for _ in range(_PAIRS * (len(visits) > 1))):
        (one, seat), (other, other_seat) = (evening.arms_of[each.sightings[0]] for each in (first, second))
        if (one is other) == (seat == other_seat):  # a change of chairs is for the turn's own terms to weigh
            pairs.append((likeness_terms(first, second), one is other))


def _terms_of(turns: Sequence[Turn]) -> Terms:
    total = Counter[str]()
    for turn in turns:
        total.update(turn.laying.terms)
        total.update(turn.terms)
    return dict(total)


def _choices(moments: list[Moment], weights: Weights) -> Iterator[tuple[int, Choice]]:
    for number, (scene, truth) in enumerate(moments):
        scorer, turns, laid, jumped = Scorer(scene, weights), tuple[Turn, ...](), 0, 0
        for tiles, player in truth:
            play = bits_of(tiles)
            options = () if play & ~scorer.candidates else scorer.turns(turns, laid, jumped, play)
            turns += tuple(turn for turn in options if turn.player == player)
            laid, jumped = (
                laid | play,
                jumped | (0 if play & ~scorer.candidates else scorer.at_a_glance(play)[1]),
            )
        if len(turns) == len(truth):  # or else the camera never saw one of its tiles
            true = [(turn.laying.bits, turn.player) for turn in turns]
            rivals = (each.turns for each, _ in explain(scene, weights, _WIDE))
            others = [each for each in rivals if [(turn.laying.bits, turn.player) for turn in each] != true]
            # Leaving out the last play is always a rival, however far behind.
            yield number, [_terms_of(each) for each in (turns, *others, *([turns[:-1]] if turns else []))]


class _Choices:
    """Each is a true explanation and its rivals, as rows of terms."""

    def __init__(self, choices: list[Choice], names: list[str]) -> None:
        self._rows = np.array(
            [[terms.get(name, 0) for name in names] for each in choices for terms in each], float
        )
        sizes = [len(choice) for choice in choices]
        self._starts = np.array([0, *itertools.accumulate(sizes[:-1])])
        self._choice_of = np.repeat(np.arange(len(sizes)), sizes)

    def _log_chances(self, weights: Floats) -> Floats:
        scores = self._rows @ weights
        return np.asarray(scores - np.logaddexp.reduceat(scores, self._starts)[self._choice_of])

    def fit(self, weights: Floats) -> float:
        """The log likelihood of the truths."""
        return float(self._log_chances(weights)[self._starts].sum())

    def likeliest(self) -> Floats:
        """By Newton's method, with its steps halved until they help."""
        rows, weights, prior = self._rows, np.zeros(self._rows.shape[1]), 1 / _SPREAD**2
        for _ in range(_STEPS):
            shares = np.exp(self._log_chances(weights))
            means = np.add.reduceat(rows * shares[:, None], self._starts)
            slope = (rows[self._starts] - means).sum(axis=0) - prior * weights
            step = np.linalg.solve(
                (rows.T * shares) @ rows - means.T @ means + prior * np.eye(len(weights)), slope
            )
            while self.fit(weights + step) < self.fit(weights) - 1:
                step /= 2
            weights += step
        return weights


def _names(choices: list[Choice]) -> list[str]:
    return sorted({name for choice in choices for terms in choice for name in terms})


def _likeliest(choices: list[Choice]) -> dict[str, float]:
    names = _names(choices)
    return dict(zip(names, _Choices(choices, names).likeliest().round(2).tolist(), strict=True))


def _switch_off_each_term(choices: list[Choice]) -> None:
    """The others are fitted again without it, on half of the choices, and judged on the other half."""

    def fit_with(names: list[str]) -> float:
        return _Choices(choices[half:], names).fit(_Choices(choices[:half], names).likeliest())

    names, half = _names(choices), len(choices) // 2
    whole = fit_with(names)
    print(f"The log likelihood of {half} choices is {whole:.0f}. Without each term, it falls by:")
    for name in names:
        print(f"{name:30} {whole - fit_with([each for each in names if each != name]):7.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--evenings", type=int, default=2000)
    parser.add_argument("--terms", action="store_true", help="also switch off each term in turn")
    args = parser.parse_args()
    count = args.evenings
    moments, pairs = list[Moment](), list[tuple[Terms, bool]]()
    for seed in range(count):
        _acted(seed, moments, pairs)
    # As many pairs of each kind, so that likeness is evidence alone, and holds no prior.
    same, different = ([terms for terms, truth in pairs if truth == kind] for kind in (True, False))
    arms: list[Choice] = [
        each for one, other in zip(same, different, strict=False) for each in ([one, {}], [{}, other])
    ]
    likeness = _likeliest(arms)
    fitted_to = f"Evenings 0 to {count - 1} of models/acting, without the manners that are held out."
    weights = Weights(fitted_to, {**stored.fitted().terms, **likeness})
    choices: dict[int, Choice] = {}
    for _ in range(_ROUNDS):
        for number, (truth, *rivals) in _choices(moments, weights):
            choice = choices.setdefault(number, [truth])
            choice += [each for each in rivals if each not in choice]
        weights = Weights(fitted_to, {**_likeliest(list(choices.values())), **likeness})
    stored.FILE.write_text(json.dumps(vars(weights), indent=1) + "\n", encoding="utf-8")
    if args.terms:
        _switch_off_each_term(arms)
        _switch_off_each_term(list(choices.values()))


if __name__ == "__main__":
    main()
