"""Several boards at once in the real server, each with a "phone" that posts a video's frames on time.

VIDEO.mp4 needs a VIDEO.json with `tiles`, `seats` and `plays`, whose `done_at` is when the arm has gone.
A score can show before that, so a delay can be negative.
Each board also has a page open, and the room view is open. The phones use plain HTTP, and share the cores.
"""

import json
import os
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from itertools import cycle, islice, repeat, zip_longest
from pathlib import Path
from threading import Thread
from typing import Any

import click
import cv2

from benchmarks.server import Server, connect, exchange, serving
from companion.capture import Frame, VideoFile, decode_picture
from companion.live.reader import BoardReader
from companion.rules import TILE_SETS
from companion.table import Table

_FPS = 5
_HELD_SECONDS = 4  # the last frame is sent for this long, so that a busy server still gets to read it
_STAGGER_SECONDS = 5.0  # over which the games begin
_PROMPT_SECONDS = 3.0

Squares = frozenset[tuple[int, int]]


@dataclass
class Film:
    name: str
    truth: dict[str, Any]
    jpegs: list[bytes]
    sheet: list[object] = field(default_factory=list)  # as it is scored alone

    @property
    def players(self) -> list[str]:
        return [f"Player {seat + 1}" for seat in range(self.truth["seats"])]


def plays_of(game: dict[str, Any]) -> list[dict[str, Any]]:
    return [*game["plays"], *filter(None, [game["pending"]])]


def sheet_of(game: dict[str, Any]) -> list[object]:
    return [
        (play["player"], play["at"], play["word"], play["score"], play["withdrawn"])
        for play in plays_of(game)
    ]


def squares_of(play: dict[str, Any]) -> Squares:
    return frozenset((row, col) for row, col, _ in play["tiles"])


