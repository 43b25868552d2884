"""How a long read reports its progress and learns that it is not wanted any more."""

from dataclasses import dataclass


class Cancelled(Exception):
    """The end of a read that is not wanted any more, raised out of `Progress.report`."""


@dataclass
class Progress:
    """How far a read has come. Two threads share it: the reader reports, and the watcher polls or cancels."""

    fraction: float = 0.0
    doing: str = ""
    cancelled: bool = False

    def report(self, fraction: float, doing: str) -> None:
        if self.cancelled:
            raise Cancelled
        self.fraction, self.doing = fraction, doing
