import pytest

from companion.storage.archive import Archive
from companion.storage.errors import UnreadableGame
from companion.storage.rescue import rescue

PAGE = 4096
GAMES = [f"game-{number:03}" for number in range(120)]


def summarise(game_id, rows):
    if not rows:
        raise UnreadableGame("No rows.")
    return {"id": game_id, "padding": "s" * 200}


def log_of(game_id):
    return [{"turn": f"{game_id} turn {turn}", "padding": "r" * 100} for turn in range(3)]


@pytest.mark.parametrize("marker", [b"game-020 turn", b'{"id":"game-020"'], ids=["log", "list of games"])
def test_the_games_after_a_ruined_page_are_rescued(tmp_path, marker):
    archive = Archive(tmp_path / "old")
    with archive.transaction():
        for game_id in GAMES:
            archive.append(game_id, log_of(game_id), summarise(game_id, [1]), [game_id.encode()])
    archive.close()
    data = bytearray((tmp_path / "old").read_bytes())
    start = data.rindex(marker) // PAGE * PAGE
    lost = {game_id for game_id in GAMES if f"{game_id} turn".encode() in data[start : start + PAGE]}
    data[start : start + PAGE] = b"\xff" * PAGE
    (tmp_path / "old").write_bytes(data)

    whole, partial = rescue(tmp_path / "old", tmp_path / "new", summarise)
    rescued = Archive(tmp_path / "new")
    assert {game_id for game_id in GAMES if rescued.log(game_id) != log_of(game_id)} == lost
    assert 100 <= whole < whole + partial + len(lost) and len(lost) < 12
    rescued.close()
