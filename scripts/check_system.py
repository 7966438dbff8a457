"""Checks what differs from one system to another, on the system that it runs on.

    uv run python -m scripts.check_system
    uv run python -m scripts.check_system --video game.mp4 --totals 312 287

With --video it also serves that game as its camera, which takes as long as the video does.
It exits with 1 if a step fails. `.ci/windows` runs it with a Windows Python.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from companion.assets import DEMO_PICTURES
from scripts.demo_checks import ask, check_findings, game_at_the_end, require, totals, true_frames

_COMPANION = [sys.executable, "-c", "from companion.cli import main; main()"]
_PLAYERS = ["Zoë", "Łucja"]
_PHOTOS = 3


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--video", type=Path, help="a game between two players, with English tiles")
    parser.add_argument("--totals", type=int, nargs=2, help="what they scored in it")
    options = parser.parse_args()
    if bool(options.video) != bool(options.totals):
        parser.error("--video and --totals go together")
    with tempfile.TemporaryDirectory(prefix="soirée żółw 棋 ", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        check_findings(answer_of("doctor", "--data", folder / "data"))
        check_replay(folder / "zdjęcia")
        check_kill(folder / "data")
        if options.video:
            check_video(options.video, options.totals, folder / "video")


def answer_of(*arguments: str | Path) -> Any:
    command = [*_COMPANION, *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)


@contextmanager
def killed_server(data: Path, camera: str | Path = "none") -> Iterator[str]:
    """Gives the server's address, and ends it with no chance to tidy up."""
    command = [*_COMPANION, "serve", "--no-browser", "--port=0", f"--data={data}", f"--camera={camera}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            first_line = server.stdout.readline() if server.stdout else ""
            require("http://" in first_line, "The server starts.")
            yield first_line.split()[-1]
        finally:
            server.kill()


def check_replay(folder: Path) -> None:
    folder.mkdir()
    for number, picture in enumerate(sorted(DEMO_PICTURES.glob("*.jpg"))[:_PHOTOS]):
        shutil.copy(picture, folder / f"ход {number} é.jpg")
    game = answer_of("replay", folder)
    require(totals(game) == true_frames()[_PHOTOS - 1]["totals"], "A folder with names beyond ASCII replays.")


def check_kill(data: Path) -> None:
    with killed_server(data) as url:
        ask(f"{url}/api/games", {"players": _PLAYERS})
        ask(f"{url}/api/game/plays", {"at": "8D", "word": "HUMAN"})
    with killed_server(data) as url:
        players = [(player["name"], player["score"]) for player in ask(f"{url}/api/game")["players"]]
    require(players == [(_PLAYERS[0], 28), (_PLAYERS[1], 0)], "A game survives a kill.")


def check_video(video: Path, expected: list[int], data: Path) -> None:
    with killed_server(data, video) as url:
        ask(f"{url}/api/games", {"players": _PLAYERS})
        game = game_at_the_end(url)
    require(
        totals(game) == expected, f"The video's {len(game['plays'])} plays, {totals(game)}, make {expected}."
    )


if __name__ == "__main__":
    main()
