"""Pictures, folders, videos and cameras become timed frames. Nothing here knows about the game."""

import os

# With hardware transforms on, Media Foundation takes minutes to open some webcams. Set before cv2 loads.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")

from companion.capture.errors import BadPicture, BadVideo
from companion.capture.folders import pictures_in
from companion.capture.frames import Frame
from companion.capture.pictures import decode_picture, load_picture
from companion.capture.video import VideoFile

__all__ = ["BadPicture", "BadVideo", "Frame", "VideoFile", "decode_picture", "load_picture", "pictures_in"]
