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
from models.acting.evening import Evening
from models.acting.games import TILE_SET, list_with_gaps

Choice = list[Terms]  # the true explanation's terms, then its rivals'
Moment = tuple[Scene, list[tuple[Tiles, int]]]  # with its true plays

_ROUNDS = 2  # the rivals that the search offers depend on the weights
_WIDE = 12.0  # log odds behind the best, as far as rivals are gathered
_SPREAD = 15.0  # of the prior on each weight, which keeps a term that is never wrong finite
_PHOTOS, _MOMENTS, _PAIRS = 0.1, 0.3, 12  # of the evenings; of their turns; of visits in each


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
            moments.append((scene_of(memory, position, kept, photo=evening.by_photo), evening.plays[kept:]))
    visits = memory.evidence.visits
    for first, second in (rng.sample(visits, 2) for _ in range(_PAIRS * (len(visits) > 1))):
        same = evening.arms_of[first.sightings[0]] is evening.arms_of[second.sightings[0]]
        pairs.append((likeness_terms(first, second), same))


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


def _likeliest(choices: list[Choice]) -> dict[str, float]:
    """By Newton's method, with its steps halved until they help."""
    names = sorted({name for choice in choices for terms in choice for name in terms})
    rows = np.array([[terms.get(name, 0) for name in names] for choice in choices for terms in choice], float)
    sizes = [len(choice) for choice in choices]
    starts, group = np.array([0, *itertools.accumulate(sizes[:-1])]), np.repeat(np.arange(len(sizes)), sizes)

    def chances(weights: np.ndarray) -> tuple[np.ndarray, float]:
        scores = rows @ weights
        logs = scores - np.logaddexp.reduceat(scores, starts)[group]
        return np.exp(logs), float(logs[starts].sum() - weights @ weights / (2 * _SPREAD**2))

    weights = np.zeros(len(names))
    for _ in range(40):
        shares, fit = chances(weights)
        means = np.add.reduceat(rows * shares[:, None], starts)
        slope = (rows[starts] - means).sum(axis=0) - weights / _SPREAD**2
        curve = (rows.T * shares) @ rows - means.T @ means + np.eye(len(names)) / _SPREAD**2
        step = np.linalg.solve(curve, slope)
        while chances(weights + step)[1] < fit - 1e-9:
            step /= 2
        weights += step
    print(f"{len(choices)} choices: the truth has a mean chance of {chances(weights)[0][starts].mean():.4f}")
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--evenings", type=int, default=3000)
    count = parser.parse_args().evenings
    moments, pairs = list[Moment](), list[tuple[Terms, bool]]()
    for seed in range(count):
        _acted(seed, moments, pairs)
    # As many pairs of each kind, so that likeness is evidence alone, and holds no prior.
    same, different = ([terms for terms, truth in pairs if truth == kind] for kind in (True, False))
    likeness = _likeliest(
        [choice for one, other in zip(same, different, strict=False) for choice in ([one, {}], [{}, other])]
    )
    fitted_to = f"Evenings 0 to {count - 1} of models/acting, without the manners that are held out."
    weights = Weights(fitted_to, {**stored.fitted().terms, **likeness})
    choices: dict[int, Choice] = {}
    for _ in range(_ROUNDS):
        for number, (truth, *rivals) in _choices(moments, weights):
            choice = choices.setdefault(number, [truth])
            choice += [each for each in rivals if each not in choice]
        weights = Weights(fitted_to, {**_likeliest(list(choices.values())), **likeness})
    stored.FILE.write_text(json.dumps(vars(weights), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
