"""The one thing that every source produces."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

# Asked with each frame's time before the frame is decoded.
Wanted = Callable[[float], bool]


@dataclass(frozen=True, eq=False)
class Frame:
    image: np.ndarray  # BGR, uint8, upright
    time: float  # seconds
