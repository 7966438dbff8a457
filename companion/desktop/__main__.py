"""What a double click runs. In a checkout it is `python -m companion.desktop`."""

from pathlib import Path

import click

from companion.cli.data_folder import data_option, default_data_folder
from companion.cli.doctor import examine, report
from companion.desktop.files import AppFiles
from companion.desktop.launcher import launch
from companion.private_files import write_private


@click.command
@data_option
@click.option("--port", type=click.IntRange(0, 65535), help="Used if it is free. [default: as for serve]")
@click.option("--server", is_flag=True, hidden=True)
@click.option("--doctor", is_flag=True, help="Only write what `companion doctor` finds to app/doctor.json.")
def main(data: Path | None, port: int | None, server: bool, doctor: bool) -> None:
    """Open the page of Scrabble Companion, starting it first if it is not running."""
    files = AppFiles((data or default_data_folder()).absolute())
    if doctor:
        write_private(files.findings, report(examine(files.folder)).encode())
    elif server:
        from companion.desktop.server import run_server  # the launcher has no need to wait for OpenCV

        run_server(files, port)
    else:
        launch(files, port)


if __name__ == "__main__":
    main()
