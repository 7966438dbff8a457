"""Writes the small files that hold secrets: a key, a token, a camera's address."""

import os
import tempfile
from pathlib import Path


def write_private(path: Path, data: bytes) -> None:
    """Replaces the file whole or not at all. Only its owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Windows ignores a file's mode, but the file keeps the access list of the folder that it was made in.
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".new-", ignore_cleanup_errors=True) as private:
        descriptor, scratch = tempfile.mkstemp(dir=private)
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(scratch).replace(path)
