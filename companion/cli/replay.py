"""`companion replay`: scores a game from a folder of photos, a video, or what a camera saw."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import cv2
from click.core import ParameterSource

from companion.afterwards.board_alone import describe_board
from companion.afterwards.replay import Progress, ReplayOutcome, replay_footage, replay_photos, replay_video
from companion.capture.folders import is_picture_name, photos_in
from companion.capture.frames import Photo
from companion.capture.video import clock_time
from companion.cli.differences import differences
from companion.cli.exports import export_option, write_export
from companion.errors import CompanionError
from companion.live.footage_file import Footage, is_footage
from companion.messages import Message
from companion.records import import_game, load_tile_set
from companion.rules import rule_preset
from companion.rules.schema import Json
from companion.table import Table
from companion.table.origin import Origin
from companion.textfiles import printable


@click.command()
@click.argument("source", metavar="FOLDER|VIDEO|FILE", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--tiles", default="en", metavar="SET", show_default=True, help="A language code or a TOML file."
)
@click.option("--players", default="A,B", show_default=True, help="One to six names, in the order of play.")
@click.option("--rules", default="box", metavar="NAME", show_default=True, help="box, naspa or wespa.")
@click.option(
    "--game",
    "number",
    type=click.IntRange(1),
    default=1,
    metavar="N",
    help="Which game, of several in a video.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the game as JSON.")
@export_option
@click.pass_context
def command(
    ctx: click.Context,
    source: Path,
    tiles: str,
    players: str,
    rules: str,
    number: int,
    as_json: bool,
    export: Path | None,
) -> None:
    """Score a game from a folder with a photo of each turn, or from a video.

    One photo gives its words and the unplayed tiles. A file from "Save what the camera saw" is scored again,
    and compared with the game as people corrected it.

    The exit status is 1 if no whole board was ever in view, or if that comparison finds a difference.
    """
    if export and export.exists() and export.parent.resolve() == source.resolve() and is_footage(source):
        raise CompanionError(f"{export} may be part of what the camera saw: export to another file.")
    cv2.setNumThreads(1)  # its pictures are small, and its other threads would only spin
    extras: Json = {}
    with Table.in_memory() as table, _progress() as progress:
        if is_footage(source):
            _refuse_setup(ctx)
            outcome, extras["differences"] = _replay_saved(source, table, progress)
        else:
            names = [name.strip() for name in players.split(",")]
            table.new_game(names, load_tile_set(tiles), rule_preset(rules))
            outcome = _replay(source, table, progress)
        _turn_to_game(number, outcome, table)
        game = table.current().game
        if outcome.board_alone:
            extras["board_alone"] = describe_board(table.current())
        summary = table.summary()
    for problem in outcome.problems:
        print(printable(str(problem)), file=sys.stderr)
    if as_json:
        click.echo(json.dumps({**summary, **extras}, default=_plain))
    else:
        from companion.cli.sheet import print_result  # rich is slow to load

        print_result(game, summary, extras)
    if export and outcome.saw_board:
        write_export(game, export)
    ctx.exit(2 if outcome.unreadable else 0 if outcome.saw_board and not extras.get("differences") else 1)


def _turn_to_game(number: int, outcome: ReplayOutcome, table: Table) -> None:
    if number > len(outcome.games):
        raise CompanionError(f"There is no game {number}: the recording holds {len(outcome.games)}.")
    table.resume(outcome.games[number - 1][0], Origin())
    for other, (_, time) in enumerate(outcome.games, 1):
        if other > number:
            print(
                f"Another game is under way at {clock_time(time)}. To score it, add --game {other}.",
                file=sys.stderr,
            )


def _plain(value: object) -> object:
    return str(value) if isinstance(value, Message) else vars(value)


def _replay(source: Path, table: Table, progress: Progress) -> ReplayOutcome:
    if source.is_dir():
        return replay_photos(photos_in(source), table, progress)
    if not source.exists():
        raise CompanionError(f"There is no file or folder {source}: check its name.")
    if is_picture_name(source.name):
        return replay_photos([Photo(source, str(source))], table, progress)
    return replay_video(source, table, progress)


def _replay_saved(source: Path, table: Table, progress: Progress) -> tuple[ReplayOutcome, list[str]]:
    with Footage(source) as footage:
        corrected = import_game(footage.record, source.name).game
        # Nobody is here to let a refused word stand, and the table's own list may not be.
        rules = corrected.rules.with_settings(challenge=rule_preset("box").challenge.value)
        table.new_game(corrected.players, corrected.tile_set, rules, missing=corrected.setup.missing)
        return replay_footage(footage, table, progress), differences(table.current().game, corrected)


def _refuse_setup(ctx: click.Context) -> None:
    for name in ("tiles", "players", "rules"):
        if ctx.get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise CompanionError(f"That file names its own tiles, players and rules: leave out --{name}.")


@contextmanager
def _progress() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from companion.cli.progress import progress_bar

    with progress_bar() as bar:
        task = bar.add_task("Scoring", total=1)
        yield lambda share: bar.update(task, completed=share)
