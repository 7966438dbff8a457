"""Uploaded photos, through the real tracker."""

import pytest

from companion.live.reader import BoardReader, PhotoNotScored
from tests.table.scenes import type_plays
from tests.tracking.stage import OLIVE, Stage, picture


def test_a_photo_of_an_illegal_play_is_refused_each_time():
    stage = Stage(down=OLIVE)
    reader = BoardReader(stage.table, lambda: stage.tracker)
    for _ in range(2):
        with pytest.raises(PhotoNotScored, match="cover the star"):
            reader.see_photo(stage.board())
    reader.see_photo(picture(1))
    assert (stage.words, stage.questions) == (["HUMAN"], {})


def test_a_photo_that_races_with_a_tap_says_so(monkeypatch):
    stage = Stage()
    see_photo = stage.tracker.see_photo

    def slow(image, position):
        type_plays(stage.table, "8G CAT")
        return see_photo(image, position)

    monkeypatch.setattr(stage.tracker, "see_photo", slow)
    with pytest.raises(PhotoNotScored, match="send it again"):
        BoardReader(stage.table, lambda: stage.tracker).see_photo(picture(1))
    assert stage.words == ["CAT"]
