"""A command's cases: the one on its command line, or else one a line from standard input."""

import sys
from collections.abc import Callable, Sequence

from viewer.files.errors import InputError
from viewer.geometry.transform import FrameError


def answer_each(words: Sequence[str] | None, answer: Callable[[str], str]) -> None:
    """Blank lines and a spreadsheet's empty rows are passed over. The first bad line stops the run, and is named."""
    if words:
        if unknown := [word for word in words if word.startswith("--")]:
            raise InputError(f"there is no option {unknown[0]}")
        print(answer(" ".join(words)))
        return
    try:
        for number, line in enumerate((line for chunk in sys.stdin for line in chunk.splitlines()), 1):
            if line.strip("\ufeff \t,;"):
                try:
                    print(answer(line), flush=True)
                except (InputError, FrameError) as error:
                    raise InputError(f"line {number} of standard input: {error}") from error
    except UnicodeError as error:
        raise InputError(f"standard input is not {sys.stdin.encoding} text") from error
