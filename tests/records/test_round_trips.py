"""Records that other programs take, and ours that come back whole."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.records import export_game, import_game, write_cgp
from companion.records.cgp import read_cgp
from companion.records.errors import RecordError
from companion.records.files import audit_record
from companion.rules import (
    RULE_PRESETS,
    TILE_SETS,
    Adjust,
    Exchange,
    Game,
    Place,
    RulesError,
    ShowRack,
    TileSet,
    TurnKind,
)
from companion.rules.schema import game_from_data, game_to_data
from companion.study.finder import parse_rack
from tests.damage import fuzzing
from tests.records import woogles
from tests.rules.games import HOUSE_ACTIONS, NAMES, ann_goes_out, human_axe

HEAD = "#player1 ann Ann\n#player2 bo Bo\n"
FRENCH, GERMAN, SPANISH = TILE_SETS["fr"], TILE_SETS["de"], TILE_SETS["es"]


def gcg(game):
    return export_game(game, "gcg").data.decode()


def imported(text, tile_set=None):
    return import_game(text.encode(), "game.gcg", tile_set)


def notes(game):
    return " ".join(map(str, export_game(game, "gcg").messages))


def result(game):
    winners = game.outcome and {game.players[seat] for seat in game.outcome.winners}
    return dict(zip(game.players, game.totals, strict=True)), winners, game.board, game.tile_set


def racks_of_turns(text):
    turn = r"^(?:>\S+:\s+(\S+)\s+(?:\d+[a-o]|[a-o]\d+|-[^\s-]*)\s|#rack\d (\S+))"
    return ["".join(rack).upper() for rack in re.findall(turn, text, re.MULTILINE | re.IGNORECASE)]


def without_racks(game):
    data = game_to_data(game)
    events = (event for event in data["events"] if event["type"] != "rack")
    return game_from_data(data | {"events": [event | {"rack": [], "returned": []} for event in events]})


@pytest.fixture(scope="module")
def real_games(corpus):
    index = json.loads((corpus / "records" / "index.json").read_text())
    files = {name: (corpus / "records" / name).read_bytes() for name in index}
    assert len(files) == 81
    return [
        (name, files[name], TILE_SETS[index[name]], import_game(files[name], name).game) for name in index
    ]


def test_real_records_agree_and_come_back_with_their_racks_language_and_result(real_games):
    changed = []
    for name, data, tile_set, game in real_games:
        audit = audit_record(data, name, tile_set)
        assert (audit.differences, game.tile_set) == ((), tile_set), name
        assert result(game)[0] == dict(zip(audit.players, audit.recorded_totals, strict=True)), name
        text = gcg(import_game(export_game(game, "json").data, name).game)
        racks = zip(racks_of_turns(data.decode(errors="replace")), racks_of_turns(text), strict=True)
        changed += [(name, recorded, written) for recorded, written in racks if recorded != written]
        again = imported(text).game
        assert (again.turns, result(again), gcg(again)) == (game.turns, result(game), text), name
    # These records leave tiles off one late rack, which Woogles would take for going out.
    assert changed == [
        ("liwords-34.gcg", "ET", "EET"),
        ("liwords-46.gcg", "INOSY", "IINOSTY"),
        ("liwords-49.gcg", "ELRT", "EEILRTT"),
        ("liwords-57.gcg", "EJOY", "EEJORUY"),
    ]


def test_real_games_typed_with_no_racks_have_whole_ones_once_the_bag_is_empty(real_games):
    compared = 0
    for name, _, _, game in real_games:
        again, stages = imported(gcg(without_racks(game))).game, game.stages()
        for turn in game.plays:
            if game.is_over and not stages[turn.event].bag_size:
                rack = again.events[turn.event].rack
                assert len(rack) == stages[turn.event].rack_sizes[turn.player], name
                assert Counter(rack) >= Counter(game.events[turn.event].rack), name
                compared += 1
    assert compared > 150


def test_woogles_replays_real_games_with_and_without_their_racks(real_games):
    for name, _, tile_set, game in real_games:
        went_out = any(turn.kind is TurnKind.WENT_OUT for turn in game.turns)
        for each in (game, without_racks(game)):
            assert woogles.replay(gcg(each), tile_set) == went_out, name


def test_the_model_of_woogles_refuses_short_racks_and_a_rack_cut_by_bytes():
    game = ann_goes_out().end()
    assert ">Bo: AAAAEQV H8 .AAAA" in gcg(game)
    assert woogles.replay(gcg(game), game.tile_set)
    with pytest.raises(woogles.Refused):
        woogles.replay(gcg(game).replace("AAAAEQV H8", "AAAA H8"), game.tile_set)
    with pytest.raises(woogles.Refused):
        woogles.replay(HEAD + ">ann: AAAAÄ -5 +0 0\n", GERMAN)


def test_the_last_plays_of_a_stored_game_get_whole_racks(corpus):
    data = (corpus.parent / "inputs" / "woogles-endgame.json").read_bytes()
    text = gcg(import_game(data, "game.json").game)
    assert ">Bo: AAHILMO 14E" in text
    assert woogles.replay(text, TILE_SETS["en"])


def test_an_unfinished_game_gets_whole_racks_that_say_they_are_guessed():
    game = ann_goes_out().before(2)
    assert [len(rack) for rack in racks_of_turns(gcg(game))] == [7, 7]
    assert "never played are placeholders" in gcg(game)
    assert not woogles.replay(gcg(game), game.tile_set)


def test_a_recorded_rack_is_filled_only_where_it_would_look_like_going_out():
    game = ann_goes_out().end()
    short = gcg(game).replace("AAAAAAA 8E", "AAAA 8E").replace("AAAAEQV H8", "AAAA H8")
    assert racks_of_turns(gcg(imported(short, game.tile_set).game)) == ["AAAA", "AAAAEQV", "AAA"]


def test_a_rack_that_a_correction_contradicts_is_not_written():
    game = imported(HEAD + ">ann: ABCHMNU 8D HUMAN +28 28\n#rack2 QI\n").game
    assert (racks_of_turns(gcg(game)), game.events[-1]) == (["ABCHMNU", "QI"], ShowRack(1, ("Q", "I")))
    corrected = Game.from_events(game.setup, [replace(game.events[0], tiles={(7, 7): "A", (7, 8): "X"})])
    assert racks_of_turns(gcg(corrected)) == ["AX"]
    assert "#rack2" not in gcg(game.pass_turn())


@pytest.mark.parametrize(
    ("exchange", "written"),
    [
        (Exchange(6), "AAAAAB -6"),
        (Exchange(10**9), "AAAAABB -7"),
        (Exchange(2, rack=("A", "Ä", "B")), "AÄB -AÄ"),
    ],
)
def test_an_exchange_is_never_cut_inside_a_tile(exchange, written):
    text = gcg(Game.new(NAMES[:2], GERMAN).push(exchange))
    assert f">Ann: {written} +0 0" in text
    assert not woogles.replay(text, GERMAN)


def test_the_language_is_written_and_read():
    game = Game.new(NAMES[:2], FRENCH).pass_turn()
    assert gcg(game).splitlines()[1:3] == ["#tile-distribution french", "#lexicon FRA24"]
    assert imported(gcg(game)).game.tile_set == read_cgp(write_cgp(game)).tile_set == FRENCH
    assert write_cgp(game).endswith(" 1 lex FRA24; ld french;")
    assert "#tile-distribution" not in gcg(human_axe())


@pytest.mark.parametrize("pragma", ["#tile-distribution French", "#lexicon FRA24"])
def test_a_declared_language_outranks_the_scores_but_not_a_choice(pragma):
    text = f"{pragma}\n{HEAD}>ann: AKY 8G YAK +20 20\n"
    assert audit_record(text.encode(), "game.gcg").totals == (42, 0)
    assert "needs French tiles, so those were used" in str(imported(text).messages[0])
    chosen = imported(text, TILE_SETS["en"])
    assert chosen.game.last_play.score == 20
    assert "needs French tiles, but English" in str(chosen.messages[0])


def test_a_record_says_which_tiles_it_needs():
    norwegian = f"#tile-distribution norwegian\n{HEAD}>ann: SØT 8G SØT +14 14\n>bo:  - +0 0\n"
    assert "needs Norwegian tiles" in str(imported(norwegian).messages[0])
    with pytest.raises(RecordError, match=r"no tile .* needs Norwegian tiles"):
        imported(norwegian, TILE_SETS["en"])
    with pytest.raises(RecordError, match="needs Welsh tiles"):
        imported(norwegian.replace("norwegian", "welsh"))
    with pytest.raises(RecordError, match="needs Welsh tiles"):
        read_cgp(write_cgp(human_axe()) + " lex X; ld welsh;")


def test_agreed_scores_do_not_change_the_language():
    game = Game.new(NAMES[:2]).push(Place(human_axe().plays[0].play.tiles, 20))  # as German tiles score
    assert result(imported(gcg(game)).game) == result(game)


def test_only_brackets_make_a_tile_of_two_letters():
    text = HEAD + ">ann: A[CH]OP 8G [CH]OPA +20 20\n>bo: S 8G ....S +11 11\n>bo: (RR) +4 15\n"
    assert audit_record(text.encode(), "game.gcg", SPANISH).differences == ()
    assert ">Ann: AORR 8H RARO +8 8" in gcg(Game.new(NAMES[:2], SPANISH).play("8H", "RARO"))
    two_ls = Game.new(NAMES[:2], SPANISH).play("8H", "[L]LA")
    assert ">Ann: ALL 8H LLA" in gcg(two_ls)
    assert imported(gcg(two_ls)).game.board == two_ls.board
    position = read_cgp(write_cgp(two_ls).replace(" / ", " RR[CH]/ "))
    assert parse_rack(position.rack, SPANISH) == ("R", "R", "CH")


@pytest.mark.parametrize(("preset", "winners"), [("box", (1,)), ("naspa", (0, 1))])
@pytest.mark.parametrize("players", [2, 3])
def test_level_scores_keep_their_result(preset, winners, players):
    game = human_axe(preset, players).end(["A", "QV", "A"][:players])
    assert imported(gcg(game)).game.outcome.winners == game.outcome.winners == winners
    assert ("tie-break" in notes(game)) == (preset == "box")


@pytest.mark.parametrize("went_out", [None, 1])
def test_an_ending_that_counts_no_racks_stays_an_ending(went_out):
    game = human_axe().end(["", ""], went_out)
    assert imported(gcg(game)).game.outcome == game.outcome
    assert "show the game as unfinished" in notes(game)


def test_a_last_rack_that_is_not_written():
    text = HEAD + ">ann: ACT 8G CAT +10 10\n>bo: OW G8 .OW +9 9\n>bo: () +28 37\n"
    assert audit_record(text.encode(), "game.gcg").differences == ()
    game, (note,) = imported(text).game, map(str, imported(text).messages)
    assert (game.totals, game.is_over) == ((10, 37), True)
    assert note.startswith("Line 5: The record does not say which tiles were left")
    out = ann_goes_out("naspa").end()
    assert imported(gcg(out).replace("(QVE)", "()"), out.tile_set).game.turns == out.turns


@pytest.mark.parametrize(
    ("game", "note"),
    [
        (lambda: Game.new(NAMES[:2]).play("8H", "ZZZ"), "more of Z than the set has"),
        (lambda: human_axe().end(["QV", "E"]), "Quackle misreads"),
        (lambda: human_axe().end(["", "E"], 0), "Woogles will not show that ending"),
        (lambda: human_axe(players=3), "Macondo and Woogles take two players only"),
        (lambda: ann_goes_out().before(1).push(Exchange(1)), "seven or more"),
        (lambda: Game.from_events(human_axe().setup, [Exchange(1)] * 7), "six scoreless turns"),
        (lambda: Game.new(NAMES[:2], TileSet.of("Mine", {"A": (20, 1)})), "a tile set called Mine"),
        (lambda: human_axe().join("Cy"), "joining or leaving"),
        (lambda: human_axe(blank_swap=True).play("D8", "HELp").swap_blank((10, 3)), "swapped blank"),
        (lambda: human_axe(bingo_bonus=35), "bonus of 35"),
        (lambda: human_axe(target_score=99), "target score"),
        (lambda: human_axe(turn_seconds=60), "timer"),
        (lambda: Game.new(NAMES[:2], head_starts=[0, 50]), "no head start"),
    ],
)
def test_the_notes_say_what_another_program_cannot_take(game, note):
    assert note in notes(game())
    assert notes(human_axe()) == ""


def test_house_rules_come_back_from_their_notes():
    rules = RULE_PRESETS["box"].with_settings(blank_swap=True, bingo_bonus=35, target_score=60)
    game = Game.new(NAMES[:2], rules=rules, head_starts=[0, 20]).place({(7, 7): "A", (7, 8): "?"})
    game = game.join("Cy", 5).swap_blank((7, 8), "X").play("I8", "XERAPHIM").leave(0).play("8H", "AXE").end()
    back = imported(gcg(game))
    assert (result(back.game), back.messages) == (result(game), ())
    assert (back.game.playing, back.game.outcome.termination) == ((1, 2), "target")
    assert "blank-swapped,I8,,,X,0," in export_game(game, "csv").data.decode()


@fuzzing
@given(st.integers(1, 6), st.sampled_from(list(RULE_PRESETS)), st.lists(st.sampled_from(HOUSE_ACTIONS)))
def test_any_game_with_house_rules_comes_back(players, preset, actions):
    rules = RULE_PRESETS[preset].with_settings(blank_swap=True, bingo_bonus=20)
    game = Game.new(NAMES[:players], rules=rules).push(Adjust(0, 30, "head-start"))
    for action in actions:
        with suppress(RulesError):
            game = action(game)
    assert result(imported(gcg(game)).game) == result(game)
    assert import_game(export_game(game, "json").data, "game.json").game == game


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_our_own_csv_is_refused_with_the_reason(separator):
    with pytest.raises(RecordError, match="CSV score sheet is for spreadsheets"):
        imported(export_game(human_axe(), "csv").data.decode().replace(",", separator))


def test_a_position_is_refused_with_the_reason():
    with pytest.raises(RecordError, match="it is a CGP position"):
        imported(write_cgp(human_axe()))


@pytest.mark.parametrize(
    ("players", "plain", "full"),
    [
        (["Søren", "Łukasz"], "Soren-vs-Lukasz", "Søren-vs-Łukasz"),
        (["Ærø Zoë", "李"], "AEro-Zoe-vs", "Ærø-Zoë-vs-李"),
        (['a"/..\\b', "c;d"], "a-b-vs-c-d", "a-b-vs-c-d"),
    ],
)
def test_a_file_is_named_after_its_players(players, plain, full):
    export = export_game(Game.new(players), "gcg")
    assert (export.filename, export.full_filename) == (f"scrabble-{plain}.gcg", f"scrabble-{full}.gcg")
