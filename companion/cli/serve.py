"""`companion serve`: the pages, and the cameras behind them."""

import logging
import os
import sys
import tempfile
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import click
from flask import Flask

from companion.capture import choices, webcams
from companion.capture.awake import StayAwake
from companion.capture.phone import PhoneCamera
from companion.capture.profiles import Profiles
from companion.capture.sources import Source
from companion.cli.data_folder import data_option, default_data_folder
from companion.cli.stopping import StopSignals, abandon_stuck_cameras
from companion.errors import CompanionError
from companion.live import LiveCamera
from companion.records import load_tile_set
from companion.rules import TILE_SETS, TileSet
from companion.storage.archive import FIRST_BOARD
from companion.table import Table, commands
from companion.web import create_app
from companion.web.context import Site, site
from companion.web.demo import offer_demo, start_demo_game
from companion.web.network.server import Listener
from companion.web.network.sharing import CannotShare, Sharing

DEFAULT_PORT = 8750  # away from 5000 and 8000, which macOS and other tools take

_TICK_SECONDS = 0.2  # how soon a signal or a lost camera is noticed


@click.command("serve")
@click.option(
    "--demo", is_flag=True, help="Watch a rendered game being scored. Saves nothing without --data."
)
@click.option(
    "--camera",
    "choice",
    metavar="N|URL|FILE|phone|none",
    help="A webcam, an MJPEG or RTSP address, a video or a folder of photos. [default: the last used]",
)
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, metavar="P")
@data_option
@click.option("--words", metavar="NAME|FILE", help="The word list for this game and the next.")
@click.option("--tiles", metavar="SET", help="The tile set that --words is for. [default: the game's, or en]")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--lan", is_flag=True, help="Let in devices on this network that hold the token.")
def command(
    demo: bool,
    choice: str | None,
    port: int,
    data: Path | None,
    words: str | None,
    tiles: str | None,
    no_browser: bool,
    lan: bool,
) -> None:
    """Serve the table page, and keep the score from a camera."""
    if demo and choice is not None:
        raise click.UsageError("--demo is its own camera: leave out --camera.")
    if tiles is not None and words is None:
        raise click.UsageError("--tiles only says which set --words is for: choose a game's set on the page.")
    logging.basicConfig(format="%(message)s")
    ready = None if no_browser else _open_browser
    serve(port=port, data=data, demo=demo, choice=choice, words=words, tiles=tiles, lan=lan, ready=ready)


