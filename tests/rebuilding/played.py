"""Whole games, played by the move finder from a seeded bag."""

import random
from collections import Counter
from functools import cache

from companion.rebuilding import read_column, rebuild
from companion.rules import TILE_SETS, Game, TileSet
from companion.study import find_plays
from companion.words.builtin import builtin_word_list

ENGLISH = TILE_SETS["en"]
WORDS = builtin_word_list(ENGLISH)
NO_BLANKS = TileSet("English", ENGLISH.entries[:-1])  # which keeps the finder quick
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


@cache
def played(players=2, seed=1):
    """The game up to its last play, and the racks that are left."""
    bag = list(NO_BLANKS.bag().elements())
    random.Random(seed).shuffle(bag)
    game = Game.new(NAMES[:players], NO_BLANKS)
    racks = [[bag.pop() for _ in range(7)] for _ in range(players)]
    while all(racks) and game.scoreless_turns < players:
        rack = racks[game.to_move]
        plays = find_plays(game.board, "".join(rack), ENGLISH, WORDS)
        if not plays:
            game = game.pass_turn()
            continue
        rack[:] = (Counter(rack) - Counter(plays[0].tiles.values())).elements()
        rack += [bag.pop() for _ in range(min(len(bag), 7 - len(rack)))]
        game = game.place(plays[0].tiles)
    return game, racks


def sheet(game):
    return [[turn.score for turn in game.turns if turn.player == seat] for seat in range(len(game.players))]


def rebuilt(board, columns, words=WORDS, **options):
    texts = [each if isinstance(each, str) else " ".join(map(str, each)) for each in columns]
    return rebuild(
        board, [read_column(*pair) for pair in zip(NAMES, texts, strict=False)], words=words, **options
    )


def plays(game):
    return [(turn.player, dict(turn.play.tiles), turn.score) for turn in game.plays]


def slips(result):
    return [(each.player, each.turn, each.written, each.score) for each in result.differences]
