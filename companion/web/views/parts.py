"""The pieces that several views share."""

from collections.abc import Mapping, Sequence

from companion.messages import Message
from companion.rules import Game, Play, Square, TileSet, TurnKind, Word, is_blank
from companion.rules.schema import PlacedTiles, tiles_to_data
from companion.table import sentences
from companion.web.paths import BoardPath
from companion.web.views import View
from companion.words import Verdict
from companion.words.verdict import Finding

_END_KINDS = (TurnKind.WENT_OUT, TurnKind.RACK_LEFT, TurnKind.OVERTIME)

Settings = Mapping[str, bool | int | str]


class Done(View):
    message: Message | None


class TileCount(View):
    tile: str
    count: int
    points: int


def tile_counts(tile_set: TileSet) -> list[TileCount]:
    return [TileCount(*entry) for entry in tile_set.entries]


class PlacedTile(View):
    row: int
    col: int
    tile: str
    points: int


class BoardTile(PlacedTile):
    blank: bool
    last: bool  # it belongs to the latest play


def board_tiles(
    tiles: Mapping[Square, str], tile_set: TileSet, last: Mapping[Square, str]
) -> list[BoardTile]:
    return [
        BoardTile(*square, tile, tile_set.points(tile), is_blank(tile), square in last)
        for square, tile in sorted(tiles.items())
    ]


class WordTile(PlacedTile):
    score: int
    new: bool
    premium: Message | None


class WordView(View):
    text: str
    score: int
    multiplier: int
    arithmetic: Message
    tiles: list[WordTile]


class PlayView(View):
    at: str
    word: str
    score: int
    bonus: int
    bingo: bool
    tiles: PlacedTiles
    explanation: Sequence[Message]
    words: list[WordView]


def play_view(play: Play) -> PlayView:
    tiles, words = tiles_to_data(play.tiles), [_word_view(word) for word in play.words]
    return PlayView(play.at, play.word, play.score, play.bonus, play.is_bingo, tiles, play.explanation, words)


def _word_view(word: Word) -> WordView:
    tiles = [
        WordTile(
            *each.square, each.tile, each.points, each.score, each.is_new, each.premium and each.premium.title
        )
        for each in word.tiles
    ]
    return WordView(word.text, word.score, word.multiplier, word.explanation, tiles)


class Adjustment(View):
    player: int
    name: str
    score: int
    text: Message


class Result(View):
    text: Message
    winners: Sequence[int]
    draw: bool
    totals: Sequence[int]
    warnings: list[Message]
    adjustments: list[Adjustment]


def result_view(game: Game) -> Result:
    """For a game that is over."""
    assert game.outcome
    adjustments = [
        Adjustment(turn.player, game.players[turn.player], turn.score, sentences.describe(game, turn))
        for turn in game.turns
        if turn.kind in _END_KINDS
    ]
    text, outcome = sentences.describe_outcome(game), game.outcome
    return Result(
        text, outcome.winners, outcome.is_draw, game.totals, sentences.rack_warnings(game), adjustments
    )


class VerdictView(View):
    words: Sequence[str]
    acceptable: bool
    word_list: str
    official: bool
    notice: Message | None
    definitions: Mapping[str, str]
    sentence: Message
    links: Mapping[str, str]
    finding: Finding
    headline: Message


def verdict_view(verdict: Verdict) -> VerdictView:
    outcome = verdict.words, verdict.acceptable, verdict.word_list, verdict.official, verdict.caution
    explained = dict(verdict.definitions), verdict.message, dict(verdict.links)
    return VerdictView(*outcome, *explained, verdict.finding, verdict.headline)


def photo_url(game_id: str, key: str | None) -> BoardPath | None:
    return BoardPath(f"/api/games/{game_id}/photos/{key}.jpg") if key else None
