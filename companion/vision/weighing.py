"""Weighs the two nets, the board's colours and the set's counts into one verdict for each square."""

import numpy as np

from companion.messages import Message
from companion.rules import BLANK as BLANK_TILE
from companion.rules import TileSet
from companion.vision.errors import NoBoard
from companion.vision.layout import PREMIUM, Floats, Kind, Mask
from companion.vision.letters import Faces
from companion.vision.palette import RIM, tile_colour_odds
from companion.vision.reading import BLANK, EMPTY, FIRST_LETTER, SURE
from companion.vision.survey import Survey

_BLANK_PRIOR = 0.5  # renders hold more blanks than games do
_BARE_FLOOR = (
    0.005  # however sure the square net is of a tile, the letter net and the colours may overrule it
)
_WRONG_PRINT = 0.05  # a square that looks plain where a premium is printed, or the reverse, is seldom bare
# How far the letter net, which sees no neighbours, can count against bare, blank and lettered.
_SECOND_OPINION_FLOOR = np.array([0.02, 0.001, 0.002])
# Alone, the letter net can hardly tell a blank from a bare square, so those two partly share its vote.
_SHARED_VOTE = np.array([[1, 0.15, 0], [0.15, 1, 0], [0, 0, 1]])
_VALUE_MISSED = 0.03  # odds that a letter shows no value, on a board where the others do
_STICKERED = -3.0  # log odds, for a blank
_DOUBT = 11.0  # log odds between tile and bare, within which colour is consulted
_MOST_SURPLUS = 35  # tiles beyond the set's counts; a board in another language has fewer
_ONE_BLANK_TOO_MANY = 0.15  # odds; boards are sometimes filled from two sets


def weigh(board: Survey, read: Mask, faces: Faces, tile_set: TileSet) -> Floats:
    """For each square, the probabilities of bare, blank and lettered. The letter net saw those in `read`."""
    kinds = board.kinds + 1e-6
    plain, premium = kinds[..., Kind.PLAIN], kinds[..., Kind.PREMIUM]
    faded = max(_WRONG_PRINT, (plain[PREMIUM].sum() - 2) / ((plain + premium)[PREMIUM].sum() + 1))
    bare = np.where(PREMIUM, premium + faded * plain, plain + _WRONG_PRINT * premium)
    # The square net sees too coarsely to tell a letter from a logo, so the letter net has that say.
    blank = _BLANK_PRIOR * kinds[..., Kind.BLANK] + read * kinds[..., Kind.TILE]
    sorts = np.stack([bare + _BARE_FLOOR * read, blank, kinds[..., Kind.TILE]], axis=-1)
    sorts[read] *= faces.sorts @ _SHARED_VOTE + _SECOND_OPINION_FLOOR
    sorts = _normalised(sorts)
    sorts[read, BLANK] *= _mark_odds(sorts[read], faces.valued)
    # A missing value says which tile it is, never that there is one: the centre's star has none either.
    sorts[..., BLANK:] = _normalised(sorts[..., BLANK:]) * (1 - sorts[..., :BLANK] + 1e-9)

    in_sight = board.hidden < 0.2
    close = np.abs(np.log(sorts[..., BLANK:].sum(axis=-1) / sorts[..., EMPTY])) < _DOUBT
    examples = in_sight & (sorts[..., FIRST_LETTER] > 0.9), in_sight & (sorts[..., EMPTY] > 0.9)
    colour = tile_colour_odds(board.flat, board.faces, *examples, in_sight & close)
    # A sticker hides a blank's colour, all but a rim.
    stickered = (colour < 0) & (kinds[..., Kind.PLAIN] + kinds[..., Kind.PREMIUM] < 0.5)
    rim = tile_colour_odds(board.flat, board.faces, *examples, stickered, RIM)
    colour[stickered] = np.maximum(colour, rim + _STICKERED)[stickered]
    sorts[..., EMPTY] *= np.exp(-colour)
    sorts = _normalised(sorts)

    blanks = sorts[..., BLANK] * in_sight
    allowed = np.sort(blanks, axis=None)[::-1][: tile_set.count(BLANK_TILE)]
    if len(allowed):
        sorts[blanks < allowed[-1], BLANK] *= 1 - (1 - _ONE_BLANK_TOO_MANY) * allowed[-1]
    return _normalised(sorts)


def within_the_set(letters: Floats, lettered: Mask, tile_set: TileSet) -> Floats:
    """`letters`, with doubt on one that is read more often than two sets would allow.

    A pattern that passes for one letter on every square is no position at all: that raises NoBoard.
    """
    best = letters.argmax(axis=-1)
    seen = np.bincount(best[lettered], minlength=len(tile_set.letters))
    held = np.array([tile_set.count(letter) for letter in tile_set.letters])
    if np.maximum(seen - held, 0).sum() > _MOST_SURPLUS:
        raise NoBoard(Message("vision.beyond_the_set"))
    suspect = lettered & (seen > 2 * held + 2)[best]
    return np.where(suspect[..., None], SURE**2 * letters + (1 - SURE**2) / len(held), letters)


def _mark_odds(sorts: Floats, valued: Floats) -> Floats:
    """Where nearly every letter shows its value, a print with none is likelier a mark on a blank."""
    lettered = sorts[:, FIRST_LETTER] > 0.9
    if lettered.sum() < 3:
        return np.ones(len(sorts))
    values_show = np.quantile(valued[lettered], 0.2) ** 4
    odds: Floats = 1 + values_show * (1 - valued) / (valued + _VALUE_MISSED)
    return odds


def _normalised(odds: Floats) -> Floats:
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares
