import io

import pytest
from PIL import Image

from companion.rebuilding.picture import result_picture
from companion.rules import Game


def picture(name="Ann", *plays):
    game = Game.new([name, "Bo"])
    for play in plays:
        game = game.play(*play.split())
    return Image.open(io.BytesIO(result_picture(game)))


def test_it_is_a_large_png_that_shows_the_game():
    empty, played = picture(), picture("Ann", "8D HUMAN")
    assert (played.format, min(played.size) >= 600) == ("PNG", True)
    width, height = played.size
    for band in ((0, 0, width, 130), (0, 600, width, 900), (0, height - 110, width, height)):
        assert empty.crop(band).tobytes() != played.crop(band).tobytes()


@pytest.mark.parametrize("names", ["ŁŻ", "ЖЯ", "李明", "김민", "שר", "عم", "தம", "🙂🐈"])
def test_no_letter_is_drawn_as_the_box_for_a_missing_one(names):
    assert len({picture(name).tobytes() for name in names}) == 2


def test_the_longest_name_leaves_the_total_clear():
    box = (830, 0, 1080, 130)
    assert picture("W" * 60).crop(box).tobytes() == picture("W").crop(box).tobytes()
