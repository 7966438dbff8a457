"""Made-up games, played about as well as a family plays."""

import random
from collections.abc import Callable
from functools import cache

from companion.rules import RACK_SIZE, TILE_SETS, Board, face
from companion.study import find_plays
from companion.tracking.proposals import Tiles
from companion.words import WordList, builtin_word_list

TILE_SET = TILE_SETS["en"]


@cache
def _word_list() -> WordList:
    words = builtin_word_list(TILE_SET)
    assert words is not None
    return words


@cache
def list_with_gaps() -> Callable[[str], bool]:
    """The list as the camera has it. It lacks some words that are played, as real lists do."""
    return lambda word: word in _word_list() and random.Random(word).random() > 0.03


@cache
def game(seed: int) -> tuple[Tiles, ...]:
    """Its plays, as the camera would see them."""
    rng, board, plays = random.Random(seed), Board(), list[Tiles]()
    bag = sorted(TILE_SET.bag().elements())
    rng.shuffle(bag)
    while len(bag) > RACK_SIZE:
        # A blank makes the finder slow, so one is played in place of a letter afterwards.
        rack = [tile for tile in bag[: rng.choice([4, 6, RACK_SIZE, RACK_SIZE])] if tile != "?"]
        moves = find_plays(board, "".join(rack), TILE_SET, _word_list())
        if not moves:
            rng.shuffle(bag)
            continue
        tiles = moves[min(len(moves) - 1, int(rng.expovariate(1 / 2)))].tiles
        for tile in tiles.values():
            bag.remove(tile)
        board = board.with_tiles(tiles)
        blanks = sum(list(play.values()).count("?") for play in plays)
        blank = rng.choice(sorted(tiles)) if blanks < 2 and rng.random() < 0.1 else None
        plays.append({square: "?" if square == blank else face(tile) for square, tile in tiles.items()})
    return tuple(plays)
