"""Study of a stored game: its best plays, its positions as CGP, and whether a play was left."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from companion.errors import CompanionError, NotFound
from companion.messages import Message, sentences
from companion.records import write_cgp
from companion.records.cgp import cgp_cautions
from companion.records.notation import typed_rack
from companion.rules import Game, Play, TileSet, TurnKind, square_name
from companion.study import Move
from companion.study.finder import StudyError
from companion.study.review import (
    any_play_left,
    best_plays,
    chances,
    next_turn,
    possible_rack,
    recorded_rack,
    triple_word_openings,
)
from companion.table.sentences import label
from companion.web.context import current_table, site, stored_game
from companion.web.routes.club import PlayersPlay
from companion.web.routing import Refused, Who, route
from companion.web.views import View
from companion.web.views.parts import PlacedTile
from companion.words import WordList

PLAYS_SHOWN = 10


def require_hints(game_id: str | None = None) -> None:
    """Refuses while this game, or else this board's, is being played without hints."""
    game = current_table().game if game_id is None else stored_game(game_id).game
    if (
        game
        and not (game.is_over or game.rules.hints)
        and (game_id is None or site().club.table_with(game_id))
    ):
        raise Refused(Message("study.no_hints"), 403)


class MoveView(View):
    at: str
    word: str
    score: int
    tiles: list[PlacedTile]


def move_view(play: Play | Move, tile_set: TileSet) -> MoveView:
    tiles = [PlacedTile(*square, tile, tile_set.points(tile)) for square, tile in play.tiles.items()]
    return MoveView(play.at, play.word, play.score, tiles)


class OpeningView(View):
    turn: int
    name: str
    word: str
    squares: list[str]


class Openings(View):
    openings: list[OpeningView]


@route("GET /api/study/games/<game_id>/openings", Who.PLAYERS)
def openings(game_id: str) -> Openings:
    require_hints(game_id)
    game, word_list, found = stored_game(game_id).game, None, []
    with suppress(CompanionError):  # a list only refines the answer, so one that has gone is no obstacle
        word_list = current_table().word_list_for(stored_game(game_id))
    for each in triple_word_openings(game, word_list):
        word, squares = each.turn.play.word if each.turn.play else "", list(map(square_name, each.squares))
        found.append(OpeningView(each.line + 1, game.players[each.turn.player], word, squares))
    return Openings(found)


class Cgp(View):
    cgp: str
    notes: Sequence[Message]
    rack: str


@route("GET /api/study/games/<game_id>/turns/<int:turn>/cgp", Who.PLAYERS)
def cgp(game_id: str, turn: int) -> Cgp:
    whole = stored_game(game_id).game
    game, rack = _after(whole, turn), recorded_rack(whole, turn)
    return Cgp(write_cgp(game, rack), cgp_cautions(game), typed_rack(rack, game.tile_set))


class BestPlays(View):
    plays: list[MoveView]
    count: int
    played: PlayersPlay | None
    rack: str  # the one in the game's record
    word_list: str
    word_list_title: Message
    notes: list[Message]


@route("GET /api/study/games/<game_id>/turns/<int:turn>/best", Who.PLAYERS)
def best(game_id: str, turn: int, *, rack: str = "") -> BestPlays:
    require_hints(game_id)
    whole = stored_game(game_id).shown_game  # a pending play is its last line
    if turn < len(whole.turns) and whole.turns[turn].kind is TurnKind.WITHDRAWN:
        turn += 1  # the next player never had that word to play on
    game, word_list, held = _after(whole, turn), _word_list(game_id), recorded_rack(whole, turn)
    if rack:
        possible_rack(rack, game, Counter(held))
    recorded = typed_rack(held, game.tile_set)
    moves, notes = best_plays(game, rack or recorded, current_table().word_library.for_study(word_list))
    following, played = next_turn(whole, turn), None
    if following and following.kind is TurnKind.PLAY and following.play:
        played = PlayersPlay(whole.players[following.player], following.play.word, following.score)
    shown = [move_view(move, game.tile_set) for move in moves[:PLAYS_SHOWN]]
    return BestPlays(shown, len(moves), played, recorded, word_list.name, word_list.title, notes)


class ReviewedTurn(View):
    turn: int  # how many lines of the score sheet end with it
    player: int
    rack: str
    played: Message | str
    score: int
    best: MoveView | None
    missed: int


class Review(View):
    turns: list[ReviewedTurn]
    word_list_title: Message


@route("GET /api/study/games/<game_id>/review", Who.PLAYERS)
def review(game_id: str) -> Review:
    """Each turn whose rack is known, with the most points missed first."""
    require_hints(game_id)
    game, word_list, turns = stored_game(game_id).game, _word_list(game_id), []
    found = chances(game, current_table().word_library.for_study(word_list))
    for each in sorted(found, key=lambda chance: -chance.missed):
        rack, top = typed_rack(each.rack, game.tile_set), each.best and move_view(each.best, game.tile_set)
        played = label(each.turn), each.scored
        turns.append(ReviewedTurn(each.line + 1, each.turn.player, rack, *played, top, each.missed))
    return Review(turns, word_list.title)


class PlayLeft(View):
    play_left: bool
    sentence: Message


@route("GET /api/study/games/<game_id>/play-left", Who.PLAYERS)
def play_left(game_id: str) -> PlayLeft:
    game = stored_game(game_id).game
    # Once the bag is empty the answer can end the game, and it names no play.
    if game.end_offer is None and game.bag_size:
        require_hints(game_id)
    word_list = _word_list(game_id)
    left = any_play_left(game, word_list)
    answer = Message("study.play_left" if left else "study.no_play_left", {"word_list": word_list.title})
    return PlayLeft(left, sentences(answer, None if left else word_list.caution))


def _after(game: Game, lines: int) -> Game:
    """The game once the events behind this many lines of its score sheet have happened."""
    if lines > len(game.turns):
        raise NotFound(Message("study.no_such_turn", {"turn": lines, "last": len(game.turns)}))
    return game.before(game.turns[lines - 1].event + 1 if lines else 0)


def _word_list(game_id: str) -> WordList:
    if (word_list := current_table().word_list_for(stored_game(game_id))) is None:
        raise StudyError(Message("study.no_word_list"))
    return word_list
