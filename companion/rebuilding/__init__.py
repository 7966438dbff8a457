"""Gets a game back from its last board and its paper score sheet."""

from companion.rebuilding.columns import Column, RebuildError, read_column
from companion.rebuilding.game import Difference, Rebuilt, rebuild
from companion.rebuilding.photos import unsure_squares

__all__ = ["Column", "Difference", "RebuildError", "Rebuilt", "read_column", "rebuild", "unsure_squares"]
