"""The `--data` option that several commands share."""

from pathlib import Path

import click
import platformdirs

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where games, word lists and camera profiles are kept. [default: your data folder]",
)


def default_data_folder() -> Path:
    return platformdirs.user_data_path("scrabble-companion", appauthor=False)
