"""How reading and writing fail."""

from pathlib import Path

OUT_OF_MEMORY = "there is not enough memory for this; close other programs, or split the file"


class InputError(ValueError):
    """Something that the user gave cannot be used. Its text is one line, fit to show as it is."""

    def __init__(self, cause: str, file: Path | None = None, line: int | None = None) -> None:
        super().__init__(f"{place_text(file, line)}: {cause}" if file else cause)
        self.cause = cause
        self.file = file
        self.line = line


class NothingToShowError(InputError):
    """A sound file that holds nothing to open. To `check` it is a note with this code."""

    def __init__(self, code: str, cause: str, file: Path, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.code = code


def unreadable(error: OSError, path: Path) -> InputError:
    """The refusal for an error that was met in or under a path."""
    return InputError(f"cannot be read: {error.strerror}", Path(error.filename or path))


def place_text(file: Path | str, line: int | None) -> str:
    return f"{file}:{line}" if line else str(file)


def quoted(text: str) -> str:
    """A piece of the user's text, short enough for a message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")
