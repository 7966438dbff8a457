"""Starting and scoring with one stored game and with 1,000, each of 25 plays with photos."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from companion.rules import Square
from companion.storage.folder import STORE_NAME
from companion.table import Table, commands
from companion.tracking.proposals import Played, SeenPlay
from companion.web.views.game import state_view
from companion.web.wording import to_json

PLAYS = 25


def placements() -> Iterator[dict[Square, str]]:
    """Legal plays of two tiles, which fill the board's lower right quarter row by row."""
    for row in range(7, 15):
        for col in range(7, 15, 2):
            yield {(row, col): "A", (row, col + 1): "T"}


def fill(folder: Path, games: int, photo_bytes: int) -> None:
    """The last game stays current, so a start resumes a full-length game."""
    with Table.open(folder) as table:
        for _ in range(games):
            table.new_game(["Ann", "Bo"])
            plays = [Played(SeenPlay(tiles, photo=os.urandom(photo_bytes))) for tiles in placements()]
            position = table.position()
            assert position
            table.apply(plays[:PLAYS], position)


def timed(action: Callable[[], object], runs: int, after: Callable[[], object] = lambda: None) -> str:
    cpu, wall = [], []
    for _ in range(runs):
        cpu_before, wall_before = time.process_time(), time.perf_counter()
        action()
        cpu.append(time.process_time() - cpu_before)
        wall.append(time.perf_counter() - wall_before)
        after()
    return f"{1000 * statistics.median(cpu):6.1f} ms of CPU, {1000 * statistics.median(wall):6.1f} ms in all"


def report(folder: Path, runs: int) -> None:
    def start() -> None:
        with Table.open(folder) as resumed:
            to_json(state_view(resumed.snapshot()))

    click.echo(f"  open the store and resume  {timed(start, runs)}")
    typed = commands.Play(tiles=list(placements())[PLAYS])
    with Table.open(folder) as table:

        def score() -> None:
            table.run(typed)
            to_json(state_view(table.snapshot()))

        click.echo(f"  score and save a play      {timed(score, runs, lambda: table.run(commands.Undo()))}")
        click.echo(f"  list the past games        {timed(table.past_games, runs)}")
        click.echo(f"  start a new game           {timed(lambda: table.new_game(['Ann', 'Bo']), runs)}")


@click.command()
@click.option("--games", default=1000, show_default=True)
@click.option("--photo-kb", default=10, show_default=True, help="The size of each play's photo.")
@click.option("--runs", default=31, show_default=True, help="Each figure is the median of this many.")
def main(games: int, photo_kb: int, runs: int) -> None:
    for count in (1, games):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            fill(folder, count, 1000 * photo_kb)
            click.echo(f"{count:,} stored ({(folder / STORE_NAME).stat().st_size / 1e6:.1f} MB)")
            report(folder, runs)


if __name__ == "__main__":
    main()
