"""What the readers of the user's files share."""

from pathlib import Path


class InputError(Exception):
    """Something that the user has to put right. The message names the cause."""


def read_text(path: Path) -> str:
    """Reads a file whatever its line ends, byte order mark or stray bytes."""
    return path.read_text(encoding="utf-8-sig", errors="replace")
