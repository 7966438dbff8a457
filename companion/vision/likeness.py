"""Adapts to this set and this light: a doubtful tile is compared with tiles whose letters are known."""

from collections.abc import Mapping

import cv2
import numpy as np

from companion.rules import Square
from companion.vision.flatten import flat_point
from companion.vision.layout import Floats, Image, Mask
from companion.vision.reading import squares_of

_KNOWN = 0.99  # a letter read this surely serves as an example
_RIVAL = 0.01
_MOST_EXAMPLES = 4  # of each letter, the nearest first
_PATCH, _SEARCH = 34, 42  # pixels of the flattened board: a letter with its value, and room to align it
_WEIGHT = 25.0  # log odds for each unit of correlation; twins match by about 0.1 more than look-alikes
_STRONGEST = 3.0  # log odds


def compare_with_known(
    flat: Image, faces: Floats, letters: Floats, lettered: Mask, confirmed: Mapping[Square, int]
) -> Floats:
    """`letters`, sharpened. `confirmed` gives the letter's index for tiles that the game has accepted."""
    best = letters.max(axis=-1)
    doubtful = squares_of(lettered & (best < _KNOWN))
    if not doubtful:
        return letters
    known = {square: int(letters[square].argmax()) for square in squares_of(lettered & (best >= _KNOWN))}
    known |= {square: letter for square, letter in confirmed.items() if lettered[square]}
    grey, letters = cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY), letters.copy()

    def patch(square: Square, side: int) -> Image:
        return cv2.getRectSubPix(grey, (side, side), flat_point(faces[square]).tolist())

    for square in doubtful:
        nearest_first = sorted(
            known.keys() - {square}, key=lambda at: abs(at[0] - square[0]) + abs(at[1] - square[1])
        )
        matches = {}
        for rival in np.flatnonzero(letters[square] > _RIVAL):
            if examples := [at for at in nearest_first if known[at] == rival][:_MOST_EXAMPLES]:
                matches[rival] = max(
                    cv2.matchTemplate(patch(at, _SEARCH), patch(square, _PATCH), cv2.TM_CCOEFF_NORMED).max()
                    for at in examples
                )
        if len(matches) < 2:
            continue
        # The rivals that have examples trade probability among themselves; nothing is known of the others.
        rivals, scores = list(matches), np.array(list(matches.values()))
        odds = letters[square][rivals] * np.exp(np.maximum(_WEIGHT * (scores - scores.max()), -_STRONGEST))
        letters[square][rivals] = odds * letters[square][rivals].sum() / odds.sum()
    return letters
