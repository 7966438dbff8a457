"""Real sockets, all on loopback."""

import json
import socket
import ssl
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPSConnection, IncompleteRead
from urllib.parse import urlsplit

import pytest

from companion.web.context import MAX_OPEN_PAGES
from companion.web.network.certificate import certificate_for
from companion.web.network.server import CannotListen, Listener
from companion.web.refusals import MAX_UPLOAD_BYTES
from tests.capture.scenes import eventually
from tests.club.nights import token_in
from tests.web.cameras import camera_site

PATIENCE = 60  # seconds


@pytest.fixture
def site(tmp_path):
    with camera_site(tmp_path) as site, Listener(site.app, "127.0.0.1", 0) as listener:
        site.url, site.port = listener.url, listener.port
        site.certificate = certificate_for("127.0.0.1", tmp_path / "network")
        yield site
        site.table.close()


def connect(site, url):
    port = urlsplit(url).port
    if url.startswith("https"):
        trust = ssl.create_default_context(cafile=site.certificate)
        return closing(HTTPSConnection("127.0.0.1", port, timeout=PATIENCE, context=trust))
    return closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE))


def get(connection, path):
    connection.request("GET", path)
    return connection.getresponse()


def test_a_port_in_use_gets_one_sentence(site):
    with pytest.raises(CannotListen, match=f"Port {site.port} is in use.*--port"):
        Listener(site.app, "127.0.0.1", site.port)


def test_both_shared_ports_need_the_token(site):
    share = site.sharing.open(site.app)
    for url in (share.links["table"], share.links["camera"]):
        with connect(site, url) as connection:
            assert "scan" in json.load(get(connection, "/api/camera"))["error"]
            assert (
                json.load(get(connection, f"/api/camera?token={token_in(share.links['table'])}"))["host"]
                is False
            )


def test_a_silent_client_and_a_refused_certificate_hold_up_nobody(site, capfd, caplog):
    share = site.sharing.open(site.app)
    port = urlsplit(share.links["camera"]).port
    with socket.create_connection(("127.0.0.1", port)):
        with closing(HTTPSConnection("127.0.0.1", port)) as wary, pytest.raises(ssl.SSLCertVerificationError):
            wary.connect()
        with connect(site, share.links["camera"]) as connection:
            connection.timeout = 15  # less than the silent client is given
            assert get(connection, f"/api/game?token={token_in(share.links['table'])}").status == 200
    site.sharing.close()
    assert caplog.text + capfd.readouterr().err == ""


def test_the_certificate_is_kept_and_a_damaged_one_replaced(tmp_path):
    first = certificate_for("127.0.0.1", tmp_path).read_bytes()
    path = certificate_for("127.0.0.1", tmp_path)
    assert path.read_bytes() == first
    path.write_bytes(first[:-100])
    assert certificate_for("127.0.0.1", tmp_path).read_bytes() not in (first, first[:-100])


@pytest.mark.parametrize("sends_it", [False, True])
def test_an_upload_past_the_limit_is_refused_at_once(site, sends_it):
    with connect(site, site.url) as connection:
        body = bytes(MAX_UPLOAD_BYTES + 1) if sends_it else None
        connection.request("POST", "/api/game/photo", body, {"Content-Length": str(MAX_UPLOAD_BYTES + 1)})
        answer = connection.getresponse()
        assert answer.status == 413
        assert "over 64 MB" in json.load(answer)["error"]


def test_an_upload_of_undeclared_length_is_taken_whole_or_refused(site):
    with connect(site, site.url) as connection:
        connection.request("POST", "/api/games", iter([b'{"players": ', b'["Ann", "Bo"]}']))
        assert json.load(connection.getresponse())["players"][1]["name"] == "Bo"
        connection.request("POST", "/api/game/pass", iter([b"{}", b" " * 2**17]))
        assert "over 64 kB" in json.load(connection.getresponse())["error"]


def test_one_page_too_many_is_refused_while_the_others_are_served(site):
    with ExitStack() as pages:
        streams = [
            get(pages.enter_context(connect(site, site.url)), "/api/events")
            for _ in range(MAX_OPEN_PAGES + 1)
        ]
        assert [stream.status for stream in streams] == [200] * MAX_OPEN_PAGES + [429]
        assert get(pages.enter_context(connect(site, site.url)), "/api/game").status == 200

    def a_place_is_free():
        site.table.new_game(["Ann", "Bo"])  # a closed page is noticed when something is written to it
        with connect(site, site.url) as connection:
            return get(connection, "/api/events").status == 200

    assert eventually(a_place_is_free)


def test_stopping_sharing_ends_open_streams_and_closes_the_ports(site):
    share = site.sharing.open(site.app)
    with connect(site, share.links["table"]) as connection:
        stream = get(connection, f"/api/events?token={token_in(share.links['table'])}")
        site.sharing.revoke()
        site.table.new_game(["Private", "Bo"])
        try:
            received = stream.read()
        except IncompleteRead as cut:
            received = cut.partial
        assert b"Private" not in received
    with connect(site, share.links["table"]) as connection, pytest.raises(ConnectionRefusedError):
        connection.connect()
