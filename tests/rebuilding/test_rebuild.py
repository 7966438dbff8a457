import json
import random
from dataclasses import replace

import pytest

from companion.cli.positions import load_position
from companion.rebuilding import RebuildError, read_column, rebuild
from companion.rebuilding.moves import Moves, bits
from companion.rules import TILE_SETS, Board, Game, face
from companion.words import WordList
from companion.words.builtin import builtin_word_list
from tests.rebuilding.played import ENGLISH, played, plays, rebuilt, sheet, slips


def game_of(*moves, tile_set=ENGLISH):
    game = Game.new(["Ann", "Bo"], tile_set)
    for move in moves:
        game = game.play(*move.split()) if move else game.pass_turn()
    return game


SHORT = game_of("8D HUMAN", "9F AXE", "D8 HELp", "11D pAINTERS")


def entries(text, **options):
    return [each.points + each.bonus for each in read_column("Ann", text, **options).entries]


@pytest.mark.parametrize(
    "text",
    ["28 14 0 31", "28, 14, -, 31", "+28 +14 — +31", "28;14;x;31 = 73", "28\n14\npass\n31.", "28/14/0/26+5"],
)
def test_turns_as_people_write_them(text):
    assert entries(text) == [28, 14, 0, 31]


@pytest.mark.parametrize("text", ["28 42 42 73 65", "28 42 - 73 −8", "28 42 0 73 (-8)"])
def test_running_totals(text):
    assert entries(text, totals=True) == [28, 14, 0, 31, -8]


@pytest.mark.parametrize(("text", "cause"), [("28 1O", '"1O".* not a score'), ("1 " * 101, "more than 100")])
def test_a_column_that_cannot_be_read(text, cause):
    with pytest.raises(RebuildError, match=cause):
        read_column("Ann", text)


def test_the_search_scores_every_play_as_the_rules_do():
    game, _ = played()
    moves = Moves(game.board, ENGLISH, 50, None)
    for stage, turn in ((game.before(turn.event), turn) for turn in game.plays):
        offered = moves.after(bits(stage.board.tiles))
        assert bits(turn.play.tiles) in [move.squares for move in offered]
        assert all(stage.score(moves.tiles_of(move.squares)).score == move.score for move in offered)


@pytest.mark.parametrize("players", range(1, 7))
def test_a_whole_game_comes_back_but_for_flagged_ties(players):
    game, _ = played(players)
    result = rebuilt(game.board, sheet(game))
    sure = [turn.event not in result.doubtful for turn in result.game.plays]
    assert all(
        one == other for one, other, kept in zip(plays(result.game), plays(game), sure, strict=True) if kept
    )
    assert (result.game.totals, result.differences, sum(sure) > len(sure) / 2) == (game.totals, (), True)


def test_three_slips_are_named_with_their_arithmetic():
    game, _ = played()
    right, columns = sheet(game), sheet(game)
    errors = [(0, 1, 2), (1, 4, -1), (0, 7, 10)]
    for player, turn, error in errors:
        columns[player][turn] += error
    result = rebuilt(game.board, columns)
    assert slips(result) == [
        (player, turn, columns[player][turn], right[player][turn]) for player, turn, _ in errors
    ]
    assert result.game.totals == game.totals
    assert result.differences[0].arithmetic == game.plays[2].play.explanation


def test_a_forgotten_bingo_can_change_the_winner():
    game = game_of("8D HUMAN", "H7 INSULTED")
    result = rebuilt(game.board, [[28], [game.totals[1] - 50]])
    assert str(result.differences[0].message) == (
        f"Bo's turn 1, INSULTED, was {game.totals[1]}, not {game.totals[1] - 50}. "
        "The bonus for all seven tiles was left out."
    )
    assert str(result.verdict) == "The result changes. First on the sheet: Ann. First by the rules: Bo."
    assert str(rebuilt(game.board, [[26], [game.totals[1]]]).verdict) == "The winner does not change."


@pytest.mark.parametrize(("players", "going_out"), [(2, "transfer"), (2, "double"), (4, "transfer")])
def test_the_last_lines_may_be_the_racks(players, going_out):
    game, racks = played(players)
    setup = replace(game.setup, rules=game.rules.with_settings(going_out=going_out))
    ended = Game.from_events(setup, game.events).end(racks)
    result = rebuilt(game.board, sheet(ended), tile_set=game.tile_set)
    assert (result.game.totals, result.game.outcome, result.differences) == (ended.totals, ended.outcome, ())
    assert [turn.kind for turn in result.game.turns] == [turn.kind for turn in ended.turns]


def test_a_miscounted_rack_is_a_slip():
    game, racks = played()
    value, loser = sum(map(ENGLISH.value, racks)), 1 - racks.index([])
    columns = sheet(game)
    columns[1 - loser].append(value)
    columns[loser].append(-value - 1)
    assert slips(rebuilt(game.board, columns, tile_set=game.tile_set)) == [
        (loser, len(columns[loser]) - 1, -value - 1, -value)
    ]


