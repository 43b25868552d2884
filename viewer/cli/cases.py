"""A command's cases: the one on its command line, or else one a line from standard input."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from viewer.cli.streams import input_batches
from viewer.files.errors import InputError
from viewer.geometry.transform import FrameError

Case = TypeVar("Case")


def answer_each(words: Sequence[str] | None, answer: Callable[[str], str]) -> None:
    """Prints each case's answer. Empty lines and rows are passed over; the first bad one stops the run."""
    answer_together(words, answer, lambda answers: answers)


def answer_together(
    words: Sequence[str] | None, read: Callable[[str], Case], answer: Callable[[Sequence[Case]], Iterable[str]]
) -> None:
    """`answer_each`, for cases that are cheaper by the thousand. It never waits for more lines than have come."""
    if words:
        refuse_options(words)
        print(*answer([read(" ".join(words))]))
        return
    number = 0
    for lines in input_batches():
        cases = []
        try:
            for line in lines:
                number += 1
                if line.strip("\ufeff \t,;"):
                    cases.append(read(line))
        except (InputError, FrameError) as error:
            raise InputError(f"line {number} of standard input: {error}") from error
        finally:
            if cases:
                print("\n".join(answer(cases)), flush=True)


def refuse_options(words: Iterable[str]) -> None:
    """Refuses unknown options, which arrive among a command's arguments as negative numbers do."""
    if unknown := [word for word in words if word.startswith("--")]:
        raise InputError(f"there is no option {unknown[0]}")
