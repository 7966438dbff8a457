import os
import random
import sqlite3
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from benchmarks.kills import kills
from companion.rules import BadSetup, Rules
from companion.storage.errors import DamagedStore, NewerStore, StoreError, StoreInUse
from companion.storage.folder import STORE_NAME
from companion.table import Table, commands
from companion.table.errors import Conflict
from companion.table.origin import Origin
from companion.tracking.proposals import Played
from tests.table import workers
from tests.table.scenes import FakeTime, do, notices, page, propose, seen, sheet, sql, started, type_plays

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and resource limits")


def store_games(folder, *games):
    """Returns the games' ids. The last one is current."""
    with Table.open(folder) as table:
        return [type_plays(started(table=table, word_list="none"), *plays).current().id for plays in games]


def test_a_restart_resumes_the_game_with_its_undo_its_challenge_and_a_paused_clock(tmp_path):
    now = FakeTime()
    with started("naspa", table=Table.open(tmp_path, now)) as table:
        propose(table, Played(seen(table, "8D HUMAN", photo=b"jpeg", likeliest={(7, 3): ("H", "N")})))
        type_plays(table, "9F AXE")
        do(table, commands.Undo)
        now.seconds += 90
        do(table, commands.Challenge)
        before, position = page(table), table.position()
    with Table.open(tmp_path) as table:
        assert page(table) == {
            **before,
            "announcement": None,
            "clock": {"running": None, "paused": True, "left": [1500, 1410]},
        }
        assert table.position() == position
        do(table, commands.CancelChallenge)
        assert do(table, commands.Redo) == "Redone: Bo played AXE for 41."


def test_kill_9_loses_no_acknowledged_action(tmp_path):
    """`kills` checks the store after each. benchmarks/kills.py does 1,000."""
    caught_writing = 0
    for count, (_, inside_write) in enumerate(kills(tmp_path, workers.context()), start=1):
        caught_writing += inside_write
        if count >= 300 or (count >= 10 and caught_writing):
            break
    assert sql(tmp_path, "PRAGMA integrity_check") == [("ok",)]
    assert caught_writing, "no kill landed inside a write, so the test proved little"


@posix_only
@pytest.mark.parametrize("room", [0, 100_000], ids=["no room for the journal", "room for part of the photo"])
def test_a_full_disk_is_reported_and_play_goes_on_once_there_is_room(tmp_path, room):
    store_games(tmp_path, ["8D HUMAN"])
    refusal, while_full, totals, later_notices = workers.result_of(workers.fill_the_disk, tmp_path, room)
    assert "Nothing was saved" in refusal and "free some space" in refusal
    assert (while_full, totals, later_notices) == ([refusal], (28, 0), [])
    with Table.open(tmp_path) as table:
        assert (sheet(table), notices(table)) == ([("Ann", "HUMAN", 28), ("Bo", "Pass", 0)], [])


def test_sqlites_own_disk_full_error_is_named_as_such(tmp_path):
    with started(table=Table.open(tmp_path)) as table:
        table.archive._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(StoreError, match="is full; free some space"):
            propose(table, Played(seen(table, "8D HUMAN", photo=bytes(100_000))))
        assert table.game.events == ()


@posix_only
@pytest.mark.parametrize("while_open", [False, True])
def test_a_read_only_folder_is_reported_and_left_whole(while_open):
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to other users
        folder = Path(name)
        store_games(folder, ["8D HUMAN"])
        before = (folder / STORE_NAME).read_bytes()
        refusal = workers.result_of(workers.lose_permission, folder, while_open)
        assert "read-only" in refusal and name in refusal
        assert (folder / STORE_NAME).read_bytes() == before


def test_a_file_where_the_folder_should_be(tmp_path):
    (tmp_path / "data").write_text("notes")
    with pytest.raises(StoreError, match="a file is in the way"):
        Table.open(tmp_path / "data")


