"""What anyone may see of a game: no photo, no question, no rack, and no verdict before it is given."""

from collections.abc import Sequence

from companion.messages import Message
from companion.rules import Board, Game, SetBoard, Square, TurnKind
from companion.rules.board import PREMIUM_ROWS
from companion.table import sentences
from companion.table.state import GameState, Phase
from companion.web.views import View
from companion.web.views.parts import BoardTile, board_tiles


class PublicPlayer(View):
    name: str
    score: int
    on_turn: bool


class Scores(View):
    players: list[PublicPlayer]
    over: bool
    bag: int
    latest: Message | None


def scores_view(state: GameState) -> Scores:
    game = state.shown_game
    on_turn = None if game.is_over else game.to_move
    players = [
        PublicPlayer(name, game.totals[seat], seat == on_turn) for seat, name in enumerate(game.players)
    ]
    latest = sentences.describe(game, game.turns[-1]) if game.turns else None
    return Scores(
        players, game.is_over, game.bag_size, sentences.describe_outcome(game) if game.is_over else latest
    )


class PublicTurn(View):
    player: int
    label: Message | str
    at: str | None
    withdrawn: bool
    score: int
    total: int


class PublicGame(Scores):
    challenged: bool
    premiums: Sequence[str]
    board: list[BoardTile]
    unseen: Sequence[str]
    turns: list[PublicTurn]


def public_view(state: GameState) -> PublicGame:
    """A pending play is shown, as it is at the table."""
    game, turns = state.shown_game, []
    for turn in game.turns:
        at = turn.play.at if turn.play and turn.kind is TurnKind.PLAY else None
        turns.append(
            PublicTurn(turn.player, sentences.label(turn), at, turn.withdrawn, turn.score, turn.total)
        )
    return PublicGame(
        **vars(scores_view(state)),
        challenged=state.phase is Phase.CHALLENGE,
        premiums=PREMIUM_ROWS,
        board=board_tiles(game.board.tiles, game.tile_set, game.last_play.tiles if game.last_play else {}),
        unseen=game.unseen,
        turns=turns,
    )


class PositionView(View):
    tiles: list[BoardTile]
    totals: list[int]
    last: list[Square]
    text: Message
    event: int


def positions_view(game: Game) -> list[PositionView]:
    """The board at the start, and after each line of the score sheet."""
    board, totals = Board(), [0] * len(game.players)
    positions = [PositionView([], list(totals), [], Message("turn.start"), 0)]
    for turn in game.turns:
        event = game.events[turn.event]
        placed = turn.play.tiles if turn.play and turn.kind is TurnKind.PLAY else {}
        if turn.play and turn.kind is TurnKind.WITHDRAWN:
            board = board.without(turn.play.tiles)
        board = event.board if isinstance(event, SetBoard) else board.with_tiles(placed)
        totals[turn.player] = turn.total
        tiles, text = board_tiles(board.tiles, game.tile_set, placed), sentences.describe(game, turn)
        positions.append(PositionView(tiles, list(totals), list(placed), text, turn.event + 1))
    return positions
