"""One search over explanations of the evening's latest tiles: which were plays, in what order, and whose."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from companion.tracking.deciding.lines import Bits, legal_plays
from companion.tracking.deciding.score import Scene, Scorer, Turn
from companion.tracking.deciding.weights import Weights

_BEAM = 16  # explanations that are carried on to one more play
_UNLIKELY = 7.0  # log odds behind the best, at which one is dropped


@dataclass(frozen=True)
class Explanation:
    """Tiles that are in none of its plays are clutter, a try, or a word that is still being laid."""

    turns: tuple[Turn, ...] = ()
    score: float = 0.0
    laid: Bits = 0
    jumped: Bits = 0  # tiles that came before one of those


Likely = list[tuple[Explanation, float]]


def explain(scene: Scene, weights: Weights, unlikely: float = _UNLIKELY) -> Likely:
    """The likely explanations with their chances, best first."""
    scorer, found, floor = Scorer(scene, weights), list[Explanation](), -math.inf
    # A greedy pass first, which sets the standard that spares the wide one most of its work.
    for beam in (1, _BEAM):
        growing, found = [Explanation()], [] if scene.settled else [Explanation()]
        while growing := _longer(scorer, growing, beam, floor, unlikely):
            found += [each for each in growing if len(each.turns) >= len(scene.settled)]
        floor = max(each.score for each in found) - unlikely
    found = sorted((each for each in found if each.score > floor), key=lambda each: -round(each.score, 6))
    total = sum(math.exp(each.score - floor) for each in found)
    return [(each, math.exp(each.score - floor) / total) for each in found]


def _longer(
    scorer: Scorer, shorter: list[Explanation], beam: int, floor: float, unlikely: float
) -> list[Explanation]:
    """The most promising ways to add one play. It is weighed in full only if its tiles leave it a chance."""
    options = sorted(
        _options(scorer, shorter), key=lambda option: (-option[0], -option[2].bit_count(), option[2])
    )
    longer: list[tuple[float, Explanation]] = []
    for most, before, play, jumped, to_come in options:
        if most < floor:
            break
        for turn in scorer.turns(before.turns, before.laid, before.jumped, play):
            score = before.score + turn.score
            longer.append(
                (score + to_come, Explanation((*before.turns, turn), score, before.laid | play, jumped))
            )
        longer = sorted(longer, key=lambda each: -each[0])[:beam]
        floor = max(floor, longer[0][0] - unlikely, longer[-1][0] if len(longer) == beam else floor)
    return [each for promise, each in longer if promise >= floor]


def _options(
    scorer: Scorer, shorter: list[Explanation]
) -> Iterator[tuple[float, Explanation, Bits, Bits, float]]:
    for before in shorter:
        left, settled = scorer.candidates & ~before.laid, scorer.scene.settled[len(before.turns) :]
        for play in settled[:1] or legal_plays(scorer.down | before.laid, left):
            if not (play & scorer.seen or settled):
                continue
            most, earlier, with_it = scorer.at_a_glance(play)
            jumped, rest = before.jumped | earlier, left & ~play
            to_come = scorer.promise(rest, jumped & rest, with_it & rest)
            late = scorer.out_of_order * (play & before.jumped).bit_count()
            yield before.score + most + late + to_come, before, play, jumped, to_come
