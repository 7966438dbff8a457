import re

import numpy as np
import pytest

from companion.capture import BadVideo, VideoFile, video
from tests.capture.scenes import assert_alike, cut_short_video, mark_as_turned, plain, scene, write_video


def test_only_wanted_frames_come_each_with_its_time(tmp_path):
    path = write_video(tmp_path / "a.mp4", [plain(10 * n) for n in range(20)], fps=10)
    with VideoFile(path) as file:
        assert file.duration == pytest.approx(2)
        frames = list(file.frames(lambda time: round(time * 10) % 5 == 0))
    assert [frame.time for frame in frames] == pytest.approx([0, 0.5, 1, 1.5])
    assert [frame.image.mean() for frame in frames] == pytest.approx([0, 50, 100, 150], abs=4)


@pytest.mark.parametrize(
    ("name", "codec", "pixels"),
    [
        ("a.mp4", "libx264", "yuv420p"),
        ("a.mov", "libx265", "yuv420p10le"),  # as an iPhone films
        ("a.mp4", "libsvtav1", "yuv420p"),
        ("a.webm", "libvpx-vp9", "yuv420p"),
        ("a.ts", "libx264", "yuv420p"),
    ],
)
def test_each_codec_is_read_whole_and_timed_from_its_first_frame(tmp_path, name, codec, pixels):
    picture = scene(322, 240)  # its rows are padded in memory
    path = write_video(tmp_path / name, [picture] * 4, 10, codec, pixels, stamps=[50, 51, 52, 56])
    with VideoFile(path) as file:
        frames = list(file.frames())
    assert [frame.time for frame in frames] == pytest.approx([0, 0.1, 0.2, 0.6])
    assert_alike(frames[-1].image, picture)
    assert frames[-1].image.flags.c_contiguous
    assert file.cut_short is None


def test_a_frame_that_is_not_wanted_is_not_converted(tmp_path, monkeypatch):
    monkeypatch.setattr(video.Decoder, "upright", lambda *_: pytest.fail("it was converted"))
    with VideoFile(write_video(tmp_path / "a.mp4", [scene()] * 3)) as file:
        assert list(file.frames(lambda time: False)) == []


def test_damage_in_the_middle_loses_only_the_frames_there(tmp_path):
    path = write_video(tmp_path / "a.mp4", [scene()] * 100, codec="MJPG")
    data = bytearray(path.read_bytes())
    data[len(data) // 2 : len(data) * 6 // 10] = bytes(len(data) * 6 // 10 - len(data) // 2)
    path.write_bytes(data)
    with VideoFile(path) as file:
        times = [frame.time for frame in file.frames()]
    assert 85 < len(times) < 95
    assert times[-1] == pytest.approx(9.9)


def test_a_playlist_does_not_open_the_file_that_it_names(tmp_path):
    write_video(tmp_path / "other.mp4", [scene()])
    (tmp_path / "a.mp4").write_text("ffconcat version 1.0\nfile other.mp4\n")
    with pytest.raises(BadVideo, match="is not a video"):
        VideoFile(tmp_path / "a.mp4")


@pytest.mark.parametrize("quarter_turns", [1, 2, 3])
def test_rotation_metadata_is_applied(tmp_path, quarter_turns):
    path = write_video(tmp_path / "a.mp4", [np.rot90(scene(), quarter_turns).copy()] * 2)
    mark_as_turned(path, quarter_turns)
    with VideoFile(path) as file:
        assert_alike(next(file.frames()).image, scene())


def test_spaces_accents_and_capitals_in_the_path(tmp_path):
    path = write_video(tmp_path / "a.mp4", [scene()]).rename(tmp_path / "Soirée 100%d.MP4")
    with VideoFile(path) as file:
        assert_alike(next(file.frames()).image, scene())


@pytest.mark.parametrize("name", ["notes.mp4", "notes.txt"])
def test_a_file_that_is_no_video_gets_one_sentence(tmp_path, name, capfd):
    (tmp_path / name).write_text("Ann played HUMAN for 28.\n" * 200)
    with pytest.raises(BadVideo, match="is not a video"):
        VideoFile(tmp_path / name)
    assert capfd.readouterr().err == ""


def test_a_video_that_stops_before_its_stated_end_gives_its_frames_and_a_warning(tmp_path):
    with VideoFile(cut_short_video(tmp_path / "a.avi", [scene()] * 100), "a.avi") as file:
        assert 40 < len(list(file.frames())) < 60
    assert re.match(r"a\.avi is cut short or damaged: it stops at 0:(09|10) of 0:20", str(file.cut_short))
    with VideoFile(write_video(tmp_path / "b.avi", [scene()] * 100, 5, "MJPG")) as file:
        assert (len(list(file.frames())), file.cut_short) == (100, None)


def test_a_missing_video(tmp_path):
    with pytest.raises(BadVideo, match="There is no video file"):
        VideoFile(tmp_path / "none.mp4")


def test_too_large_frames_are_refused_on_opening(tmp_path, monkeypatch):
    monkeypatch.setattr(video, "MAX_FRAME_PIXELS", 1000)
    with pytest.raises(BadVideo, match="lower resolution"):
        VideoFile(write_video(tmp_path / "a.mp4", [scene()]))