def prepare(video: Path, seconds: int) -> Film:
    """Cuts a video into a phone's frames, and scores those very frames with no other board and no hurry."""
    cv2.setNumThreads(1)
    film = Film(video.stem, json.loads(video.with_suffix(".json").read_bytes()), [])
    with VideoFile(video) as file:
        for frame in file.frames(lambda at: at >= len(film.jpegs) / _FPS - 0.01):
            if frame.time >= seconds:
                break
            film.jpegs.append(cv2.imencode(".jpg", frame.image, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes())
    film.jpegs += film.jpegs[-1:] * (_HELD_SECONDS * _FPS)
    with Table.in_memory() as table:
        table.new_game(film.players, TILE_SETS[film.truth["tiles"]])
        reader = BoardReader(table)
        for number, jpeg in enumerate(film.jpegs):
            reader.see(Frame(decode_picture(jpeg, "frame"), number / _FPS))
        film.sheet = sheet_of(dict(table.summary()))
    return film


@dataclass
class Board:
    server: Server
    prefix: str
    film: Film
    begins: float = 0.0
    sent: int = 0
    shown: dict[Squares, float] = field(default_factory=dict)  # when each play first reached the page

    def set_up(self) -> None:
        self.server.post(
            f"{self.prefix}/api/games", players=self.film.players, tiles=self.film.truth["tiles"]
        )
        self.server.post(f"{self.prefix}/api/camera", camera="phone")
        Thread(target=self._keep_page_open, daemon=True).start()

    def send_frames(self) -> None:
        """One at a time, as the phone's page does. Those that fall due meanwhile are skipped."""
        number = 0
        with connect(self.server.url) as connection:
            while number < len(self.film.jpegs):
                time.sleep(max(0, self.begins + number / _FPS - time.monotonic()))
                exchange(connection, "POST", f"{self.prefix}/api/camera/frames", self.film.jpegs[number])
                self.sent += 1
                number = max(number + 1, int((time.monotonic() - self.begins) * _FPS))

    def delays(self) -> list[float]:
        """Infinite for a play that never showed."""
        filmed = len(self.film.jpegs) / _FPS - _HELD_SECONDS
        return [
            self.shown.get(squares_of(play), float("inf")) - play["done_at"]
            for play in self.film.truth["plays"]
            if play.get("done_at", filmed) < filmed
        ]

    def _keep_page_open(self) -> None:
        with connect(self.server.url) as connection, suppress(OSError, HTTPException):
            connection.request("GET", f"{self.prefix}/api/events")
            for line in connection.getresponse():
                if line.startswith(b'data: {"serial"'):
                    game = json.loads(line.removeprefix(b"data: "))["game"]
                    for play in filter(None, [game["pending"], *(turn["play"] for turn in game["turns"])]):
                        self.shown.setdefault(squares_of(play), time.monotonic() - self.begins)


def choose(folders: tuple[Path, ...], count: int) -> list[Path]:
    """From each folder in turn, and each with another habit, which is the start of its name."""
    habits: dict[str, list[Path]] = {}
    for videos in zip_longest(*(sorted(folder.glob("*.mp4")) for folder in folders)):
        for video in filter(None, videos):
            habits.setdefault(video.stem.partition("_")[0], []).append(video)
    return [videos[number % len(videos)] for number, videos in enumerate(habits.values())][:count]


def play(server: Server, boards: list[Board]) -> set[str]:
    """Gives the boards that ever said that the computer could not keep up."""
    for board in boards:
        board.set_up()
    start, behind = time.monotonic(), set()
    with ThreadPoolExecutor(len(boards)) as phones:
        for number, board in enumerate(boards):
            board.begins = start + _STAGGER_SECONDS * number / len(boards)
        sending = [phones.submit(board.send_frames) for board in boards]
        while wait(sending, timeout=1).not_done:
            behind |= {board["id"] for board in server.get("/api/boards")["boards"] if board["behind"]}
        for phone in sending:
            phone.result()
    return behind


def report(boards: list[Board], behind: set[str]) -> None:
    same = lost = 0
    for number, board in enumerate(boards, 1):
        game = board.server.get(f"{board.prefix}/api/game")
        sheet, alone = sheet_of(game), board.film.sheet
        same += sheet == alone
        lost += max(0, len(alone) - len(sheet))
        outcome = f"the same {len(alone)} plays" if sheet == alone else f"DIFFERS: {sheet}, alone {alone}"
        flagged = sum(play["needs_review"] for play in plays_of(game))
        delays = " ".join(f"{delay:.1f}" for delay in board.delays())
        click.echo(f"{number:2} {board.film.name}: {outcome}; {flagged} flagged; delays {delays}")
    every = [delay for board in boards for delay in board.delays()]
    sent = sum(board.sent for board in boards) / sum(len(board.film.jpegs) for board in boards)
    click.echo(f"{same} of {len(boards)} sheets are as they are alone, and {lost} plays are lost")
    click.echo(
        f"{sum(delay <= _PROMPT_SECONDS for delay in every)} of {len(every)} plays showed within "
        f"{_PROMPT_SECONDS:.0f} s; the median is {statistics.median(every or [0]):.1f} s"
    )
    click.echo(f"{sent:.0%} of the frames were sent; {len(behind)} boards gave notice of falling behind")


@click.command(help=__doc__)
@click.argument(
    "folders", nargs=-1, required=True, type=click.Path(file_okay=False, exists=True, path_type=Path)
)
@click.option("--boards", "count", default=8, show_default=True)
@click.option("--videos", default=8, show_default=True, help="More boards than this repeat them.")
@click.option("--seconds", default=90, show_default=True, help="Of each video.")
def main(folders: tuple[Path, ...], count: int, videos: int, seconds: int) -> None:
    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        films = list(pool.map(prepare, choose(folders, min(count, videos)), repeat(seconds)))
    with tempfile.TemporaryDirectory() as name, serving(Path(name), "--camera", "none") as server:
        filmed = zip(server.boards(count), islice(cycle(films), count), strict=True)
        boards = [Board(server, prefix, film) for prefix, film in filmed]
        started, cpu = time.monotonic(), server.cpu_seconds()
        behind = play(server, boards)
        cores = (server.cpu_seconds() - cpu) / (time.monotonic() - started)
        report(boards, behind)
        click.echo(f"The server used {cores:.2f} cores, and at most {server.peak_megabytes()} MB")


if __name__ == "__main__":
    main()
