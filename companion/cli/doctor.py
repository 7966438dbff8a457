"""`companion doctor`: says whether this computer has what a game needs.

Each check imports what it examines, since a library that will not load is one of the faults to report.
"""

import importlib.metadata
import json
import platform
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path

import click

from companion.assets import DEMO_PICTURES, WEIGHTS
from companion.cli.data_folder import data_option, default_data_folder
from companion.errors import CompanionError

_REINSTALL = "install Scrabble Companion again"
_WINDOWS_PARTS = (
    "install Microsoft's Visual C++ Redistributable from https://aka.ms/vs/17/release/vc_redist.x64.exe, "
    "and on an N edition of Windows the Media Feature Pack too"
)
_MIN_FREE_BYTES = 50 * 2**20  # several games with their photos


@dataclass(frozen=True)
class Finding:
    topic: str
    ok: bool
    details: list[str]


@click.command("doctor")
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.pass_context
def command(context: click.Context, data: Path | None, as_json: bool) -> None:
    """Check the cameras, codecs, models, word lists and data folder. Exits with 1 if something is broken."""
    findings = examine(data or default_data_folder())
    if as_json:
        click.echo(report(findings))
    else:
        _print(findings)
    context.exit(0 if all(finding.ok for finding in findings) else 1)


def examine(folder: Path) -> list[Finding]:
    return [
        _check("Program", _program),
        _check("Camera drivers", _drivers),
        _check("Cameras", _cameras),
        _check("Video", _video),
        _check("Network", _network),
        _check("Sleep", _sleep),
        _check("Models", _models),
        _check("Word lists", lambda: _word_lists(folder)),
        _check("Data folder", lambda: _data_folder(folder)),
    ]


def report(findings: list[Finding]) -> str:
    checks = [asdict(finding) for finding in findings]
    return json.dumps({"ok": all(finding.ok for finding in findings), "checks": checks})


def _check(topic: str, details: Callable[[], list[str]]) -> Finding:
    try:
        return Finding(topic, True, details())
    except CompanionError as error:
        return Finding(topic, False, [str(error)])
    except Exception as error:  # native libraries fail in ways of their own
        advice = _WINDOWS_PARTS if "DLL load failed" in str(error) else _REINSTALL
        return Finding(topic, False, [f"It does not run ({error}): {advice}."])


def _program() -> list[str]:
    import cv2

    version = importlib.metadata.version("scrabble-companion")
    return [
        f"Scrabble Companion {version}",
        f"Python {platform.python_version()} and OpenCV {cv2.__version__} on {platform.system()}",
    ]


def _drivers() -> list[str]:
    from companion.capture.webcams import camera_drivers

    in_the_way = "remove opencv-python-headless, and " if sys.platform == "win32" else ""
    return _all_present(camera_drivers(), "OpenCV", in_the_way + _REINSTALL)


def _cameras() -> list[str]:
    from companion.capture.webcams import list_webcams

    found = [f"--camera {webcam.index}: {webcam.name}" for webcam in list_webcams()]
    return found or ["No webcam. A phone, a network camera or a photo a turn will do."]


def _video() -> list[str]:
    from companion.capture.video import video_codecs

    return _all_present(video_codecs(), "PyAV", _REINSTALL)


def _all_present(parts: dict[str, bool], library: str, advice: str) -> list[str]:
    if missing := [name for name, present in parts.items() if not present]:
        raise CompanionError(f"{library} lacks {', '.join(missing)}: {advice}.")
    return [", ".join(parts)]


def _network() -> list[str]:
    from companion.web.network.addresses import local_addresses

    addresses = local_addresses()
    return [f"A phone would connect to {addresses[0]}." if addresses else "None, so no phone can connect."]


def _sleep() -> list[str]:
    from companion.capture.awake import StayAwake

    with closing(StayAwake()) as awake:
        awake.follow(["a game"])
        return [str(awake.warning or "The computer is kept awake during a game.")]


def _models() -> list[str]:
    """Runs them on a picture of the demo, since a file can be present and still not load."""
    from companion.capture import load_picture, pictures_in
    from companion.rules import TILE_SETS
    from companion.vision import Reader

    Reader().read(load_picture(pictures_in(DEMO_PICTURES)[-1]), TILE_SETS["en"])
    files = sorted(WEIGHTS.glob("*.onnx"))
    return [f"{file.name}, {file.stat().st_size / 2**20:.1f} MB" for file in files]


def _word_lists(folder: Path) -> list[str]:
    from companion.words import WordLibrary

    return [f"{info.name}, {info.words:,} words" for info in WordLibrary(folder).every_list()]


def _data_folder(folder: Path) -> list[str]:
    try:
        nearest = next(path for path in (folder, *folder.resolve().parents) if path.exists())
        with tempfile.TemporaryFile(dir=nearest):
            free = shutil.disk_usage(nearest).free
    except OSError as error:
        raise CompanionError(
            f"{folder} cannot be written ({error.strerror}): choose another with --data."
        ) from None
    if free < _MIN_FREE_BYTES:
        raise CompanionError(f"{folder} has only {free // 2**20} MB free: make room on its disk.")
    state = "Writable" if nearest == folder else "Made at the first start"
    return [str(folder), f"{state}, {free / 2**30:.1f} GB free"]


def _print(findings: list[Finding]) -> None:
    from rich.console import Console  # the app has no terminal, and leaves rich out
    from rich.table import Table
    from rich.text import Text

    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for finding in findings:
        mark = Text("ok", "green") if finding.ok else Text("FAULT", "bold red")
        table.add_row(mark, finding.topic, Text("\n".join(finding.details)))
    Console().print(table)
