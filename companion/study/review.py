"""What study has to say about a game that was played."""

from dataclasses import dataclass

from companion.rules import Game, Square, Turn, TurnKind
from companion.study.aids import opened_triple_words
from companion.study.blanks import name_blanks
from companion.study.finder import has_legal_play
from companion.words import WordList


@dataclass(frozen=True)
class Opening:
    """A play that brought triple-word squares within reach."""

    line: int  # index in `Game.turns`
    turn: Turn
    squares: tuple[Square, ...]


def triple_word_openings(game: Game) -> list[Opening]:
    """Plays that came off are left out, since nobody could use what they opened."""
    events = {turn.event: (line, turn) for line, turn in enumerate(game.turns) if turn.kind is TurnKind.PLAY}
    openings = []
    so_far = game.before(0)
    for index, event in enumerate(game.events):
        line, turn = events.get(index, (0, None))
        if turn and turn.play and not turn.withdrawn:
            squares = opened_triple_words(so_far.board, turn.play.tiles)
            openings += [Opening(line, turn, tuple(squares))] if squares else []
        so_far = so_far.push(event)
    return openings


def any_play_left(game: Game, word_list: WordList) -> bool:
    """With the racks that the ending counted, or, where there are none, with all the unseen tiles."""
    racks = [turn.tiles for turn in game.turns if turn.kind is TurnKind.RACK_LEFT] or [game.unseen]
    board, _ = name_blanks(game.board, game.tile_set, word_list)
    return any(has_legal_play(board, rack, game.tile_set, word_list) for rack in racks)
