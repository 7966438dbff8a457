"""The study page: the scoring drill and the aids.

A round is named by its seed, so the server keeps nothing, and nobody can ask about a rack of their own.
That is why the drill stays open during a live game.
"""

import secrets
from functools import lru_cache

from flask import render_template

from companion.messages import Message
from companion.rules import BINGO_BONUS, TILE_SETS, Play, Square, TileSet
from companion.rules.board import PREMIUM_ROWS
from companion.rules.checking import MAX_NUMBER
from companion.rules.schema import Model, Number, Text, Tiles
from companion.study.aids import commonest_pairs, two_letter_words
from companion.study.drill import SHORTEST_WORD, SLICE_ORIGIN, SLICE_SIZE, Drill
from companion.study.finder import StudyError
from companion.textfiles import quoted
from companion.web.context import current_table
from companion.web.routes.study import MoveView, move_view, require_hints
from companion.web.routing import Who, route
from companion.web.views import View
from companion.web.wording import current_language
from companion.words import WordList
from companion.words.builtin import NAMES
from companion.words.shelf import ListInfo

ANSWERS_SHOWN = 5
_TABLE_SET = "table"  # stands for the current game's tiles, when they are the user's own

_drill_for = lru_cache(maxsize=4)(Drill.generate)  # saves dealing the rack again for every play


class Choice(Model):
    words: Text | None = None
    tiles: Text | None = None

    def opened(self) -> tuple[TileSet, WordList]:
        code, library = self.tiles or "en", current_table().word_library
        if (tile_set := _tile_sets().get(code)) is None:
            facts = {"code": quoted(code), "codes": ", ".join(TILE_SETS)}
            raise StudyError(Message("study.no_such_tiles", facts))
        if (word_list := library.open(self.words, tile_set)) is None:
            raise StudyError(Message("study.no_list_for_tiles", {"tiles": tile_set.title}))
        return tile_set, library.for_study(word_list)


def _tile_sets() -> dict[str, TileSet]:
    game, known = current_table().game, current_table().choices.tile_sets()
    return {**known, _TABLE_SET: game.tile_set} if game and game.tile_set not in TILE_SETS.values() else known


def _fitting(info: ListInfo, tile_sets: dict[str, TileSet]) -> list[str]:
    """The set that the list is for, and then the users' own that can spell it."""
    usual = next((code for code, each in tile_sets.items() if each.name == info.tiles), "en")
    own = [code for code in tile_sets if code not in (*TILE_SETS, usual)]
    return [usual, *(it for it in own if not info.builtin or set(tile_sets[it].letters) == set(info.letters))]


@route("GET /study", Who.PLAYERS, gives="text/html")
def page() -> str:
    return render_template("study.html")


class StudyList(View):
    name: str
    title: Message
    tiles: str
    fits: list[str]  # the tile sets that stay chosen when this list is


class Slice(View):
    origin: Square
    premiums: list[str]


class StudySetup(View):
    lists: list[StudyList]
    family_filter: bool
    tile_sets: list[tuple[str, Message]]
    in_use: Choice
    slice: Slice
    shortest_word: int
    bingo_bonus: int


@route("GET /api/study", Who.PLAYERS)
def setup() -> StudySetup:
    table, tile_sets = current_table(), _tile_sets()
    codes = {tile_set: code for code, tile_set in tile_sets.items()}  # each once
    offered = {code: tile_set for tile_set, code in codes.items()}
    fitting = [(info, _fitting(info, offered)) for info in table.word_library.every_list()]
    lists = [StudyList(info.name, info.title, fits[0], fits) for info, fits in fitting]
    code = current_language() if current_language() in NAMES else "en"
    in_use = Choice(words=NAMES[code], tiles=code)
    if state := table.snapshot().state:  # its tiles are kept even where it has no list
        tiles, word_list = codes[state.game.tile_set], table.word_list_for(state)
        names = [word_list.name] if word_list else [each.name for each in lists if tiles in each.fits]
        if names:
            in_use = Choice(words=in_use.words if in_use.words in names else names[0], tiles=tiles)
    top, left = SLICE_ORIGIN
    return StudySetup(
        lists=lists,
        family_filter=table.word_library.decided.decisions().family_filter,
        tile_sets=[(code, tile_set.title) for code, tile_set in offered.items()],
        in_use=in_use,
        slice=Slice(SLICE_ORIGIN, [row[left:][:SLICE_SIZE] for row in PREMIUM_ROWS[top:][:SLICE_SIZE]]),
        shortest_word=SHORTEST_WORD,
        bingo_bonus=BINGO_BONUS,
    )


class ShortWord(View):
    word: str
    definition: str | None


class LetterPair(View):
    pair: str
    words: int


class Aids(View):
    word_list: str
    word_list_title: Message
    notice: Message | None
    two_letter_words: list[ShortWord]
    letter_pairs: list[LetterPair]


@route("GET /api/study/aids", Who.PLAYERS)
def aids(*, words: str | None = None, tiles: str | None = None) -> Aids:
    require_hints()
    tile_set, word_list = Choice(words=words, tiles=tiles).opened()
    short = [ShortWord(word, word_list.meaning(word)) for word in two_letter_words(word_list, tile_set)]
    pairs = [LetterPair(*each) for each in commonest_pairs(word_list, tile_set)]
    return Aids(word_list.name, word_list.title, word_list.caution, short, pairs)


class NewRound(Choice):
    seed: Number | None = None


class Round(Choice):
    seed: Number


class RackTile(View):
    tile: str
    points: int


class Deal(View):
    round: Round
    rack: list[RackTile]
    best_score: int
    notice: Message | None


@route("POST /api/study/drill", Who.PLAYERS)
def deal(body: NewRound) -> Deal:
    seed = secrets.randbelow(MAX_NUMBER) if body.seed is None else body.seed
    drill, dealt = _drill_for(*body.opened(), seed), Round(words=body.words, tiles=body.tiles, seed=seed)
    rack = [RackTile(tile, drill.tile_set.points(tile)) for tile in drill.rack]
    return Deal(dealt, rack, drill.best_plays[0].score, drill.word_list.caution)


class DrillPlay(MoveView):
    arithmetic: Message


def _explained(play: Play, drill: Drill) -> DrillPlay:
    arithmetic = play.words[0].explanation
    if play.bonus:
        arithmetic = Message("study.with_bonus", {"arithmetic": arithmetic, "bonus": play.bonus})
    return DrillPlay(**vars(move_view(play, drill.tile_set)), arithmetic=arithmetic)


class Attempt(Round):
    laid: Tiles


class ScoredAttempt(View):
    play: DrillPlay
    best_place: DrillPlay


@route("POST /api/study/drill/plays", Who.PLAYERS)
def score(body: Attempt) -> ScoredAttempt:
    drill = _drill_for(*body.opened(), body.seed)
    play = drill.score(body.laid)
    best_place = drill.best_place(list(play.tiles.values()))
    return ScoredAttempt(_explained(play, drill), _explained(best_place, drill))


class DrillAnswer(View):
    plays: list[DrillPlay]


@route("POST /api/study/drill/answer", Who.PLAYERS)
def answer(body: Round) -> DrillAnswer:
    drill = _drill_for(*body.opened(), body.seed)
    return DrillAnswer([_explained(play, drill) for play in drill.best_plays[:ANSWERS_SHOWN]])
