"""What study has to say about a game that was played, or about a board that was photographed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from companion.messages import Message
from companion.rules import BINGO_BONUS, RACK_SIZE, Board, Game, Square, TileSet, Turn, TurnKind, square_name
from companion.study.aids import open_lanes
from companion.study.finder import Move, StudyError, find_plays, has_legal_play, parse_rack
from companion.words import WordList
from companion.words.blanks import letters_for_blanks

TURNS_WITH_RACKS = (TurnKind.PLAY, TurnKind.PASS, TurnKind.EXCHANGE)


@dataclass(frozen=True)
class Opening:
    """A play that brought triple-word squares within reach."""

    line: int  # index in `Game.turns`
    turn: Turn
    squares: tuple[Square, ...]


def triple_word_openings(game: Game, word_list: WordList | None = None) -> list[Opening]:
    """The plays that gave a new way to a triple-word square. The list says which words take a hook.

    Plays that came off are left out, since nobody could use what they opened.
    """
    lanes = [open_lanes(stage.board, game.tile_set, word_list) for stage in game.stages()]
    openings = []
    for line, turn in enumerate(game.turns):
        opened = {square for square, _ in lanes[turn.event + 1] - lanes[turn.event]}
        if opened and turn.kind is TurnKind.PLAY and not turn.withdrawn:
            openings.append(Opening(line, turn, tuple(sorted(opened))))
    return openings


def next_turn(game: Game, lines: int) -> Turn | None:
    """The first turn that was taken after this many lines of the score sheet."""
    return next((turn for turn in game.turns[lines:] if turn.ends_turn), None)


def recorded_rack(game: Game, lines: int) -> tuple[str, ...]:
    """What the player to move held after this many lines, if the game came from a record that says."""
    if turn := next_turn(game, lines):
        return () if turn.kind is TurnKind.LOST_TURN else rack_at(game, turn)
    return game.shown_racks.get(game.to_move, ())


def possible_rack(typed: str, game: Game, known: Counter[str]) -> tuple[str, ...]:
    """Refuses tiles that are all on the board, but for those `known` to be held: sets do gain tiles."""
    rack = parse_rack(typed, game.tile_set)
    if gone := Counter(rack) - (Counter(game.unseen) | known):
        raise StudyError(Message("afterwards.rack_not_left", {"tiles": " ".join(gone.elements())}))
    return rack


@dataclass(frozen=True)
class Chance:
    """A turn whose rack is known, beside the best play by score."""

    line: int  # index in `Game.turns`
    turn: Turn
    rack: tuple[str, ...]
    best: Move | None

    @property
    def scored(self) -> int:
        return 0 if self.turn.withdrawn else self.turn.score

    @property
    def missed(self) -> int:
        return max(0, self.best.score - self.scored) if self.best else 0


def chances(game: Game, word_list: WordList) -> Iterator[Chance]:
    """A record's rack that no set could hold is left out."""
    stages = game.stages()
    for line, turn in enumerate(game.turns):
        if turn.kind in TURNS_WITH_RACKS and (rack := rack_at(game, turn)):
            try:
                moves, _ = best_plays(stages[turn.event], " ".join(rack), word_list)
            except StudyError:
                continue
            yield Chance(line, turn, rack, moves[0] if moves else None)


def rack_at(game: Game, turn: Turn) -> tuple[str, ...]:
    """Empty if nobody has said."""
    return getattr(game.events[turn.event], "rack", ())


def best_plays(game: Game, rack: str, word_list: WordList) -> tuple[list[Move], list[Message]]:
    """The plays by this game's own bingo bonus, best first, and a sentence on each unnamed blank."""
    board, notes = name_blanks(game.board, game.tile_set, word_list)
    return with_bingo_bonus(find_plays(board, rack, game.tile_set, word_list), game.rules.bingo_bonus), notes


def with_bingo_bonus(moves: list[Move], bonus: int) -> list[Move]:
    """Scored and ranked again, for a table whose bonus is not the usual one."""
    if extra := bonus - BINGO_BONUS:
        moves = [move._replace(score=move.score + extra * (len(move.new) == RACK_SIZE)) for move in moves]
        moves.sort(key=lambda move: -move.score)
    return moves


def any_play_left(game: Game, word_list: WordList) -> bool:
    """With the racks that the ending counted, or, where there are none, with all the unseen tiles."""
    racks = [turn.tiles for turn in game.turns if turn.kind is TurnKind.RACK_LEFT] or [game.unseen]
    board, _ = name_blanks(game.board, game.tile_set, word_list)
    return any(has_legal_play(board, rack, game.tile_set, word_list) for rack in racks)


def name_blanks(board: Board, tile_set: TileSet, word_list: WordList) -> tuple[Board, list[Message]]:
    """Names each blank for which exactly one letter makes words. Also gives a sentence on every blank."""
    choices, notes = letters_for_blanks(board, tile_set, word_list), []
    for square, letters in sorted(choices.items(), key=lambda choice: len(choice[1]) != 1):
        several = "blanks.could_be" if 0 < len(letters) < len(tile_set.alphabet) else "blanks.unnamed"
        key = "blanks.must_be" if len(letters) == 1 else several
        notes.append(Message(key, {"square": square_name(square), "letters": ", ".join(letters)}))
    named = {square: letters[0].lower() for square, letters in choices.items() if len(letters) == 1}
    return board.with_tiles(named), notes
