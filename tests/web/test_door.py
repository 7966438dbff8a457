"""A device that types the short address, asks to be let in, and is answered on the computer."""

import pytest

from companion.web.network import door
from tests.club.nights import club_night, token_in

BROWSER = {"Accept": "text/html,application/xml;q=0.9,*/*;q=0.8,application/signed-exchange;v=b3;q=0.7"}


@pytest.fixture
def night(tmp_path):
    with club_night(tmp_path) as night:
        night.start("", "8D HUMAN", players=["Zebedee", "Bo"])
        night.post("/api/sharing")
        yield night


def knock(device, board="", address="192.0.2.7"):
    return device.post(f"{board}/api/door", environ_overrides={"REMOTE_ADDR": address})


def answer_to(device, asking, board=""):
    return device.post(f"{board}/api/door", json={"ticket": asking["ticket"]}).json["state"]


def let_in(night, may, board=""):
    device = night.device()
    asking = knock(device, board).json
    night.post(f"/api/devices/{asking['digits']}", may=may)
    assert answer_to(device, asking, board) == "admitted"
    return device, asking["digits"]


def test_a_device_that_waits_learns_nothing_and_cannot_let_itself_in(night):
    night.add_board()
    night.ask("PUT", "/api/boards/1", name="Bay window")
    tv = night.device()
    page, asking = tv.get("/"), knock(tv).json
    assert (page.status_code, "door/main.js" in page.text) == (401, True)
    assert [word for word in ("Zebedee", "HUMAN", "Bay window", "token=") if word in page.text] == []
    assert night.ask("GET", "/api/devices")["devices"] == [
        {"digits": asking["digits"], "may": None, "board": "Bay window"}
    ]
    for secret in (asking["ticket"], asking["digits"]):
        assert tv.get(f"/api/watch?token={secret}").status_code == 401
    assert tv.post(f"/api/devices/{asking['digits']}", json={"may": "play"}).status_code == 401
    assert answer_to(night.device(), {"ticket": asking["digits"]}) == "expired"
    assert (answer_to(tv, asking), tv.get("/api/game").status_code) == ("waiting", 401)


def test_a_watcher_only_watches_and_the_short_address_leads_it_there(night):
    tv, _ = let_in(night, "watch")
    assert tv.get("/").location == "/watch"
    assert tv.get("/api/watch").json["game"]["players"][0]["score"] == 28
    assert [tv.post("/api/game/pass").status_code, tv.get("/api/camera").status_code] == [403, 403]
    night.ask("DELETE", "/api/watching")  # the viewers' link is another matter
    assert tv.get("/api/watch").status_code == 200


def test_a_player_that_is_shut_out_keeps_no_way_back_and_the_others_stay(night):
    (phone, digits), (other, _) = let_in(night, "play"), let_in(night, "play")
    assert phone.post("/api/game/pass").status_code == 200
    camera, code = phone.get("/api/camera").json, phone.get("/api/sharing/table.svg").data
    assert camera["devices"] == []
    assert code != night.player("").get("/api/sharing/table.svg").data
    night.ask("DELETE", f"/api/devices/{digits}")
    assert "no longer shared" in phone.get("/api/game").json["error"]
    for link in camera["sharing"]["links"].values():
        assert night.device().get(f"/api/game?token={token_in(link)}").status_code == 401
    assert other.get("/api/game").status_code == 200


def test_a_device_is_let_in_to_the_board_that_it_asked_for_alone(night):
    window = night.add_board()
    assert night.ask("GET", f"{window}/api/camera")["sharing"]["short_address"].endswith(window)
    phone, _ = let_in(night, "play", window)
    assert [phone.get(f"{board}/api/game").status_code for board in ("", window)] == [403, 200]


def test_requests_are_few_and_refused_ones_count_against_their_device(night):
    device = night.device()
    for _ in range(door.MOST_FROM_ONE_ADDRESS):
        asking = knock(device).json
        night.ask("DELETE", f"/api/devices/{asking['digits']}")
        assert answer_to(device, asking) == "refused"
    assert knock(device).status_code == 429
    others = [knock(device, address=f"192.0.2.{n}").status_code for n in range(10, 11 + door.MOST_WAITING)]
    assert others == [200] * door.MOST_WAITING + [429]


def test_a_request_expires_and_cannot_be_granted_afterwards(night, monkeypatch):
    asking = knock(night.device()).json
    monkeypatch.setattr(door, "WAIT_SECONDS", 0)
    assert answer_to(night.device(), asking) == "expired"
    late = night.app.test_client().post(f"/api/devices/{asking['digits']}", json={"may": "play"})
    assert (late.status_code, night.ask("GET", "/api/devices")) == (404, {"devices": []})


def test_stopping_sharing_ends_devices_and_requests_and_closes_the_door(night):
    (tv, _), asking = let_in(night, "watch"), knock(night.device()).json
    night.ask("DELETE", "/api/sharing")
    assert (knock(tv).status_code, "door/main.js" in tv.get("/", headers=BROWSER).text) == (401, False)
    night.post("/api/sharing")
    assert (tv.get("/api/watch").status_code, answer_to(tv, asking)) == (401, "expired")


def test_a_device_stays_in_through_a_restart(tmp_path):
    with club_night(tmp_path) as night:
        night.post("/api/sharing")
        _, digits = let_in(night, "watch")
    with club_night(tmp_path) as night:
        assert not all(token.is_first for token in night.sharing.tokens())  # so `serve` resumes
        night.sharing.resume(night.app)
        assert night.ask("GET", "/api/devices")["devices"] == [
            {"digits": digits, "may": "watch", "board": None}
        ]
