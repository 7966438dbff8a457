"""The `--export` option of the commands that score a game."""

from pathlib import Path

import click

from companion.errors import CompanionError
from companion.records import export_game
from companion.rules import Game
from companion.textfiles import printable


def _checked(ctx: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Before the work, which can take minutes."""
    shown = printable(str(path))
    if path and path.suffix.lower() not in (".gcg", ".csv", ".json"):
        raise CompanionError(f"{shown} must end in .gcg, .csv or .json, which says how to write the game.")
    if path and (path.is_dir() or not path.parent.is_dir()):
        raise CompanionError(f"{shown} cannot be written: name a file in a folder that exists.")
    return path


export_option = click.option(
    "--export",
    metavar="FILE",
    type=click.Path(path_type=Path),
    callback=_checked,
    help="Write the game as .gcg, .csv or .json.",
)


def write_export(game: Game, path: Path) -> None:
    exported = export_game(game, path.suffix.lower().removeprefix("."))
    try:
        path.write_bytes(exported.data)
    except OSError as error:
        shown = printable(str(path))
        raise CompanionError(f"{shown} cannot be written ({error.strerror}): choose another file.") from None
    for note in exported.messages:
        click.echo(str(note), err=True)
