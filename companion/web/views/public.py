"""What anyone may see of a game: no photo, no question, no rack, and no verdict before it is given."""

from collections.abc import Sequence

from companion.messages import Message
from companion.rules import TurnKind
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
