"""Records at the edges: old encodings, missing scores, and the limits."""

import io
import zipfile

import pytest

from companion.club.club import Club
from companion.errors import CompanionError
from companion.records import export_game, import_game
from companion.records.club_files import games_zip
from companion.rules import TILE_SETS, Adjust, Game, Place, TileSet
from companion.table import Table
from tests.rules.games import human_axe

HEAD = "#player1 ann Ann\n#player2 bo Bo\n>ann: AHMNU 8D HUMAN +28 28\n"


def imported(text, encoding="utf-8", **options):
    return import_game(text.encode(encoding), "game.gcg", **options)


def cautions(game):
    return " ".join(map(str, export_game(game, "gcg").messages))


@pytest.mark.parametrize(
    ("name", "encoding"), [("Łukasz", "cp1250"), ("Zoé", "mac-roman"), ("Søren", "cp1252")]
)
def test_a_name_in_doubt_asks_for_utf_8(name, encoding):
    with pytest.raises(CompanionError, match=r"line 1 .* UTF-8"):
        imported(HEAD.replace("Ann", name), encoding)


def test_tiles_in_doubt_ask_for_utf_8_unless_their_set_is_chosen():
    text = "#tile-distribution polish\n>a: ĆĘIKPST 8G STĘPIĆ +46 46\n"
    with pytest.raises(CompanionError, match=r"line 2 .* UTF-8"):
        imported(text, "cp1250")
    assert imported(text, "cp1250", tile_set=TILE_SETS["pl"]).game.plays[0].play.word == "STĘPIĆ"


@pytest.mark.parametrize(
    ("line", "kind"), [("UUVW -UUVW", "exchange"), ("-4", "exchange"), ("Q -", "pass"), ("Q - 41", "pass")]
)
def test_a_turn_that_scores_nothing_needs_no_score(line, kind):
    result = imported(f"{HEAD}>bo: AEX 9F AXE +41 41\n>ann: Q - +0 28\n>bo: {line}\n")
    assert (result.game.turns[-1].kind, result.game.totals, result.messages) == (kind, (28, 41), ())


def test_a_note_that_quotes_our_json_is_still_gcg():
    assert imported(HEAD + '#note {"format": "scrabble-companion-game"}\n').game.totals == (28, 0)


def test_a_play_cannot_be_given_ten_thousand_points():
    assert imported(HEAD.replace("+28 28", "+9999")).game.totals == (9999, 0)
    as_json = export_game(
        Game.new(["Ann"]).push(Place({(7, 7): "Q", (7, 8): "I"}, 10_000)), "json"
    ).data.decode()
    for text in (HEAD.replace("+28 28", "+10000"), as_json):
        with pytest.raises(CompanionError, match="up to 9,999"):
            imported(text)


def test_a_file_name_cannot_drive_the_terminal():
    with pytest.raises(CompanionError) as refusal:
        import_game(b"nonsense", "\x1b[2J.gcg")
    assert "\x1b" not in str(refusal.value)


def test_long_names_make_a_zip_that_unpacks(tmp_path):
    zipfile.ZipFile(io.BytesIO(games_zip([Game.new(["𠮷" * 60, "語" * 60])]))).extractall(tmp_path)
    (path,) = tmp_path.iterdir()
    assert import_game(path.read_bytes(), path.name).game.players[0] == "𠮷" * 60


def test_what_quackle_gets_wrong_is_said():
    assert "Quackle" not in cautions(human_axe())
    assert "line for overtime" in cautions(human_axe().push(Adjust(1, -10, "time")))
    assert "has no play" in cautions(Game.new(["Ann", "Bo"], head_starts=[0, 50]).play("8D", "HUMAN"))


def test_other_peoples_notes_are_kept_through_both_formats():
    essay = "word " * 200 + "end"
    text = f"#title Final\n#note Before.\n{HEAD}#note Good,\nand more.\n>bo: Q - +0 0\n#note {essay}\n"
    game = imported(text).game
    assert [event.note for event in game.events] == ["Before.\nGood,\nand more.", essay]
    for kind, first in [("json", "Before.\nGood,\nand more."), ("gcg", "Before. Good, and more.")]:
        back = import_game(export_game(game, kind).data, "again").game
        assert [event.note for event in back.events] == [first, essay]


@pytest.mark.parametrize("note", ["Fine.\n>Bo: Q 9H Q +99 99", "Bo left the game here."])
def test_a_note_cannot_change_the_exported_game(note):
    game = Game.new(["Ann", "Bo"]).push(Place({(7, 7): "Q", (7, 8): "I"}, note=note))
    assert import_game(export_game(game, "gcg").data, "again").game.turns == game.turns


def test_our_own_notes_are_not_taken_for_a_persons():
    game = Game.new(["Ann", "Bo"]).push(Place({(7, 7): "Q", (7, 8): "?"}, 30)).exchange()
    assert [event.note for event in import_game(export_game(game, "gcg").data, "again").game.events] == [
        "",
        "",
    ]


@pytest.mark.parametrize("name", ["Our old set", "English"])
@pytest.mark.parametrize("kind", ["gcg", "json"])
def test_a_game_with_an_own_tile_set_comes_back_as_the_same_game(name, kind):
    own = TileSet(name, tuple((tile, count, 2 * points) for tile, count, points in TILE_SETS["en"].entries))
    game = Game.new(["Ann", "Bo"], own).play("8D", "HUMAN").play("9F", "AXE")
    back = import_game(export_game(game, kind).data, "again", own_sets=[own]).game
    with Table.in_memory() as table:
        table.import_game(game)
        assert (back.tile_set, Club(table).stored_copy(back)) == (own, table.past_games()[0]["id"])
