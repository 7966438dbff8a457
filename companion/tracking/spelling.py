"""Chooses the letters of a play whose squares are known."""

import itertools
import math
from collections import Counter

import numpy as np

from companion.rules import BLANK, Board, face, score_play
from companion.tracking.explain import Squares
from companion.tracking.proposals import Position, SeenPlay, Tiles
from companion.vision import Reading
from companion.vision.reading import BLANK as BLANK_CLASS

_USED_UP = 0.1  # odds for a tile of which the whole set is down already: sets do gain tiles
_A_WORD = 4.0  # odds for spelling real words: enough for a near tie, not against a clear reading
_RIVAL = 0.05  # the least odds, against the best letter, at which another is tried in the words
_MOST_SPELLINGS = 64
_SURE_PLAY = 0.93
_LISTED = 6  # likeliest tiles kept for each square


def forms_words(position: Position, before: Tiles, tiles: Tiles) -> bool | None:
    """Whether a legal play makes only listed words. None with no list, or with a blank in the way."""
    words = [word.text for word in score_play(Board(before), tiles, position.tile_set).words]
    if position.is_word is None or any(BLANK in word for word in words):
        return None
    return all(position.is_word(word.upper()) for word in words)


def spell(
    position: Position, before: Tiles, squares: Squares, reading: Reading, confidence: float
) -> SeenPlay:
    """`before` is the board under the play, and `confidence` the chance that the squares are right."""
    down, faces = Counter(map(face, before.values())), reading.classes[BLANK_CLASS:]
    supply = np.array([1 if down[tile] < position.tile_set.count(tile) else _USED_UP for tile in faces])
    ranked, rivals = {}, []
    for square in sorted(squares):
        odds = reading.probabilities[square][BLANK_CLASS:] * supply + 1e-12
        odds, order = odds / odds.sum(), np.argsort(-odds)[:_LISTED]
        confidence *= 1 - reading.hidden[square]
        ranked[square] = tuple(faces[index] for index in order)
        rivals.append([(faces[index], odds[index]) for index in order if odds[index] >= _RIVAL * odds.max()])
    spellings = []
    for choice in itertools.islice(itertools.product(*rivals), _MOST_SPELLINGS):
        tiles = {square: tile for square, (tile, _) in zip(ranked, choice, strict=True)}
        spellings.append((tiles, math.prod(odds for _, odds in choice)))
    untried: float = 1 - sum(odds for _, odds in spellings)
    if len(spellings) > 1:
        verdicts = [forms_words(position, before, tiles) for tiles, _ in spellings]
        # A blank can be any letter, so a spelling with one is not held against it.
        weights = [1 if verdict is False else _A_WORD for verdict in verdicts]
        spellings = [(tiles, odds * weight) for (tiles, odds), weight in zip(spellings, weights, strict=True)]
        untried *= min(weights)
    tiles, odds = max(spellings, key=lambda spelling: spelling[1])
    confidence *= odds / (untried + sum(odds for _, odds in spellings))
    return SeenPlay(tiles, needs_review=bool(confidence < _SURE_PLAY), likeliest=ranked)
