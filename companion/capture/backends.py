"""Opens OpenCV's video back ends, quietly."""

import os
from collections.abc import Sequence

import cv2


def open_capture(target: int | str, backend: int, parameters: Sequence[int] = ()) -> cv2.VideoCapture:
    """A capture that may have failed to open: check `isOpened()`."""
    # OpenCV's warnings quote the address, with its password, and would repeat at every retry.
    if "OPENCV_LOG_LEVEL" not in os.environ:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    try:
        return cv2.VideoCapture(target, backend, list(parameters))
    except cv2.error:
        return cv2.VideoCapture()
