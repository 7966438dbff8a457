from contextlib import closing
from types import SimpleNamespace

import wakepy

from companion.capture.awake import IDLE_SECONDS, StayAwake


def held():
    return [mode.name for mode in wakepy.global_modes() if mode.active]


def test_the_computer_is_awake_while_a_game_goes_on_and_not_once_it_is_left_or_over(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    clock = SimpleNamespace(now=0)
    with closing(StayAwake(lambda: clock.now)) as awake:
        for seconds, games, expected in [
            (0, [], False),
            (0, ["one play"], True),
            (IDLE_SECONDS - 1, ["two plays"], True),
            (IDLE_SECONDS - 1, ["two plays"], True),
            (2, ["two plays"], False),
            (0, ["three plays"], True),
            (0, [], False),
            (0, ["a rematch"], True),
        ]:
            clock.now += seconds
            awake.follow(games)
            assert (held(), awake.warning) == (["keep.presenting"] if expected else [], None)
    assert held() == []


def test_a_system_that_refuses_gets_a_warning_for_as_long_as_the_game_lasts(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    with closing(StayAwake()) as awake:
        awake.follow(["one play"])
        assert "cannot be kept awake" in str(awake.warning)
        awake.follow([])
        assert awake.warning is None
