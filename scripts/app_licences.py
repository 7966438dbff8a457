"""Finds the licences of what the app bundles, from the files that went into it."""

import importlib.metadata
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from pathlib import Path

_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors|^METADATA$", re.IGNORECASE)
_CHECKOUT = Path(__file__).resolve().parents[1]
_OF_PYAVS_LIBRARIES = Path(__file__).with_name("av-licences")  # its wheels hold only its own


def gather_licences(bundled: Sequence[Path]) -> dict[str, Path]:
    """Each file by its name in the app's licences folder."""
    own = [_CHECKOUT / "LICENSE", *(_CHECKOUT / "companion").rglob("NOTICE")]
    own += (_CHECKOUT / "companion" / "web" / "static" / "fonts").glob("*LICENSE*")
    return {
        **{f"scrabble-companion/{file.relative_to(_CHECKOUT).as_posix()}": file for file in own},
        **{f"av-libraries/{file.name}": file for file in _OF_PYAVS_LIBRARIES.iterdir()},
        "python/LICENSE.txt": _python_licence(),
        **dict(_of_python_packages(set(bundled))),
        **dict(_of_debian_packages(bundled)),
    }


def _python_licence() -> Path:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return Path(folder, "LICENSE.txt")


def _of_python_packages(bundled: set[Path]) -> Iterator[tuple[str, Path]]:
    """With each one's METADATA, which says where its source is."""
    for package in importlib.metadata.distributions():
        files = {file.as_posix(): Path(str(file.locate())) for file in package.files or []}
        # PyInstaller's launcher becomes the program itself, and so is in no list of bundled files.
        if package.name.lower() == "pyinstaller" or not bundled.isdisjoint(files.values()):
            for name, file in files.items():
                in_folder = ".dist-info/licenses/" in name
                if (in_folder or _LICENCE.search(file.name)) and file.suffix not in (".py", ".pyc", ".pyi"):
                    yield f"{package.name}/{name.partition('/')[2] or name}", file


def _of_debian_packages(bundled: Sequence[Path]) -> Iterator[tuple[str, Path]]:
    """On Linux the app takes libraries such as OpenSSL and SQLite from the system."""
    libraries = [
        f"*/{file.name}" for file in bundled if file.parts[1:2] in (("lib",), ("usr",)) and ".so" in file.name
    ]
    if not (libraries and shutil.which("dpkg-query")):
        return
    owners = subprocess.run(
        ["dpkg-query", "--search", *libraries], capture_output=True, text=True, check=False
    )
    for package in {line.partition(":")[0] for line in owners.stdout.splitlines()}:
        if (file := Path("/usr/share/doc", package, "copyright")).is_file():
            yield f"system/{package}.txt", file
    for file in Path("/usr/share/common-licenses").iterdir():  # which those files refer to
        yield f"system/common-licenses/{file.name}", file.resolve()
