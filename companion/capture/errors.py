"""What can go wrong between a lens and a frame."""

from companion.errors import CompanionError


class BadPicture(CompanionError):
    """A picture or a folder of pictures that is missing, damaged or past a limit."""


class BadVideo(CompanionError):
    """A video that is missing, damaged or past a limit."""


class NoCamera(CompanionError):
    """A camera that does not exist, cannot be opened or has stopped sending."""


class BadProfile(CompanionError):
    """A camera profile that cannot be read or saved."""
