"""Kills a table at random moments, and checks that no action that it acknowledged is lost."""

import multiprocessing
import os
import random
import secrets
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import click

from companion.storage.folder import STORE_NAME
from companion.table import Table, commands
from companion.table.origin import Origin
from companion.tracking.proposals import Played, SeenPlay

Report = tuple[str, int, tuple[int, ...]]  # a game, its revision and its totals


def play_a_game(table: Table) -> Iterator[Report]:
    """Reports after each action that the table has acknowledged."""
    seen = SeenPlay({(7, 7): "A", (7, 8): "T"}, photo=os.urandom(30_000))
    actions: list[Callable[[], object]] = [
        lambda: table.new_game(["Ann", "Bo"], word_list="none"),
        lambda: (position := table.position()) and table.apply([Played(seen)], position),
        lambda: table.run(commands.Play(at="H8", word="AXE")),
        lambda: table.run(commands.Pass(), Origin(request_id=secrets.token_hex())),
        lambda: table.run(commands.Undo()),
        lambda: table.run(commands.Redo()),
    ]
    for action in actions:
        action()
        state = table.current()
        yield state.id, state.revision, state.game.totals


def play_until_killed(reports: Connection, folder: Path) -> None:
    table = Table.open(folder)
    while True:
        for report in play_a_game(table):
            reports.send(report)


def check(table: Table, report: Report) -> None:
    """The one action in flight may have been saved too."""
    game_id, revision, totals = report
    stored = table.stored_game(game_id)
    assert stored.revision == revision + 1 or (stored.revision, stored.game.totals) == (revision, totals)
    assert all(table.photo(game_id, entry.photo) for entry in stored.record.entries if entry.photo)


def kills(folder: Path, context: Any) -> Iterator[tuple[list[Report], bool]]:
    """For each kill, what was acknowledged before it, and whether it landed inside a write."""
    chance = random.Random(9)
    while True:
        reports, sender = context.Pipe(duplex=False)
        process = context.Process(target=play_until_killed, args=(sender, folder), daemon=True)
        process.start()
        sender.close()
        # Now and then the kill may land while the store is still being opened, or made.
        received = [reports.recv() for _ in range(chance.randint(0, 6))]
        time.sleep(chance.uniform(0, 0.02))
        process.kill()
        process.join()
        with reports, suppress(EOFError, OSError):
            while True:
                received.append(reports.recv())
        inside_write = (folder / f"{STORE_NAME}-journal").exists()
        with Table.open(folder) as table:
            assert not table.snapshot().notices
            for report in {report[0]: report for report in received}.values():
                check(table, report)
            assert not received or table.is_current(received[-1][0]) or table.current().revision == 0
        yield received, inside_write


@click.command()
@click.option("--times", default=1000, show_default=True)
def main(times: int) -> None:
    list(play_a_game(Table.in_memory()))  # so that each fork starts warm
    with tempfile.TemporaryDirectory() as name:
        rounds = list(islice(kills(Path(name), multiprocessing.get_context("fork")), times))
        acknowledged = [report for received, _ in rounds for report in received]
        with Table.open(Path(name)) as table:
            for report in {report[0]: report for report in acknowledged}.values():
                check(table, report)
    inside = sum(inside_write for _, inside_write in rounds)
    click.echo(
        f"{times:,} kills, {inside} inside a write: all {len(acknowledged):,} acknowledged actions kept"
    )


if __name__ == "__main__":
    main()
