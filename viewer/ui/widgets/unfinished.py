"""Input that is under way: a number half typed, or a drag with the button still down.

Only the widget with the focus can hold any. Every command finishes it first, so that nothing typed is lost and
nothing begun on one row ends on another.
"""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication


class HoldsInput:
    """A widget whose input takes effect only when it is finished."""

    @property
    def has_input(self) -> bool:
        raise NotImplementedError

    def finish_input(self) -> bool:
        """Returns False if the input was refused."""
        raise NotImplementedError


def is_input_under_way() -> bool:
    return isinstance(focused := QApplication.focusWidget(), HoldsInput) and focused.has_input


def finish_input() -> bool:
    """Returns False if there was input and it was refused."""
    return not isinstance(focused := QApplication.focusWidget(), HoldsInput) or focused.finish_input()


def as_command(act: Callable[[], object]) -> Callable[[], None]:
    """A command does not go on over a refused number, or the user would take that for saved."""

    def command() -> None:
        if finish_input():
            act()

    return command
