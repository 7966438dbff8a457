"""`companion read`: reads each photo on its own."""

import json
import sys
from pathlib import Path

import click
import cv2

from companion.capture import load_picture
from companion.cli.progress import progress_bar
from companion.errors import CompanionError
from companion.records import load_tile_set
from companion.rules import BOARD_SIZE, square_name
from companion.textfiles import printable
from companion.vision import NoBoard, Reader, Reading
from companion.vision.alphabet import unreadable_letters
from companion.vision.layout import Image
from companion.vision.pictures import overlay


@click.command()
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@click.option(
    "--tiles", default="en", metavar="SET", show_default=True, help="A language code or a TOML file."
)
@click.option(
    "--overlay",
    "overlay_folder",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Draw the grid, the letters and the unsure squares on each photo, into this folder.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each photo.")
@click.pass_context
def command(
    ctx: click.Context, images: tuple[str, ...], tiles: str, overlay_folder: Path | None, as_json: bool
) -> None:
    """Read the board in each photo.

    The exit status is 1 if a photo holds no whole board, and 2 if a file cannot be read.
    """
    tile_set, reader, status = load_tile_set(tiles), Reader(), 0
    if unreadable := unreadable_letters(tile_set):
        print(f"Note: the camera has not learnt {', '.join(unreadable)}; check those tiles.", file=sys.stderr)
    with progress_bar() as progress:
        for name in progress.track(images, description="Reading"):
            try:
                reading = reader.read(Path(name), tile_set)
                print(_as_json(name, reading) if as_json else _as_text(name, reading), flush=True)
                if overlay_folder:
                    _save(overlay(load_picture(name), reading), overlay_folder, Path(name).stem)
            except NoBoard as error:
                missing = {"image": name, "found": False, "reason": str(error)}
                print(json.dumps(missing) if as_json else printable(f"{name}: {error}"), flush=True)
                status = max(status, 1)
            except CompanionError as error:
                print(f"Error: {error}", file=sys.stderr)
                status = 2
    ctx.exit(status)


def _as_json(name: str, reading: Reading) -> str:
    found = {"corners": reading.corners, "rows": reading.rows(), "unsure": reading.unsure}
    return json.dumps({"image": name, "found": True, **found})


def _as_text(name: str, reading: Reading) -> str:
    tiles, unsure = reading.tiles, reading.unsure
    lines = [f"{printable(name)}: {len(tiles)} tile{'s' * (len(tiles) != 1)}"]
    lines.append("    " + "".join(f"{square_name((0, col))[0]:3}" for col in range(BOARD_SIZE)))
    for row in range(BOARD_SIZE):
        cells = (tiles.get((row, col), ".") + "*" * ((row, col) in unsure) for col in range(BOARD_SIZE))
        lines.append(f"{row + 1:2}  " + "".join(f"{cell:3}" for cell in cells))
    if unsure:
        lines.append(f"* unsure: {', '.join(map(square_name, unsure))}")
    return "\n".join(line.rstrip() for line in lines)


def _save(picture: Image, folder: Path, stem: str) -> None:
    """Never over a file that is there: it may be a photo, or the overlay of another with the same name."""
    path, copy = folder / f"{stem}-overlay.png", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists():
            copy += 1
            path = folder / f"{stem}-overlay-{copy}.png"
        path.write_bytes(cv2.imencode(".png", picture)[1].tobytes())
    except OSError as error:
        raise CompanionError(
            f"Cannot write overlays to {folder} ({error.strerror}); choose another folder."
        ) from error
