"""The app as it runs from a checkout. `scripts/check_app.py` follows the built one through an evening."""

import os
import queue
import re
import subprocess
import sys
import urllib.request
from threading import Thread

import click
import pytest

from companion.desktop import browser, launcher, server
from companion.desktop.files import AppFiles
from companion.table import Table
from tests.capture.scenes import eventually

LOCAL = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def read(url, data=None):
    with LOCAL.open(url, data, timeout=60) as response:
        return response.read().decode()


def failure_shown(files, monkeypatch):
    pages = queue.Queue()
    monkeypatch.setattr(browser.webbrowser, "open", lambda url: pages.put(read(url)))
    with pytest.raises(SystemExit):
        launcher.launch(files, 0)
    return pages.get_nowait()


def test_a_folder_that_cannot_be_made_is_named_in_the_browser(tmp_path, monkeypatch):
    (tmp_path / "in & out").touch()
    page = failure_shown(AppFiles(tmp_path / "in & out"), monkeypatch)
    assert "could not start" in page
    assert "in &amp; out" in page


def test_a_crash_is_shown_with_the_log_that_explains_it_and_the_last_log_is_kept(tmp_path, monkeypatch):
    (tmp_path / "flask.py").write_text("raise ImportError('half of the app is missing')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    files = AppFiles(tmp_path / "data")
    files.publish_address("left by a server that was killed")
    files.log.write_text("last night")

    assert str(files.log) in failure_shown(files, monkeypatch)
    assert "half of the app is missing" in files.log.read_text()
    assert (files.folder / "app.previous.log").read_text() == "last night"


@pytest.mark.skipif(sys.platform == "win32", reason="its stand-in for a browser is a shell script")
def test_the_servers_own_refusal_is_shown_once(tmp_path):
    script = tmp_path / "browser"
    script.write_text('#!/bin/sh\necho "$1" >> "$0.opened"')
    script.chmod(0o700)
    opened = tmp_path / "browser.opened"
    opened.touch()
    command = [sys.executable, "-m", "companion.desktop", "--data", tmp_path, "--port", "0"]
    with Table.open(tmp_path), subprocess.Popen(command, env={**os.environ, "BROWSER": str(script)}) as app:
        eventually(opened.read_text)
        assert "already running" in read(opened.read_text().strip())
    assert (app.returncode, len(opened.read_text().split())) == (1, 1)


def test_a_start_during_a_quit_waits_and_then_starts_afresh(tmp_path, monkeypatch):
    quitting, opened, waited = AppFiles(tmp_path), [], queue.Queue()
    monkeypatch.setattr(browser.webbrowser, "open", opened.append)
    monkeypatch.setattr(launcher, "_start_server", lambda *_: "the new server")
    monkeypatch.setattr(launcher, "_pause", lambda *_: waited.put(True))
    start = Thread(target=launcher.launch, args=(AppFiles(tmp_path), 0))
    with quitting.running:
        start.start()
        waited.get(timeout=60)
        assert opened == []
    start.join(60)
    assert opened == ["the new server"]


def test_the_log_holds_no_link_that_lets_a_device_in(tmp_path, monkeypatch):
    def serve(**options):
        click.echo("Scrabble Companion is at http://127.0.0.1:8750")
        click.echo("As the camera: https://192.0.2.1:8751/phone?token=sesame")

    monkeypatch.setattr(server, "serve", serve)
    for stream in ("stdout", "stderr"):
        monkeypatch.setattr(sys, stream, getattr(sys, stream))
    monkeypatch.setattr(server.logging, "basicConfig", lambda **options: None)
    files = AppFiles(tmp_path)
    server.run_server(files, 0)
    sys.stdout.close()
    assert re.findall(r"http\S+", files.log.read_text()) == [
        "http://127.0.0.1:8750",
        "https://192.0.2.1:8751",
    ]
