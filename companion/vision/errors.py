"""Why a picture gave no reading."""

from companion.errors import CompanionError


class NoBoard(CompanionError):
    """No whole board is in view. The message says why."""


class BoardCutOff(NoBoard):
    def __init__(self) -> None:
        super().__init__("Part of the board is out of view; move the camera until all four corners show.")


class Mirrored(NoBoard):
    def __init__(self) -> None:
        super().__init__("The picture is a mirror image; turn off mirroring in the camera's settings.")
