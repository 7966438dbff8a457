"""Small pictures and videos whose orientation and content a test can check."""

import struct
import time

import av
import cv2
import numpy as np


def scene(width=320, height=240):
    """Four coloured quarters, so that any turn or flip shows."""
    image = np.zeros((height, width, 3), np.uint8)
    image[: height // 2, : width // 2] = (40, 40, 210)
    image[: height // 2, width // 2 :] = (60, 190, 50)
    image[height // 2 :, : width // 2] = (200, 80, 40)
    image[height // 2 :, width // 2 :] = (220, 220, 220)
    return image


def plain(level, size=(160, 120)):
    return np.full((size[1], size[0], 3), level, np.uint8)


def jpeg(image):
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()


def assert_alike(image, expected):
    assert (image.shape, image.dtype) == (expected.shape, np.uint8)
    assert cv2.absdiff(image, expected).mean() < 5


def write_video(path, images, fps=10, codec="mpeg4", pixels="yuv420p", stamps=None):
    """`stamps` are the frames' times, in steps of 1/fps."""
    if codec == "MJPG":
        codec, pixels = "mjpeg", "yuvj420p"
    with av.open(str(path), "w") as file:
        track = file.add_stream(codec, fps, {"qmax": "2"} if codec in ("mpeg4", "mjpeg") else {})
        track.height, track.width = images[0].shape[:2]
        track.pix_fmt = pixels
        for stamp, image in zip(stamps or range(len(images)), images, strict=True):
            frame = av.VideoFrame.from_ndarray(image, format="bgr24")
            frame.pts = stamp
            file.mux(track.encode(frame))
        file.mux(track.encode())
    return path


def cut_short_video(path, images, fps=5):
    """An AVI file, whose header gives its length, with its second half missing."""
    data = write_video(path, images, fps, "MJPG").read_bytes()
    path.write_bytes(data[: len(data) // 2])
    return path


def mark_as_turned(path, quarter_turns):
    """Sets an MP4's display matrix, as a phone does: players then turn the picture clockwise."""
    cos, sin = [(1, 0), (0, 1), (-1, 0), (0, -1)][quarter_turns]
    data = bytearray(path.read_bytes())
    at = data.rindex(b"tkhd") + 44
    data[at : at + 36] = struct.pack(">9i", *(n << 16 for n in (cos, sin, 0, -sin, cos, 0, 0, 0)), 1 << 30)
    path.write_bytes(data)


def eventually(check, seconds=90):
    """The first true result of `check`. The wait is generous, so that a busy machine fails nothing."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result
