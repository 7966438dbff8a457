import csv
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import CompanionError
from companion.records import export_game, import_game, write_cgp
from companion.records.cgp import read_cgp
from companion.records.errors import RecordError
from companion.records.files import audit_record
from companion.rules import RULE_PRESETS, TILE_SETS, Adjust, Board, ChallengeMode, Game, RulesError, SetBoard
from tests.damage import damaged, fuzzing
from tests.rules.games import ACTIONS

ENGLISH, SPANISH = TILE_SETS["en"], TILE_SETS["es"]
CGP = "15/15/15/15/15/15/15/3HUMAN7/15/15/15/15/15/15/15 / 0/28 0"
# As the first release wrote it. Every later one must open it.
JSON_IN_FORMAT_1 = """{"format": "scrabble-companion-game", "version": 1, "totals": [2, -2],
"players": ["Ann", "Bo"], "rules": {"name": "box", "challenge": "free"}, "missing": [],
"tile_set": {"name": "Small", "tiles": [["A", 20, 1], ["?", 2, 0]]},
"events": [
{"type": "play", "tiles": [[7, 7, "A"], [7, 8, "a"]]},
{"type": "challenge", "acceptable": true},
{"type": "exchange", "count": 2},
{"type": "end", "racks": [[], ["A", "A"]], "seconds_used": []}
]}"""


def opening(rules="naspa", players=("Ann Lee", "Bo"), **settings):
    return Game.new(players, rules=RULE_PRESETS[rules].with_settings(**settings)).play("8D", "HUMAN")


def events(game):
    return export_game(game, "gcg").data.decode().splitlines()[1 + len(game.players) :]


def reimported(game, format="gcg"):
    return import_game(export_game(game, format).data, "game", game.tile_set).game


def test_gcg_for_a_camera_that_sees_no_racks():
    game = opening("wespa").play("9F", "AXE").challenge(True).exchange(2).pass_turn()
    game = game.play("D8", "HELp").challenge(False).play("8D", "HUMANS")
    export = export_game(game.end(["QVE", ""], went_out=1, seconds_used=[1501, 0]), "gcg")
    assert export.data.decode() == (
        "#character-encoding UTF-8\n#player1 Ann_Lee Ann Lee\n#player2 Bo Bo\n"
        ">Ann_Lee: AHMNU 8D HUMAN +28 28\n"
        ">Bo: AEX 9F AXE +41 41\n"
        ">Bo: A (challenge) +20 61\n"
        ">Ann_Lee: AA -2 +0 28\n"
        "#note The rack was not seen: these tiles are placeholders.\n"
        ">Bo: A - +0 61\n"
        ">Ann_Lee: ?EL D8 .ELp +6 34\n"
        ">Ann_Lee: ?EL -- -6 28\n"
        ">Bo: S 8D .....S +11 72\n"
        ">Bo: (QVE) +30 102\n"
        ">Ann_Lee: A (time) -10 18\n"
    )
    assert export.filename == "scrabble-Ann-Lee-vs-Bo.gcg"


def test_a_turn_lost_to_a_double_challenge_is_a_pass():
    assert events(opening().challenge(True))[1:] == [">Bo: A - +0 0"]


def test_nobody_goes_out():
    assert events(opening().end(["Q", "?"]))[1:] == [">Ann_Lee: Q (Q) -10 18", ">Bo: ? (?) -0 0"]


def test_the_boxed_ending_is_doubled_with_a_note_and_comes_back():
    game = opening("box").end(["", "QVE"], went_out=0)
    assert events(game)[1] == ">Ann_Lee: (QVE) +30 58"
    assert events(game)[-1] == "#note The score at the table was 43 to -15."
    assert "only the doubled ending" in str(export_game(game, "gcg").messages[0])
    assert reimported(game).turns == game.turns


def test_a_deduction_becomes_one_summed_bonus_with_a_note_and_comes_back():
    game = opening(challenge="minus-ten").challenge(True).push(Adjust(0, 3))
    assert [line for line in events(game) if line[0] == ">"][1:] == [">Ann_Lee: A (challenge) +13 41"]
    assert "refuses a deduction" in str(export_game(game, "gcg").messages[0])
    assert reimported(game).totals == game.totals == (31, -10)


def test_a_play_taken_back_freely_is_left_out():
    assert events(opening("box").withdraw().play("8H", "AX")) == [">Ann_Lee: AX 8H AX +18 18"]


def test_a_late_withdrawal_follows_its_play_and_any_that_leaned_on_it():
    assert events(opening().pass_turn().withdraw())[1] == ">Ann_Lee: AHMNU -- -28 0"
    assert reimported(opening().play("9F", "AXE").challenge(False).withdraw()).totals == (0, 0)


def test_an_unnamed_blank_gets_a_placeholder():
    game = Game.new(["Ann", "Bo"]).place({(7, 7): "A", (7, 8): "?"})
    assert events(game) == [">Ann: ?A 8H Ae +2 2", "#note Nobody named this blank: its E is a placeholder."]


def test_more_than_two_players_are_written_with_a_warning():
    game = opening("box", ["A", "B", "C"]).end(["", "Q", "VE"], went_out=0)
    assert "two players only" in str(export_game(game, "gcg").messages[0])
    assert reimported(game).totals == game.totals == (43, -10, -5)