def serve(
    *,
    port: int,
    data: Path | None,
    demo: bool = False,
    choice: str | None = None,
    words: str | None = None,
    tiles: str | None = None,
    lan: bool = False,
    extend: Callable[[Flask, StopSignals], None] | None = None,
    ready: Callable[[str], None] | None = None,
) -> None:
    """Runs until it is stopped. `extend` may add routes, and `ready` is given the page's address."""
    named = choices.source_for(choice) if choice is not None else None  # refused before anything is opened

    with ExitStack() as cleanup:
        signals = cleanup.enter_context(StopSignals())
        if data is None and demo:
            data = Path(cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        folder = data or default_data_folder()
        table = cleanup.enter_context(Table.open(folder))
        camera, sharing = LiveCamera(table, Profiles(folder)), Sharing(folder)
        app = create_app(table, camera, sharing)
        served = site(app)
        offer_demo(app)
        if extend:
            extend(app, signals)
        listener = cleanup.enter_context(Listener(app, "127.0.0.1", port))
        sharing.port = listener.port
        cleanup.callback(sharing.close)
        cleanup.callback(table.close)  # before the listeners, which wait for its event streams to end
        cleanup.callback(camera.close)

        if words is not None:
            _prefer_words(table, words, tiles)
        if demo:
            source: Source | None = start_demo_game(table)
        else:
            source = named if choice is not None else _last_camera(served, FIRST_BOARD)
        camera.use(source)
        for board, each in list(served.boards.items())[1:]:
            each.camera.use(_last_camera(served, board))

        click.echo(f"Scrabble Companion is at {listener.url}")
        for notice in table.snapshot().notices:
            _warn(str(notice))
        _share(app, lan)
        if source is None and choice is None:
            click.echo("No camera is in use: on the page, choose Use my phone, or type the plays.")
        click.echo("Press Ctrl+C to stop.")
        if ready:
            ready(listener.url)
        awake, troubles = cleanup.enter_context(closing(StayAwake())), dict[str, str]()
        while not signals.received:
            _report_cameras(served, troubles)
            _keep_awake(served, awake)
            if sharing.end_expired() and lan:
                _share(app, lan)
            webcams.show_permission_prompts()
            time.sleep(_TICK_SECONDS)
    abandon_stuck_cameras()


def _prefer_words(table: Table, words: str, tiles: str | None) -> None:
    """Makes this the list for new games, and for the unfinished game if there is one."""
    game = table.game
    tile_set: TileSet = load_tile_set(tiles) if tiles else game.tile_set if game else TILE_SETS["en"]
    word_list = table.word_library.resolve(words, tile_set, _warn)
    if word_list is not None:
        table.choices.preferred_word_list = word_list.name
        if game and not game.is_over and table.current().record.word_list != word_list.name:
            table.run(commands.SetWordList(word_list=table.word_library.open(word_list.name, game.tile_set)))


def _last_camera(served: Site, board: str) -> Source | None:
    try:
        if choice := Profiles(served.camera_folder(board)).last_choice():
            source = choices.source_for(choice)
        else:  # among several boards, a guess could take another's webcam
            source = choices.likeliest_webcam() if len(served.boards) == 1 else None
    except CompanionError as error:
        _warn(_about(board, served, str(error)))
        return None
    # After a restart in mid-game the phone carries on. On another day, the network stays shut until asked.
    let_in = any(token.board == board and not token.watching for token in served.sharing.tokens())
    return None if isinstance(source, PhoneCamera) and not let_in else source


def _share(app: Flask, lan: bool) -> None:
    served, sharing = site(app), site(app).sharing
    try:
        for board, each in served.boards.items():
            if lan or isinstance(each.camera.source, PhoneCamera):
                share = sharing.open(app, board=board)
                click.echo(_about(board, served, f"On other devices: {share.links['table']}"))
                click.echo(_about(board, served, f"As the camera:    {share.links['camera']}"))
                click.echo(_about(board, served, f"On a TV, type:    {share.short_address}"))
        if not all(token.is_first for token in sharing.tokens()):  # other boards, viewers or a TV were let in
            sharing.resume(app)
            click.echo("The links that were given out before the restart still work.")
    except CannotShare as error:
        _warn(str(error))


def _about(board: str, served: Site, sentence: str) -> str:
    return f"{served.club.boards.title(board)}: {sentence}" if len(served.boards) > 1 else sentence


def _open_browser(url: str) -> None:
    # With no desktop, Python would start a text browser in this very terminal.
    if sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def _report_cameras(served: Site, troubles: dict[str, str]) -> None:
    for board, each in served.boards.items():
        status = each.camera.status
        if status.tone == "bad" and str(status.message) != troubles.get(board):
            troubles[board] = str(status.message)
            _warn(_about(board, served, troubles[board]))
        elif board in troubles and status.state == "live":
            del troubles[board]
            _warn(_about(board, served, "The camera is working again."))


def _keep_awake(served: Site, awake: StayAwake) -> None:
    states = [each.table.snapshot().state for each in served.boards.values()]
    awake.follow([(state.id, state.revision) for state in states if state and not state.game.is_over])
    if awake.warning and not served.sleep_warning:
        _warn(str(awake.warning))
    served.sleep_warning = awake.warning


def _warn(sentence: str) -> None:
    click.echo(sentence, err=True)
