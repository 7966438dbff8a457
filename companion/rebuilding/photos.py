"""What else the unsure squares of a photo may hold."""

from typing import TYPE_CHECKING

from companion.rules import Square
from companion.rules.board import EMPTY

if TYPE_CHECKING:  # a typed position should not wait for OpenCV
    from companion.vision.reading import Reading

_RUNNERS_UP = 2


def unsure_squares(reading: "Reading") -> dict[Square, list[str]]:
    """For `rebuild`: each unsure square's other readings, with the square that is most in doubt first."""
    tiles, others = reading.tiles, {}
    for square in reading.unsure:
        chances = zip(reading.probabilities[square].tolist(), reading.classes, strict=True)
        others[square] = sorted(
            (each for each in chances if each[1] != tiles.get(square, EMPTY)), reverse=True
        )
    by_doubt = sorted(others, key=lambda square: others[square][0], reverse=True)
    return {square: [tile for _, tile in others[square][:_RUNNERS_UP]] for square in by_doubt}
