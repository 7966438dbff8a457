"""The `--words` options of the commands that need a word list."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from companion.cli.data_folder import default_data_folder
from companion.rules import TileSet
from companion.words.layout import Layout, UnclearList
from companion.words.library import WordLibrary
from companion.words.wordlist import WordList, WordListError

_Command = TypeVar("_Command", bound=Callable[..., Any])
_HOW_TO_CHOOSE = "The options for that are --words-column and --words-lines."


def words_option(command: _Command) -> _Command:
    """Gives the command `list_name`. `chosen_word_list` finds the options on the file's layout by itself."""
    for name, metavar, pattern, text in (
        (
            "--words-lines",
            "FIRST-LAST",
            r"([1-9]\d{0,8})?-([1-9]\d{0,8})?",
            "The lines to read: 3-, 3-40.",
        ),
        (
            "--words-column",
            "N[,M]|all",
            r"([1-9]\d{0,3}|all)(?:,([1-9]\d{0,3}))?",
            "The column of the words, and of their meanings; all if the file holds nothing but words.",
        ),
    ):
        option = click.option(name, metavar=metavar, help=text, expose_value=False, callback=_noter(pattern))
        command = option(command)
    text = "A text or .kwg word list, which is then remembered by its name. [default: the built-in one]"
    return click.option("--words", "list_name", metavar="NAME|FILE", help=text)(command)


def _noter(pattern: str) -> Callable[[click.Context, click.Parameter, str | None], None]:
    def note(ctx: click.Context, option: click.Parameter, value: str | None) -> None:
        if value is not None:
            if not (match := re.fullmatch(pattern, value)):
                raise click.BadParameter(f"write it as {option.metavar}.")
            ctx.meta[str(option.name)] = [int(it) if it and it.isdigit() else it for it in match.groups()]

    return note


def chosen_word_list(
    list_name: str | None, tile_set: TileSet | None, data: Path | None, studying: bool = False
) -> WordList:
    library, given = WordLibrary(data or default_data_folder()), click.get_current_context().meta
    layout = Layout(*given.get("words_column", [None, None]), *given.get("words_lines", []))
    try:
        word_list = library.resolve(list_name, tile_set, _note, layout)
    except UnclearList as error:
        raise WordListError(f"{error} {_HOW_TO_CHOOSE}") from None
    if word_list is None:
        assert tile_set
        raise WordListError(f"No word list comes with {tile_set.name} tiles; give your own with --words.")
    return library.for_study(word_list) if studying else word_list


def _note(why: str) -> None:
    click.echo(f"Note: {why}", err=True)
