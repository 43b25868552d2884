"""How a long read reports its progress and learns that it is not wanted any more."""

from dataclasses import dataclass


class Cancelled(Exception):
    """Raised out of `Progress.report` to unwind a read."""


@dataclass
class Progress:
    """Plain data shared by two threads: the reader reports, and the watcher polls or sets `cancelled`."""

    fraction: float = 0.0
    doing: str = ""
    cancelled: bool = False

    def report(self, fraction: float, doing: str) -> None:
        if self.cancelled:
            raise Cancelled
        self.fraction, self.doing = fraction, doing
