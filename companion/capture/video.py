"""Reads video through PyAV, whose FFmpeg has the same codecs on every system."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

import cv2
import numpy as np

from companion.capture.errors import BadVideo
from companion.capture.frames import Frame, Wanted
from companion.messages import Message

if TYPE_CHECKING:
    from av import VideoFrame

MAX_FRAME_PIXELS = 36_000_000  # above 8K video

# FFmpeg's names for decoders. Its own "av1" works only with a graphics card.
_CODECS = {"H.264": "h264", "HEVC": "hevc", "AV1": "libdav1d", "VP9": "vp9", "MJPEG": "mjpeg"}
# Left to itself, FFmpeg plays a .txt file as a film of its text, and follows a playlist to other files.
_FILE_FORMATS = (
    "mov,matroska,avi,asf,flv,mpeg,mpegts,ogg,mxf,dv,nut,gif,"
    "h264,hevc,m4v,mpegvideo,ivf,obu,mjpeg,mpjpeg,jpeg_pipe,yuv4mpegpipe"
)
_CLOCKWISE_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}
_ASSUMED_FPS = 25.0  # FFmpeg's own guess for a file that states no rate
_SHORTFALL_SECONDS = 2.5  # a whole file can state this much more: a longer sound track, or a trimmed start


def video_codecs() -> dict[str, bool]:
    """The codecs that phones and cameras use, and whether each can be read here."""
    import av

    return {name: decoder in av.codecs_available for name, decoder in _CODECS.items()}


def clock_time(seconds: float) -> str:
    """A place in a video, as a player shows it: 75:05."""
    return "{}:{:02}".format(*divmod(round(seconds), 60))


class Decoder:
    """The picture track of a file or a stream. If there is none, it raises `refusal`."""

    def __init__(
        self,
        target: str,
        refusal: Exception,
        options: dict[str, str],
        timeouts: tuple[float, float] | None = None,
    ) -> None:
        import av  # slow to load, and photos do not need it

        try:
            self.container = av.open(
                target, container_options=options, timeout=timeouts, metadata_errors="replace"
            )
        except av.FFmpegError:
            raise refusal from None  # FFmpeg's own sentence quotes the address, with its password
        tracks = [
            track
            for track in self.container.streams.video
            if track.codec_context and not track.disposition & av.stream.Disposition.attached_pic
        ]
        if not tracks:
            self.container.close()
            raise refusal
        self.track = tracks[0]
        self._converter = av.video.reformatter.VideoReformatter()

    def decoded(self) -> Iterator["VideoFrame"]:
        """Every frame, in the codec's own colours. It steps over damage, and ends where reading fails."""
        import av

        with suppress(av.FFmpegError):
            for packet in self.container.demux(self.track):
                with suppress(av.FFmpegError):
                    yield from packet.decode()

    def upright(self, frame: "VideoFrame") -> np.ndarray:
        """As BGR. A phone films as its sensor lies, and notes how the picture is to be turned."""
        image = self._converter.reformat(frame, format="bgr24", threads=1).to_ndarray()
        turn = _CLOCKWISE_TURNS.get(-frame.rotation % 360)
        return np.ascontiguousarray(image) if turn is None else cv2.rotate(image, turn)


class VideoFile:
    """Use it in a `with` block. `duration` is in seconds, or None where the file does not say.

    Errors call it `name`. Once its frames are read, `cut_short` is a warning if they ended early.
    """

    def __init__(self, path: Path | str, name: str | None = None) -> None:
        self._name = name or str(path)
        self.cut_short: Message | None = None
        if not Path(path).is_file():
            raise BadVideo(Message("capture.video_missing", {"name": self._name}))
        refusal = BadVideo(Message("capture.not_a_video", {"name": self._name}))
        # An absolute path, so that FFmpeg cannot take a name such as "game:1.mp4" for an address.
        self._decoder = Decoder(str(Path(path).resolve()), refusal, {"format_whitelist": _FILE_FORMATS})
        track = self._decoder.track
        if track.width * track.height > MAX_FRAME_PIXELS:
            self.close()
            raise BadVideo(Message("capture.video_too_large", {"name": self._name}))
        track.thread_type = "AUTO"
        self._frame_seconds = 1 / float(track.average_rate or _ASSUMED_FPS)
        self._first_tick, self._tick_seconds = track.start_time or 0, track.time_base or 0
        self._frame_count = track.frames  # 0 where the file does not say
        container = self._decoder.container
        microseconds = container.duration or 0
        if microseconds and "matroska" in container.format.name:  # it states its end, not its length
            microseconds -= container.start_time or 0
        self.duration: float | None = self._frame_count * self._frame_seconds or microseconds / 1e6 or None

    def frames(self, wanted: Wanted = lambda time: True) -> Iterator[Frame]:
        """The frames whose time is wanted. The others are never converted to BGR."""
        time, count = -self._frame_seconds, 0
        for frame in self._decoder.decoded():
            count += 1
            # Phones film at a varying rate, so the stamp is trusted wherever it moves forward.
            stamp = 0 if frame.pts is None else float((frame.pts - self._first_tick) * self._tick_seconds)
            time = stamp if stamp > max(time, 0) else time + self._frame_seconds
            if wanted(time):
                yield Frame(self._decoder.upright(frame), time)
        if not count:
            raise BadVideo(Message("capture.video_empty", {"name": self._name}))
        if self.duration and count != self._frame_count and time < self.duration - _SHORTFALL_SECONDS:
            end, length = clock_time(time), clock_time(self.duration)
            self.cut_short = Message(
                "capture.video_cut_short", {"name": self._name, "end": end, "length": length}
            )

    def close(self) -> None:
        self._decoder.container.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
