"""Works out the letters of blanks that a photo shows and nobody named."""

from companion.rules import BLANK, Board, Direction, Square, TileSet, square_name
from companion.study.runs import tiles_beside
from companion.words import WordList


def name_blanks(board: Board, tile_set: TileSet, word_list: WordList) -> tuple[Board, list[str]]:
    """Names each blank for which exactly one letter makes words. Also gives a sentence on every blank."""
    notes = []
    while True:
        unnamed = sorted(square for square, tile in board.tiles.items() if tile == BLANK)
        choices = {square: _letters_for(board, square, tile_set, word_list) for square in unnamed}
        named = {square: letters[0] for square, letters in choices.items() if len(letters) == 1}
        if not named:
            break
        board = board.with_tiles({square: letter.lower() for square, letter in named.items()})
        notes += [f"The blank on {square_name(square)} must be {letter}." for square, letter in named.items()]
    for square, letters in choices.items():
        could_be = f" (it could be {', '.join(letters)})" if 0 < len(letters) < len(tile_set.letters) else ""
        notes.append(
            f"The blank on {square_name(square)} has no letter{could_be}, so plays that use it are left out."
        )
    return board, notes


def _letters_for(board: Board, square: Square, tile_set: TileSet, word_list: WordList) -> list[str]:
    """The letters that make a word of each run through this square. A run with two blanks says nothing."""
    runs = (tiles_beside(board, square, direction) for direction in Direction)
    words = ("".join([*before, BLANK, *after]) for before, after in runs if before or after)
    checkable = [word for word in words if word.count(BLANK) == 1]
    return [
        letter
        for letter in tile_set.letters
        if all(word.replace(BLANK, letter) in word_list for word in checkable)
    ]
