"""The `companion` command. Each subcommand is the `command` of the module with its name."""

import importlib
import io
import sys

import click

from companion.errors import CompanionError
from companion.textfiles import printable

_COMMANDS = ("serve", "read", "replay", "rebuild", "audit", "judge", "best", "doctor")


class _LazyGroup(click.Group):
    """Imports only the command that runs, so that `judge` does not wait for OpenCV to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"companion.cli.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        means_serve = not args or (args[0].startswith("-") and args[0] not in ("--help", "--version"))
        return super().parse_args(ctx, ["serve", *args] if means_serve else args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except CompanionError as error:
            click.echo(f"Error: {printable(str(error))}", err=True)
            ctx.exit(2)


@click.group(cls=_LazyGroup)
@click.version_option(package_name="scrabble-companion")
def main() -> None:
    """Keep the score of a real Scrabble game from a camera. With no command, runs `serve`."""
    # A redirected stream on Windows defaults to a code page that lacks letters such as Ł.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
