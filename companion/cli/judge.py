"""`companion judge`: one verdict on the words of a play."""

import json
from pathlib import Path

import click

from companion.cli.data_folder import data_option
from companion.cli.word_options import chosen_word_list, words_option
from companion.rules import TILE_SETS
from companion.textfiles import printable
from companion.words import judge


@click.command()
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@words_option
@click.option(
    "--tiles", metavar="SET", help="A language code, which chooses the built-in list, or a TOML file."
)
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print the verdict as JSON.")
@click.pass_context
def command(
    ctx: click.Context,
    words: tuple[str, ...],
    list_name: str | None,
    tiles: str | None,
    data: Path | None,
    as_json: bool,
) -> None:
    """Give one verdict on all the words, without naming a bad one.

    The exit status is 1 if they are not acceptable.
    """
    tile_set = TILE_SETS.get(tiles or "")
    if tiles and not tile_set:
        from companion.records import load_tile_set  # only when needed: a verdict should come at once

        tile_set = load_tile_set(tiles)
    word_list = chosen_word_list(list_name, tile_set, data)
    verdict = judge(" ".join(words).replace(",", " ").split(), word_list)
    if as_json:
        click.echo(json.dumps(verdict.to_json()))
    else:
        click.echo(printable(str(verdict.message)))
        for word, meaning in {**verdict.definitions, **verdict.links}.items():
            click.echo(printable(f"{word}: {meaning}"))
    ctx.exit(0 if verdict.acceptable else 1)
