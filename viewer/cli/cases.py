"""A command's cases: the one on its command line, or else one a line from standard input."""

from collections.abc import Callable, Iterable, Sequence

from viewer.cli.streams import input_lines
from viewer.files.errors import InputError
from viewer.geometry.transform import FrameError


def answer_each(words: Sequence[str] | None, answer: Callable[[str], str]) -> None:
    """Prints each case's answer. Empty lines and rows are passed over; the first bad one stops the run."""
    if words:
        refuse_options(words)
        print(answer(" ".join(words)))
        return
    for number, line in enumerate(input_lines(), 1):
        if line.strip("\ufeff \t,;"):
            try:
                print(answer(line), flush=True)
            except (InputError, FrameError) as error:
                raise InputError(f"line {number} of standard input: {error}") from error


def refuse_options(words: Iterable[str]) -> None:
    """Refuses unknown options, which arrive among a command's arguments as negative numbers do."""
    if unknown := [word for word in words if word.startswith("--")]:
        raise InputError(f"there is no option {unknown[0]}")
