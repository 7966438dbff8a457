"""Uses the built app as a family would: a copy in another folder, with no Python on the PATH.

    uv run python -m scripts.check_app

It exits with 1 if a step fails, and then prints the app's log.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import av

from companion.desktop.files import AppFiles
from companion.messages.languages import codes
from scripts.build_app import APP, PROGRAM_IN_APP
from scripts.demo_checks import ask, check_findings, check_whole_demo, fetch, require, wait_for

_HOUSES = {
    **dict.fromkeys(("es", "it", "pt", "ro"), "CASA"),
    **{"de": "HAUS", "fr": "MAISON", "nl": "HUIS", "pl": "DOM", "sv": "HUS"},
}
_LICENSED = ["python", "pyinstaller", "onnxruntime", "av", "av-libraries", "wakepy"]
_LICENSED += ["opencv-python" if sys.platform == "win32" else "opencv-python-headless"]
# ONNX Runtime needs these, and a family's Windows may lack them, though a builder's never does.
_VISUAL_CPP = ["msvcp140.dll", "msvcp140_1.dll", "vcruntime140.dll", "vcruntime140_1.dll"]


class Computer:
    """Its browser only notes what it was asked to open."""

    def __init__(self, folder: Path, port: int) -> None:
        self.app = Path(shutil.copytree(APP, folder / APP.name, symlinks=True))
        self.files = AppFiles(folder / "data")
        self._command = [str(self.app / PROGRAM_IN_APP), f"--data={self.files.folder}", f"--port={port}"]
        self._opened = folder / "opened"
        if sys.platform == "win32":
            browser, script = folder / "browser.cmd", '@>>"%OPENED%" echo %1'
        else:
            browser, script = folder / "browser", '#!/bin/sh\necho "$1" >> "$OPENED"'
        browser.write_text(script, encoding="utf-8")
        browser.chmod(0o700)
        system = {name: os.environ[name] for name in ("SYSTEMROOT", "COMSPEC", "TEMP") if name in os.environ}
        own = {
            "PATH": folder,
            "HOME": folder,
            "USERPROFILE": folder,
            "BROWSER": browser,
            "OPENED": self._opened,
        }
        self._environment = system | {name: str(path) for name, path in own.items()}

    def start_app(self, times: int = 1) -> list[str]:
        """Starts it that many times at once, and gives the addresses that were opened."""
        self._opened.write_bytes(b"")
        starts = [subprocess.Popen(self._command, env=self._environment, cwd=self.app) for _ in range(times)]
        require([start.wait(300) for start in starts] == [0] * times, "The app starts.")
        return self._opened.read_text(encoding="utf-8").split()

    def doctor(self) -> Any:
        subprocess.run([*self._command, "--doctor"], env=self._environment, timeout=300, check=True)
        return json.loads(self.files.findings.read_bytes())

    def quit_app(self, url: str) -> None:
        ask(f"{url}/api/quit", {})
        wait_for("the app to stop", lambda: not self.files.is_running())


def main() -> None:
    with (
        tempfile.TemporaryDirectory(prefix="soirée jeux ", ignore_cleanup_errors=True) as scratch,
        socket.create_server(("127.0.0.1", 0)) as other_program,
    ):
        computer = Computer(Path(scratch), port=other_program.getsockname()[1])
        try:
            use(computer)
        except BaseException:
            with suppress(OSError):
                print(computer.files.log.read_text(encoding="utf-8"), file=sys.stderr)
                if url := computer.files.address():
                    computer.quit_app(url)
            raise


def use(computer: Computer) -> None:
    check_findings(computer.doctor())
    if sys.platform == "win32":
        bundled = {file.name.lower() for file in computer.app.glob("_internal/*.dll")}
        require(bundled.issuperset(_VISUAL_CPP), "It holds the Visual C++ runtime.")
    started = time.monotonic()
    opened = computer.start_app(times=2)
    url = opened[0]
    print(f"The page opened after {time.monotonic() - started:.1f} s, though the port was taken.")
    require(opened == [url, url], "A second start, while the first comes up, opens the same page.")
    require("data-first-start" in fetch(url), "The first start is offered.")
    require(fetch(f"{url}/phone") and fetch(f"{url}/static/app/main.js"), "The page's files are there.")

    demo = ask(f"{url}/api/demo", {})["url"]
    check_words_and_languages(url)
    require(computer.start_app() == [url], "A later start opens the same page.")
    check_whole_demo(demo)
    require("Ann" not in fetch(f"{url}/api/games"), "The demo leaves no game.")
    check_picture(url)
    check_video(url, computer.files.folder / "vidéo.mp4")
    games = ask(f"{url}/api/games")["games"]

    computer.quit_app(url)
    print("It quits from the page.")
    (url,) = computer.start_app()
    require(len(ask(f"{url}/api/games")["games"]) == len(games), "The games are kept.")
    require("data-first-start" not in fetch(url), "Someone who has played is not welcomed again.")
    computer.quit_app(url)
    licences = {folder.name.lower().replace("_", "-") for folder in computer.app.glob("**/licences/*")}
    require(licences.issuperset(_LICENSED), "It holds the licences of what it bundles.")


def check_picture(url: str) -> None:
    """Between them, these names need both fonts and the spelling out of a script that neither has."""
    ask(f"{url}/api/games", {"players": ["Łucja 棋", "ሰላም"]})
    ask(f"{url}/api/game/plays", {"at": "8D", "word": "HUMAN"})
    picture = fetch(f"{url}/api/games/{ask(f'{url}/api/game')['id']}/picture.png")
    require(picture[1:4] == "PNG", "It draws a game's picture.")


def check_video(url: str, path: Path) -> None:
    with av.open(str(path), "w") as file:
        track = file.add_stream("libx264", 5)
        file.mux(track.encode(av.VideoFrame(track.width, track.height, "yuv420p")) + track.encode())
    ask(f"{url}/api/camera", {"camera": str(path)})
    wait_for("the video to end", lambda: ask(f"{url}/api/camera")["state"] not in ("opening", "live"))
    require(ask(f"{url}/api/camera")["state"] == "ended", "It plays a video.")
    ask(f"{url}/api/camera", {"camera": "none"})


def check_words_and_languages(url: str) -> None:
    def verdict(tiles: str, word: str) -> Any:
        ask(f"{url}/api/games", {"players": ["Cy", "Di"], "tiles": tiles, "settings": {"free_lookup": True}})
        return ask(f"{url}/api/game/lookup", {"words": word})

    require(verdict("en", "OCELOTS")["definitions"].get("OCELOTS"), "A rare word has its meaning.")
    require(verdict("en", "OF")["definitions"].get("OF"), "So has a common one, from another dictionary.")
    judged = {tiles: verdict(tiles, word)["acceptable"] for tiles, word in _HOUSES.items()}
    require(all(judged.values()), f"Each language's list accepts its word for a house: {judged}.")
    require(not verdict("pl", "DMO")["acceptable"], "The Polish list refuses what is no word.")
    sentences = {ask(f"{url}/api/game/lookup", {"words": "DOM"}, code)["sentence"] for code in codes()}
    require(len(sentences) == len(codes()), f"The verdict is worded in each of {', '.join(codes())}.")
    require(all(f'lang="{code}' in fetch(url, language=code) for code in codes()), "So is the page.")


if __name__ == "__main__":
    main()
