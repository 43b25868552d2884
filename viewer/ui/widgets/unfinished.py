"""Input that is under way: a number half typed, or a drag with the button still down.

Only the widget with the focus can hold any. Every command finishes it first, so that nothing typed is lost and
nothing begun on one row ends on another.
"""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication


class HoldsInput:
    """A widget whose input takes effect only when it is finished."""

    def finish_input(self) -> None:
        raise NotImplementedError


def finish_input() -> None:
    if isinstance(focused := QApplication.focusWidget(), HoldsInput):
        focused.finish_input()


def as_command(act: Callable[[], object]) -> Callable[[], None]:
    def command() -> None:
        finish_input()
        act()

    return command
