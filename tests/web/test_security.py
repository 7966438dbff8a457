import re
from types import SimpleNamespace

import pytest

from companion.web.network import tokens
from tests.club.nights import token_in
from tests.web.cameras import camera_site


@pytest.fixture
def site(tmp_path):
    with camera_site(tmp_path) as site:
        yield site


def let_in(site):
    token = token_in(site.sharing.open(site.app).links["table"])
    assert site.guest.get(f"/phone?token={token}").status_code == 200
    return token


@pytest.mark.parametrize("shared", [False, True])
def test_from_the_network_every_route_needs_the_token(site, shared):
    if shared:
        site.sharing.open(site.app)
    answers = {
        (method, rule.rule): site.guest.open(re.sub(r"<[^>]*>", "1", rule.rule), method=method).status_code
        for rule in site.app.url_map.iter_rules()
        for method in rule.methods
        if rule.rule != "/api/door"  # where a device asks for one
    }
    assert {("GET", "/static/<path:filename>"), ("GET", "/api/events"), ("POST", "/api/game/photo")} < set(
        answers
    )
    assert set(answers.values()) == {401}


@pytest.mark.parametrize("wrong", ["", "guess", "é"])
def test_a_wrong_token_is_refused_and_not_remembered(site, wrong):
    site.sharing.open(site.app)
    answer = site.guest.get("/api/game", query_string={"token": wrong})
    assert (answer.status_code, answer.headers.get("Set-Cookie")) == (401, None)
    assert "scan the QR code" in answer.json["error"]


def test_the_token_works_as_a_link_a_cookie_and_a_header(site):
    token = token_in(site.sharing.open(site.app).links["table"])
    assert site.guest.get("/api/game", headers={"Authorization": f"Bearer {token}"}).status_code == 200
    assert site.guest.get("/api/game").status_code == 401
    assert "HttpOnly" in site.guest.get(f"/phone?token={token}").headers["Set-Cookie"]
    assert site.guest.get("/api/game").status_code == 200


def test_stopping_sharing_shuts_out_old_devices_for_good(site):
    let_in(site)
    site.host.delete("/api/sharing")
    site.host.post("/api/sharing")
    assert site.guest.get("/api/game").status_code == 401


def test_the_token_outlives_a_restart_but_not_the_evening(site, monkeypatch):
    token = let_in(site)
    site.sharing.close()
    assert token_in(site.sharing.open(site.app).links["table"]) == token
    site.sharing.close()
    monkeypatch.setattr(tokens, "REUSE_SECONDS", 0)
    assert not site.sharing.tokens()
    assert token_in(site.sharing.open(site.app).links["table"]) != token


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:8750"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"},
    ],
)
def test_other_sites_are_refused_even_on_this_machine(site, headers):
    assert site.host.get("/api/game", headers=headers).status_code == 403
    assert site.host.post("/api/games", json={"players": ["A", "B"]}, headers=headers).status_code == 403
    assert site.table.game is None


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "127.0.0.1:8750", "Origin": "http://127.0.0.1:8750"},
        {"Host": "LOCALHOST"},
        {"Host": "[::1]:8750"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"},
    ],
)
def test_this_machine_needs_no_token(site, headers):
    assert site.host.get("/api/game", headers=headers).status_code == 200


@pytest.mark.parametrize("path", ["/", "/phone", "/api/game", "/nothing"])
def test_every_answer_has_a_strict_policy(site, path):
    policy = site.host.get(path).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        *(
            ("POST", "/api/camera", {"camera": choice})
            for choice in ("http://127.0.0.1:0/", "game.mp4", 0, "webcam:A")
        ),
        ("GET", "/api/cameras", None),
        ("PUT", "/api/camera/corners", {"corners": [[0, 0], [1, 0], [1, 1], [0, 1]]}),
        ("DELETE", "/api/camera/corners", None),
        ("GET", "/api/camera/frame.jpg", None),
        *((method, "/api/sharing", None) for method in ("GET", "POST", "DELETE")),
    ],
)
def test_only_the_host_chooses_addresses_files_and_sharing(site, method, path, body):
    let_in(site)
    answer = site.guest.open(path, method=method, json=body)
    assert answer.status_code == 403
    assert answer.json["error"].startswith("Only the computer")
    assert site.camera.source is None


def test_a_device_that_was_let_in_may_be_the_camera(site):
    let_in(site)
    assert site.guest.post("/api/camera", json={"camera": "phone"}).json["camera"]["kind"] == "phone"


def test_a_filming_phone_is_told_that_it_is_shut_out_before_the_table_goes_quiet(site, monkeypatch):
    let_in(site)
    answers = []
    waiting = SimpleNamespace(
        sleep=lambda _: answers.append((site.guest.get("/api/game"), site.sharing.address))
    )
    monkeypatch.setattr("companion.web.network.sharing.time", waiting)
    site.sharing.revoke(linger=1)
    ((answer, still_listening),) = answers
    assert (answer.status_code, bool(still_listening), site.sharing.address) == (401, True, None)
