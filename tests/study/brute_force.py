"""Slow searches that are plainly right, to check the quick ones against."""

from collections import Counter
from itertools import combinations, permutations, product

from companion.rules import Direction, IllegalPlay, face, premium_at, score_play


def every_play(board, rack, tile_set, words):
    """Tries each word on each square, with blanks anywhere, and lets the rules refuse and score it."""
    held = Counter(rack)
    found = {}
    for word, start, direction in product(words, product(range(15), repeat=2), Direction):
        letters = tile_set.split(word)
        laid = {direction.step(start, index): letter for index, letter in enumerate(letters)}
        new = [square for square in laid if square not in board.tiles]
        near = {way.step(square, step) for square in new for way in Direction for step in (-1, 1)}
        if len(new) > len(rack) or not ((7, 7) in new or near & board.tiles.keys()):
            continue
        for blanks in (each for count in range(held["?"] + 1) for each in combinations(new, count)):
            tiles = {square: laid[square].lower() if square in blanks else laid[square] for square in new}
            if not Counter(map(face, tiles.values())) <= held:
                continue
            try:
                play = score_play(board, tiles, tile_set)
            except IllegalPlay:
                continue
            spelled = [tuple(scored.tile.upper() for scored in each.tiles) for each in play.words]
            if all("".join(each) in words and tile_set.split("".join(each)) == each for each in spelled):
                found[frozenset(tiles.items())] = play.score
    return found


def best_drill_score(rack, tile_set, word_list):
    """Every order of four tiles or more, on every run of squares in rows 4 to 12 and columns A to I."""
    rows = [[(row, col) for col in range(9)] for row in range(3, 12)]
    words = {
        each for count in range(4, 8) for each in permutations(rack, count) if "".join(each) in word_list
    }
    best = 0
    for word, line in product(words, [*rows, *zip(*rows, strict=True)]):
        for start in range(10 - len(word)):
            letters, times = 0, 1
            for tile, square in zip(word, line[start:], strict=False):
                mark = premium.value if (premium := premium_at(square)) else "."
                letters += tile_set.points(tile) * {"l": 2, "L": 3}.get(mark, 1)
                times *= {"w": 2, "W": 3}.get(mark, 1)
            best = max(best, letters * times + 50 * (len(word) == 7))
    return best
