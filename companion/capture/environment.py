"""OpenCV's settings that exist only as environment variables. Some are read as `cv2` is imported."""

import os

# With hardware transforms on, Media Foundation takes minutes to open some webcams.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
# FFmpeg writes to standard error by itself, and may quote an address with its password.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