def test_a_board_taken_as_it_lay_has_no_gcg():
    game = opening().push(SetBoard(Board({(0, 0): "A"})))
    with pytest.raises(RecordError, match="export it as JSON"):
        export_game(game, "gcg")
    assert reimported(game, "json") == game


@pytest.mark.parametrize("players", [["Jo: >x", "Jo x"], ["#note", "🙂"], ["Łucja", "李"]])
def test_any_names_survive(players):
    game = opening(players=players).pass_turn()
    assert reimported(game).players == game.players
    assert export_game(game, "gcg").filename.isascii()


def test_two_letter_tiles_survive():
    game = Game.new(["A", "B"], SPANISH).play("8H", "CHUrrO").play("9K", "[L]LA").end(["[C]H", "E"])
    assert reimported(game).board == read_cgp(write_cgp(game), SPANISH).board == game.board
    assert reimported(game).turns == game.turns


@fuzzing
@given(
    st.sampled_from(list(RULE_PRESETS)), st.sampled_from(ChallengeMode), st.lists(st.sampled_from(ACTIONS))
)
def test_any_game_keeps_its_board_and_scores(preset, mode, actions):
    game = opening(preset, challenge=mode)
    for action in actions:
        with suppress(RulesError):
            game = action(game)
    again = reimported(game)
    assert again.board == game.board
    assert dict(zip(again.players, again.totals, strict=True)) == dict(
        zip(game.players, game.totals, strict=True)
    )
    assert audit_record(export_game(game, "gcg").data, "game", ENGLISH).differences == ()
    assert reimported(game, "json") == game


def test_csv_holds_the_score_sheet_and_no_formula():
    game = opening(players=['=HYPERLINK("x")', "Zoë;@SUM(1)"]).play("9F", "AXE").challenge(False)
    data = export_game(game, "csv").data
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["line", "player", "event", "at", "word", "other words", "tiles", "score", "total"],
        ["1", '\'=HYPERLINK("x")', "play", "8D", "HUMAN", "", "HUMAN", "28", "28"],
        ["2", "Zoë;'@SUM(1)", "play", "9F", "AXE", "MA AX NE", "AXE", "41", "41"],
        ["3", "Zoë;'@SUM(1)", "withdrawn", "9F", "AXE", "MA AX NE", "AXE", "-41", "0"],
    ]


def test_the_first_json_format_still_opens():
    result = import_game(JSON_IN_FORMAT_1.encode("utf-16"), "game.json")
    assert (result.game.totals, result.game.is_over, result.messages) == ((2, -2), True, ())
    assert json.loads(export_game(result.game, "json").data)["version"] == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "newer version"),
        ('"version": 1', '"version": "1"', '"version" must be a whole number'),
        ('{"format"', '// a comment\n{"format"', "Line 1 .* not valid JSON"),
        ("scrabble-companion-game", "other", "not a game exported"),
        ('"count": 2}', '"count": 2', "Line 8 .* not valid JSON"),
        ('"exchange"', '"swap"', r"Line 7 .*\(event 3\)"),
        ("[7, 7,", "[0, 0,", "Line 5 .* one row"),
        ('"missing": []', '"missing": ' + "[" * 100_000, "not a game exported"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_json_says_why(old, new, cause):
    with pytest.raises(RecordError, match=cause):
        import_game(JSON_IN_FORMAT_1.replace(old, new).encode(), "game.json")


@fuzzing
@given(damaged(JSON_IN_FORMAT_1.encode(), [b"null", b"[]", b"{}", b"-1", b"1e999", b"NaN", b'"', b"\\ud800"]))
def test_fuzz_json(data):
    try:
        game = import_game(data, "game.json").game
    except CompanionError as error:
        assert "game.json" in str(error)
    else:
        assert reimported(game, "json") == game


@fuzzing
@given(
    damaged(f"{CGP} ld spanish;".encode(), [b"/", b"[", b"]", b"[CH]", b"9" * 50, b".", b"?", b" ld ", b";"])
)
def test_fuzz_cgp(data):
    with suppress(RecordError):
        position = read_cgp(data.decode("latin-1"))
        game = Game.new(["A", "B"], position.tile_set).push(SetBoard(position.board))
        assert read_cgp(write_cgp(game)).board == position.board


@fuzzing
@given(st.binary(max_size=200))
def test_any_bytes_give_a_game_or_one_refusal(data):
    try:
        assert import_game(data, "game.gcg").game.players
    except CompanionError as error:
        assert "game.gcg" in str(error)


def test_cgp():
    assert write_cgp(opening()) == CGP
    assert write_cgp(opening().pass_turn()).endswith(" / 28/0 1")
    position = read_cgp(CGP.replace(" / ", " AEX?/Q ") + " lex NWL23;", ENGLISH)
    assert (position.board, position.rack) == (opening().board, "AEX?")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "15 rows"),
        (CGP[3:], "15 rows"),
        (CGP + " " * 4096, "up to 4,096 characters"),
        (CGP.replace("N7", "N8"), "Row 8"),
        (CGP.replace("U", "Ü"), "Row 8"),
    ],
    ids=range(5),
)
def test_bad_cgp(text, cause):
    with pytest.raises(RecordError, match=cause):
        read_cgp(text, ENGLISH)