@pytest.mark.parametrize("bo", ["41+5 0", "41 5 0", "41+5 30 -30"])
def test_challenge_bonuses_and_plays_that_came_off_are_no_slips(bo):
    game = game_of("8D HUMAN", "9F AXE", "D8 HELp", "", "11D pAINTERS")
    ann = [turn.score for turn in game.plays if turn.player == 0]
    result = rebuilt(game.board, [ann, bo])
    assert (plays(result.game), result.game.totals[1], result.differences) == (plays(game), 46, ())


def test_a_pass_that_nobody_wrote_down_is_added_and_said():
    game = game_of("8D HUMAN", "", "D8 HELp", "11D pAINTERS", "9F AXE")
    result = rebuilt(game.board, [[points for points in column if points] for column in sheet(game)])
    assert plays(result.game) == plays(game)
    assert list(map(str, result.notes)) == [
        "The sheet fits only with a pass before Bo's turn 1, so one was added."
    ]


def test_a_blank_gets_the_only_letter_that_fits():
    board = Board({square: face(tile) for square, tile in SHORT.board.tiles.items()})
    words = WordList("few", ["HELP", "PAINTERS"])
    assert plays(rebuilt(board, sheet(SHORT), words).game) == plays(SHORT)
    assert rebuilt(board, sheet(SHORT), None).game.board == board


@pytest.mark.parametrize("misread", ["K", "."])
def test_the_scores_settle_an_unsure_tile(misread):
    square = (10, 7)
    tiles = {**SHORT.board.tiles, square: misread}
    board = Board({at: tile for at, tile in tiles.items() if tile != "."})
    result = rebuilt(board, sheet(SHORT), unsure={square: ["Z", SHORT.board.tiles[square]]})
    assert (plays(result.game), result.differences, result.doubtful) == (plays(SHORT), (), {3})


def test_the_word_list_chooses_between_orders_and_a_real_tie_is_flagged():
    game = game_of("8G AT", "8G ATE", "8F RATE")
    assert [turn.play.word for turn in game_of("8G AT", "8F RAT", "8F RATE").plays] == ["AT", "RAT", "RATE"]
    for middle in ("ATE", "RAT"):
        result = rebuilt(game.board, sheet(game), WordList("few", ["AT", middle]))
        assert ([turn.play.word for turn in result.game.plays], result.doubtful) == (
            ["AT", middle, "RATE"],
            set(),
        )
    assert rebuilt(game.board, sheet(game), WordList("few", ["AT", "ATE", "RAT"])).doubtful == {1, 2}


def test_tiles_of_two_letters():
    spanish = TILE_SETS["es"]
    game = game_of("8G CHILE", "J8 ELLO", tile_set=spanish)
    assert plays(rebuilt(game.board, sheet(game), None, tile_set=spanish).game) == plays(game)


def test_a_sheet_that_fits_no_order_is_told_how_far_it_got():
    game, _ = played()
    columns = sheet(game)
    columns[1][5:] = [333] * 4
    with pytest.raises(RebuildError, match=r"explains 11 of its .* stops at Bo's turn 6, written as 333"):
        rebuilt(game.board, columns)


def test_no_game_is_invented():
    game, _ = played()
    columns = sheet(game)
    for column in columns:
        random.Random(0).shuffle(column)
    for board, sheet_, cause in [
        (game.board, columns, "No order"),
        (game.board, [column[:-3] for column in sheet(game)], "column ends"),
        (SHORT.board, ["28 34 50", "41 101"], "running totals"),
        (SHORT.board.with_tiles({(0, 0): "A"}), sheet(SHORT), "joins A1"),
        (Board(), [[28]], "no tiles"),
    ]:
        with pytest.raises(RebuildError, match=cause):
            rebuilt(board, sheet_)


@pytest.mark.parametrize("name", ["ido-melon", "scrabscrap-12"])
def test_the_last_photo_of_a_real_game(corpus, name):
    label = json.loads((corpus / "games" / name / "game.json").read_text(encoding="utf-8"))
    tile_set, scores = TILE_SETS[label["tiles"]], [str(play["score"]) for play in label["plays"]]
    position = load_position(str(corpus / "games" / name / label["frames"][-1]["image"]), tile_set, None)
    columns = [read_column(player, " ".join(scores[seat::2])) for seat, player in enumerate("AB")]
    result = rebuild(position.board, columns, tile_set, builtin_word_list(tile_set), position.unsure)
    found = [
        [[*square, face(tile)] for square, tile in turn.play.tiles.items()] for turn in result.game.plays
    ]
    assert (sorted(found), result.differences) == (sorted(play["tiles"] for play in label["plays"]), ())
