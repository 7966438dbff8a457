"""Every stored format opens for ever. Never rewrite `stores/`: it stands for the games that people have."""

import itertools
import json
import shutil
from pathlib import Path

import pytest

from companion.storage.checksums import seal, unseal
from companion.storage.folder import STORE_NAME
from companion.table import Table, commands, log_format
from tests.table import workers
from tests.table.scenes import logged, notices, page, sheet, sql, started, type_plays

STORES = Path(__file__).parent / "stores"


def copy_store(number, folder):
    folder.mkdir(exist_ok=True)
    shutil.copyfile(STORES / f"format-{number}.sqlite3", folder / STORE_NAME)
    return folder


def test_format_1_opens_whole_and_goes_on(tmp_path):
    old_rows = [unseal(body) for (body,) in sql(copy_store(1, tmp_path), "SELECT body FROM log")]
    with Table.open(tmp_path) as table:
        current, finished = table.past_games()
        assert [(player["name"], player["score"]) for player in finished["players"]] == [
            ("Zoë", 120),
            ("Bo", 75),
            ("Cy", 44),
        ]
        assert table.stored_game(finished["id"]).game.totals == (120, 75, 44)
        assert sheet(table) == [("Ann", "HUMAn", 26), ("Bo", "Pass", 0), ("Ann", "AXE", 40)]
        assert table.photo(current["id"], table.current().record.entries[0].photo) == b"a photo"
        assert (page(table)["clock"]["left"], page(table)["challenge"]["challenger"]) == ([1470, 1488], 1)
        assert [tile_set.name for tile_set in table.choices.tile_sets().values()][-1] == "Tiny"
        lines = [line for game in (finished, current) for line in logged(table, game["id"])]
        assert lines == [row["text"] for row in old_rows]
        assert page(table)["challenge"]["words"] == old_rows[-1]["scene"]["challenge"]["words"]
        table.run(commands.CancelChallenge())
        assert str(table.run(commands.Redo()).message) == "Redone: Bo played HUMANS for 10."
    with Table.open(tmp_path) as table:
        while page(table)["actions"]["undo"]:
            table.run(commands.Undo())
        assert (table.game.events, notices(table)) == ((), [])


def test_the_upgrade_survives_a_kill_at_every_statement(tmp_path):
    for statements in itertools.count():
        folder = copy_store(1, tmp_path / str(statements))
        process, reports = workers.spawn(workers.die_in_first_action, folder, statements)
        process.join()
        reports.close()
        with Table.open(folder) as table:
            assert (table.game.totals[0], len(table.past_games()), notices(table)) == (66, 2, [])
            done = page(table)["challenge"] is None
        assert sql(folder, "PRAGMA user_version") == [(2 if done else 1,)]
        if process.exitcode == 0:
            break
    assert done and statements > 5


def test_format_2_opens_whole(tmp_path):
    with Table.open(copy_store(2, tmp_path)) as table:
        assert (table.game.totals, len(sheet(table))) == ((70, 15), 6)
        assert logged(table)[-2].startswith("Bo played HUMANS")
        game = page(table)
        assert (game["challenge"]["overtaken"], game["challenge"]["words"]) == (True, ["AXE"])
        assert [turn["doubt"] for turn in game["turns"] if turn["doubt"]] == ["may-run-on"]
        assert "H8" in game["turns"][0]["corrections"][0]
        assert (len(table.archive.current_games()), notices(table)) == (2, [])


def test_the_log_holds_facts_and_no_sentences(tmp_path):
    with type_plays(started(table=Table.open(tmp_path), word_list="none"), "8D HUMAN") as table:
        table.run(commands.SetSquare(row=7, col=5, tile="N"))
    rows = [unseal(body) for (body,) in sql(tmp_path, "SELECT body FROM log")]
    assert rows[1]["message"] == {
        "key": "turn.played",
        "params": {"name": "Ann", "word": "HUMAN", "points": 28},
    }
    assert " " not in json.dumps(rows, separators=(",", ":"))


def test_a_fault_of_our_own_while_loading_is_not_taken_for_damage(tmp_path, monkeypatch):
    type_plays(started(table=Table.open(tmp_path)), "8D HUMAN").close()
    with monkeypatch.context() as patch, pytest.raises(ValueError, match="invalid literal"):
        patch.setattr(log_format, "_replay", lambda *_: int("a bug"))
        Table.open(tmp_path)
    with Table.open(tmp_path) as table:
        assert (table.game.totals, notices(table)) == ((28, 0), [])


@pytest.mark.parametrize(
    "row", [{"op": "shuffle"}, {"op": "do", "entries": [{"id": 1, "event": {"type": "new"}}]}]
)
def test_a_sound_row_that_cannot_be_read_is_not_damage_either(tmp_path, row):
    started(table=Table.open(tmp_path)).close()
    sql(tmp_path, f"INSERT INTO log SELECT id, 1, '{seal({'at': 0, 'text': '', **row})}' FROM games")
    sql(tmp_path, "UPDATE games SET log_length = 2")
    with Table.open(tmp_path) as table:
        assert (table.game, "kept as it is" in notices(table)[0]) == (None, True)
        assert (notices(started(table=table)), len(table.past_games())) == ([], 2)
    assert not list(tmp_path.glob("*damaged*")) + list(tmp_path.glob("*rescue*"))
