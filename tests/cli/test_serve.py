"""The real command in a process of its own, on loopback."""

import json
import signal
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.table import Table
from tests.capture.mjpeg import MjpegCamera
from tests.capture.scenes import eventually, plain

# The command, but with loopback standing in for the local network.
COMPANION = """
import os
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"  # or a computer with no desktop would be warned that it may sleep
from functools import partial
from companion.cli import main, serve
serve.Sharing = partial(serve.Sharing, addresses=lambda: ["127.0.0.1"])
main()
"""


@contextmanager
def serving(*arguments):
    command = [sys.executable, "-c", COMPANION, "--no-browser", "--port", "0"]
    with subprocess.Popen(
        [*command, *map(str, arguments)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            line = server.stdout.readline()
            assert line.startswith("Scrabble Companion is at http://127.0.0.1:"), server.stderr.read()
            server.url = line.split()[-1]
            yield server
        finally:
            server.terminate()


def request(server, path, body=None):
    data = None if body is None else json.dumps(body).encode()
    message = urllib.request.Request(server.url + path, data, {"Content-Type": "application/json"})
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(message, timeout=60)


def ask(server, path, body=None):
    with request(server, path, body) as answer:
        return json.load(answer)


def refusal(tmp_path, *arguments):
    result = CliRunner().invoke(main, ["serve", "--no-browser", "--data", str(tmp_path), *arguments])
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot send these signals on Windows")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_ends_it_cleanly_with_a_page_open(tmp_path, name):
    previous = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # nohup's setting would be inherited
    with serving("--camera", "none", "--data", tmp_path) as server:
        signal.signal(signal.SIGHUP, previous)
        ask(server, "/api/games", {"players": ["Ann", "Bo"]})
        ask(server, "/api/game/plays", {"at": "8D", "word": "HUMAN"})
        with request(server, "/api/events"):
            server.send_signal(getattr(signal, name))
            assert server.wait(60) == 0
        assert server.stderr.read() == ""
    with Table.open(tmp_path) as table:
        assert table.game.totals == (28, 0)


def test_a_restart_resumes_the_game_the_camera_and_the_word_list(tmp_path):
    (tmp_path / "club.txt").write_text("HUMAN\nAXE\n")
    data = tmp_path / "données du jeu"
    with MjpegCamera(plain(90), login=b"ann:sesame") as camera:
        with serving("--camera", "none", "--data", data, "--words", tmp_path / "club.txt") as server:
            ask(server, "/api/games", {"players": ["Ann", "Bo"]})
            ask(server, "/api/camera", {"camera": camera.url.replace("//", "//ann:sesame@")})
        with serving("--data", data) as server:
            assert ask(server, "/api/state")["game"]["word_list"]["name"] == "club"
            eventually(lambda: ask(server, "/api/camera")["state"] == "live")
            camera.switch_off()
            assert server.stderr.readline().startswith(f"The camera at 127.0.0.1:{camera.port} ")
            server.terminate()
            assert "sesame" not in server.stdout.read() + server.stderr.read()


def test_use_my_phone_needs_no_restart_and_outlasts_one(tmp_path):
    with serving("--camera", "none", "--data", tmp_path) as server:
        assert ask(server, "/api/camera")["sharing"] is None
        link = ask(server, "/api/camera", {"camera": "phone"})["sharing"]["links"]["camera"]
    with serving("--data", tmp_path) as server:
        assert server.stdout.readline().startswith("On other devices: http://")
        assert server.stdout.readline().strip().endswith(link.partition("/phone")[2])
        assert ask(server, "/api/camera")["camera"]["kind"] == "phone"
    (tmp_path / "network" / "token.json").unlink()  # as good as expired
    with serving("--data", tmp_path) as server:
        state = ask(server, "/api/camera")
        assert (state["camera"], state["sharing"]) == (None, None)


def test_lan_prints_a_link_that_needs_its_token(tmp_path):
    with serving("--camera", "none", "--data", tmp_path, "--lan") as server:
        server.url, _, query = server.stdout.readline().split()[-1].partition("/?")
        assert ask(server, f"/api/camera?{query}")["host"] is False
        with pytest.raises(urllib.error.HTTPError, match="401"):
            ask(server, "/api/camera")


def test_the_demo_scores_a_play_and_leaves_the_real_data_alone(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    with serving("--demo") as server:
        assert eventually(lambda: ask(server, "/api/game")["pending"])["score"] > 0
    assert list(tmp_path.rglob("*scrabble*")) == []


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert refusal(tmp_path, "--port", str(port)).startswith(f"Error: Port {port} is in use")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--camera", "97"], "There is no camera 97"),
        (["--camera", "none.mp4"], '"none.mp4" was not found'),
        (["--camera", "none", "--demo"], "leave out --camera"),
        (["--camera", "none", "--port", "0", "--words", "none.txt"], "none.txt"),
    ],
)
def test_bad_options_get_a_sentence(tmp_path, arguments, cause):
    assert cause in refusal(tmp_path, *arguments)
