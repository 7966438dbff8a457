"""The word judge gives one verdict on several words, and its link opens nothing else."""

import re

from companion.web.routing import ROUTES, Who


def tablet(night):
    return night.device(night.post("/api/judge/link")["link"])


def test_several_words_get_one_verdict_that_does_not_give_the_bad_one_away(night):
    judge = tablet(night)
    good = judge.post("/api/judge", json={"words": "qi, zebra"}).json
    assert (good["headline"], list(good["definitions"])) == ("They are all words", ["QI", "ZEBRA"])
    bad = judge.post("/api/judge", json={"words": "qi zorbo zebra"}).json
    assert (bad["headline"], bad["definitions"], bad["links"]) == ("At least one is not in our list", {}, {})


def test_it_goes_by_the_list_that_the_club_plays_with(night):
    night.host.post("/api/word-lists?name=Club.txt", data=b"ZORBO\nAXE\n")
    night.start("", word_list="Club")
    assert night.post("/api/judge", words="zorbo")["acceptable"]
    assert night.post("/api/judge", words="zebra")["headline"] == "Not a word"
    assert night.post("/api/judge", words="Bär", word_list="Built-in German")["acceptable"]


def test_what_cannot_be_judged_is_refused(night):
    for body in ({"words": " , "}, {"words": "a?e"}, {"words": "qi " * 9}, {"words": "qi", "word_list": "X"}):
        assert night.host.post("/api/judge", json=body).status_code == 400


def test_the_link_reaches_no_game(night):
    game = night.start("", "8D HUMAN", players=["Annabel", "Bo"])
    boards, judge = ["", "/boards/1", "/boards/judge", night.add_board()], tablet(night)
    for route in (route for route in ROUTES if route.who not in (Who.JUDGE, Who.ANYONE)):
        path = re.sub(r"<[^>]*>", "1", route.path.replace("<game_id>", game))
        for board in boards:
            assert judge.open(board + path, method=route.method).status_code in (401, 403, 404), board + path
    for path in ("/judge", "/api/judge"):
        assert not re.search(f"Annabel|HUMAN|{game}", judge.get(path).text)


def test_players_and_viewers_cannot_use_it_to_look_words_up(night):
    for device in (night.player(""), night.viewer("")):
        assert device.post("/api/judge", json={"words": "qi"}).status_code == 403


def test_the_link_ends_by_itself_or_with_all_sharing(night):
    for path in ("/api/judge/link", "/api/boards/sharing"):
        judge = tablet(night)
        night.ask("DELETE", path)
        assert (judge.get("/api/judge").status_code, night.sharing.address) == (401, None)
