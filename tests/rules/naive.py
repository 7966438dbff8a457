"""A scorer that shares no code or method with the real one: it rescans the whole board after each play."""

import re

# One eighth of the board, from which symmetry gives the rest.
WORD_PREMIUMS = {(0, 0): 3, (0, 7): 3, (1, 1): 2, (2, 2): 2, (3, 3): 2, (4, 4): 2, (7, 7): 2}
LETTER_PREMIUMS = {(0, 3): 2, (1, 5): 3, (2, 6): 2, (3, 7): 2, (5, 5): 3, (6, 6): 2}


def folded(square):
    return tuple(sorted(min(index, 14 - index) for index in square))


def runs(squares):
    rows = [[(row, col) for col in range(15)] for row in range(15)]
    for line in [*rows, *zip(*rows, strict=True)]:
        picture = "".join("x" if square in squares else " " for square in line)
        for match in re.finditer("xx+", picture):
            yield line[match.start() : match.end()]


def is_legal(down, new):
    if not 1 <= len(new) <= 7 or new.keys() & down.keys() or not all(0 <= i < 15 for s in new for i in s):
        return False
    everything = {*down, *new}
    if not any(new.keys() <= set(run) for run in runs(everything)):
        return False
    if not down:
        return (7, 7) in new
    return any(abs(r - row) + abs(c - col) == 1 for r, c in new for row, col in down)


def score(down, new, points):
    """`points` maps each capital to its value; any other tile is a blank."""
    everything = {**down, **new}
    total = 50 if len(new) == 7 else 0
    for run in runs(everything):
        if new.keys() & set(run):
            letters, times = 0, 1
            for square in run:
                fresh = folded(square) if square in new else None
                letters += points.get(everything[square], 0) * LETTER_PREMIUMS.get(fresh, 1)
                times *= WORD_PREMIUMS.get(fresh, 1)
            total += letters * times
    return total


def points_of(tile_set):
    return {tile: points for tile, _, points in tile_set.entries}


def legal_tiles(down, chance, letters):
    """A random legal placement, or None if this try found no room."""
    row, col = chance.choice(sorted(down) or [(7, 7)])
    if down:
        shift = chance.choice([(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)])
        row, col = row + shift[0], col + shift[1]
    first, across = -chance.randrange(7), chance.random() < 0.5
    line = [(row, col + i) if across else (row + i, col) for i in range(first, chance.randint(1, 8))]
    free = [square for square in line if square not in down and all(0 <= i < 15 for i in square)][:7]
    new = {square: chance.choice(letters) for square in free}
    return new if is_legal(down, new) else None