DAMAGE = {
    "not a database": lambda data: b"These are not the games." * 50,
    "cut short": lambda data: data[: len(data) // 2],
    "pages zeroed": lambda data: data[:4096] + bytes(len(data) - 4096),
    "one letter changed": lambda data: data.replace(b'[8,6,"X"]', b'[8,6,"Z"]'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_store_is_kept_aside_and_never_overwritten(tmp_path, damage):
    kept = {}
    for number in (1, 2):
        store_games(tmp_path, ["8D HUMAN", "9F AXE"])
        aside = tmp_path / f"games.damaged-{number}.sqlite3"
        kept[aside] = DAMAGE[damage]((tmp_path / STORE_NAME).read_bytes())
        (tmp_path / STORE_NAME).write_bytes(kept[aside])
        with Table.open(tmp_path) as table:
            assert str(aside) in notices(table)[0]
            assert type_plays(started(table=table), "8D ZEBRA").game.totals == (52, 0)
    assert {path: path.read_bytes() for path in kept} == kept


def test_whole_games_are_rescued_and_a_damaged_one_up_to_the_damage(tmp_path):
    old, _ = store_games(tmp_path, ["8D ZEBRA"], ["8D HUMAN", "9F AXE"])
    path = tmp_path / STORE_NAME
    path.write_bytes(DAMAGE["one letter changed"](path.read_bytes()))
    with Table.open(tmp_path) as table:
        assert notices(table)[0].endswith("1 game was rescued whole, and 1 in part.")
        assert (table.game.totals, table.stored_game(old).game.totals) == ((28, 0), (52, 0))


def test_damage_to_a_past_game_is_found_when_it_is_opened_and_mended_at_the_next_start(tmp_path):
    old, _ = store_games(tmp_path, ["8D HUMAN", "9F AXE"], [])
    path = tmp_path / STORE_NAME
    path.write_bytes(DAMAGE["one letter changed"](path.read_bytes()))
    with Table.open(tmp_path) as table:
        with pytest.raises(DamagedStore, match="restart"):
            table.stored_game(old)
        type_plays(table, "8D ZEBRA")
    with Table.open(tmp_path) as table:
        assert (table.game.totals, table.stored_game(old).game.totals, len(notices(table))) == (
            (52, 0),
            (28, 0),
            1,
        )
    with Table.open(tmp_path) as table:
        assert notices(table) == []


def test_random_damage_never_crashes_and_never_changes_a_score(tmp_path):
    store_games(tmp_path / "sound", ["8D HUMAN", "9F AXE"])
    sound, chance = (tmp_path / "sound" / STORE_NAME).read_bytes(), random.Random(3)
    in_use = [index for index, byte in enumerate(sound) if byte and index >= 100]
    for attempt in range(60):
        data, folder = bytearray(sound), tmp_path / str(attempt)
        for index in chance.sample(in_use, 2):
            data[index] = chance.randrange(256)
        folder.mkdir()
        (folder / STORE_NAME).write_bytes(data)
        with Table.open(folder) as table:
            totals = table.game and table.game.totals
            assert totals == (28, 41) or (notices(table) and totals in (None, (0, 0), (28, 0)))


def test_a_store_from_a_newer_version_is_refused_untouched(tmp_path):
    store_games(tmp_path, ["8D HUMAN"])
    sql(tmp_path, "PRAGMA user_version = 99")
    before = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in tmp_path.iterdir()}
    with pytest.raises(NewerStore, match="update"):
        Table.open(tmp_path)
    assert {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in tmp_path.iterdir()} == before


def test_a_second_server_is_refused_until_the_first_is_gone(tmp_path):
    process, reports = workers.spawn(workers.open_and_hold, tmp_path)
    with reports:
        assert reports.recv() == "open"
    with pytest.raises(StoreInUse, match="already running"):
        Table.open(tmp_path)
    process.kill()
    process.join()
    with Table.open(tmp_path), pytest.raises(StoreInUse):
        Table.open(tmp_path)


@pytest.mark.parametrize("statement", ["UPDATE log SET body = ''", "DELETE FROM log"])
def test_the_log_is_append_only(tmp_path, statement):
    store_games(tmp_path, ["8D HUMAN"])
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(tmp_path, statement)


def test_a_game_that_could_not_be_read_back_is_never_written():
    table = Table.in_memory()
    with pytest.raises(BadSetup):
        table.new_game(["Ann", "Bo"], rules=Rules(clock_minutes=-5))
    assert table.past_games() == []


def test_a_retried_request_is_answered_again_and_done_once_even_across_a_restart(tmp_path):
    with Table.open(tmp_path) as table:
        assert table.new_game(["Ann", "Bo"], origin=Origin(request_id="start")) == table.new_game(
            ["Ann", "Bo"], origin=Origin(request_id="start")
        )
        reply = table.run(commands.Pass(), Origin(request_id="pass", revision=0))
    with Table.open(tmp_path) as table:
        assert table.run(commands.Pass(), Origin(request_id="pass", revision=0)) == reply
        assert (sheet(table), len(table.past_games())) == ([("Ann", "Pass", 0)], 1)


def test_phones_that_tap_pass_together_make_one_pass(tmp_path):
    with started(table=Table.open(tmp_path)) as table, ThreadPoolExecutor(8) as phones:
        taps = [
            phones.submit(table.run, commands.Pass(), Origin(request_id=f"tap {n}", revision=0))
            for n in range(8)
        ]
        assert sum(isinstance(tap.exception(), Conflict) for tap in taps) == 7
        assert sheet(table) == [("Ann", "Pass", 0)]


def test_a_finger_that_lands_just_after_the_page_changed_is_the_same_pass():
    now = FakeTime()
    table = started(table=Table.in_memory(now))
    table.run(commands.Pass(), Origin(revision=0, page="Ann's phone"))
    now.seconds += 0.3
    with pytest.raises(Conflict, match="Ann passed"):
        table.run(commands.Pass(), Origin(revision=1, page="Bo's phone"))
    now.seconds += 2
    assert str(table.run(commands.Pass(), Origin(revision=1, page="Bo's phone")).message) == "Bo passed."
