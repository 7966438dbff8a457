"""One frame becomes a reading: where the grid is, and probabilities for each square."""

from companion.vision.errors import NoBoard
from companion.vision.reader import Reader
from companion.vision.reading import Reading

__all__ = ["NoBoard", "Reader", "Reading"]
