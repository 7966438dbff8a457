"""What a challenge shows, and that each of its buttons does to the score what it says."""

import pytest

from companion.tracking.proposals import Played
from tests.table.scenes import propose, seen

LET_STAND, TAKE_OFF = "Let it stand, no penalty", "Take it off: Ann scores 0, not 52"


def challenge(api, play="8D ZORBO", mode="double", **body):
    api.start(play, settings={"challenge": mode}, **body)
    return api.post("game/challenge")["state"]["game"]


def labels(game):
    return [answer["label"] for answer in game["challenge"]["answers"]]


def tap(api, game, label):
    answer = game["challenge"]["answers"][labels(game).index(label)]
    return api.post(answer["url"].removeprefix("/api/"), **answer["body"])["state"]["game"]


@pytest.mark.parametrize(
    ("mode", "upheld", "scores", "to_move"),
    [
        ("double", "It's a word: Bo loses a turn", [52, 0], 0),
        ("five", "It's a word: Ann gains 5", [57, 0], 1),
        ("five-per-word", "It's a word: Ann gains 5", [57, 0], 1),
        ("ten", "It's a word: Ann gains 10", [62, 0], 1),
        ("minus-ten", "It's a word: Bo loses 10", [52, -10], 1),
    ],
)
def test_each_button_does_what_it_says(api, mode, upheld, scores, to_move):
    for label, after in {TAKE_OFF: ([0, 0], 1), LET_STAND: ([52, 0], 1), upheld: (scores, to_move)}.items():
        game = challenge(api, mode=mode, replace=True)
        assert labels(game) == [TAKE_OFF, LET_STAND, upheld]
        game = tap(api, game, label)
        assert (api.scores(), game["to_move"], game["challenge"]) == (*after, None)


def test_with_no_penalty_at_stake_there_is_one_way_to_let_a_play_stand(api):
    assert labels(challenge(api, mode="free")) == [TAKE_OFF, LET_STAND]


@pytest.mark.parametrize(
    ("play", "headline"),
    [("8D ZEBRA", "It's a word"), ("8D ZORBO", "Not in our list"), ("8H ZQ", "Not a word")],
)
def test_a_verdict_has_one_short_line_and_only_a_refusal_says_not_official(api, play, headline):
    shown = challenge(api, play)["challenge"]
    assert shown["verdict"]["headline"] == headline
    assert shown["text"].count("not an official") == (play != "8D ZEBRA")


def test_allowing_the_challenged_word_does_not_fine_the_challenger(api):
    challenge(api, mode="minus-ten")
    game = api.post("game/ruling", word="ZORBO", accepted=True)["state"]["game"]
    assert (api.scores(), game["challenge"]) == ([52, 0], None)


def test_a_word_that_the_table_lets_stand_is_offered_for_remembering_until_it_is(api):
    assert tap(api, challenge(api), LET_STAND)["settled"]["remember"] == ["ZORBO"]
    assert api.post("game/ruling", word="ZORBO", accepted=True)["state"]["game"]["settled"] is None


def test_a_good_word_under_no_penalty_shows_its_meaning_until_the_next_turn(api):
    game = challenge(api, "8D ZEBRA", "free")
    assert game["challenge"] is None
    assert "stripes" in game["settled"]["verdict"]["definitions"]["ZEBRA"]
    assert api.post("game/pass")["state"]["game"]["settled"] is None


def test_a_button_says_when_a_later_play_would_come_off_too(api):
    challenge(api)
    propose(api.table, Played(seen(api.table, "D9 OO")))
    game = api.get("state")["game"]
    assert labels(game)[0] == "Take it off, and what was played since: Ann scores 0, not 52"
    tap(api, game, LET_STAND)
    assert api.scores() == [52, 12]
