"""The stretch of time, or of a lap's distance, that the plots show."""

import math


class Page:
    """The range of the plots' level axis. It stays still until the cursor leaves it, and then turns."""

    def __init__(self, unit: str, span: float, shortest: float, longest: float = math.inf) -> None:
        self.unit = unit
        self._span, self._shortest, self._longest = span, shortest, longest
        self.range = (0.0, 0.0)

    def turn_to(self, cursor: float, first: float, last: float, *, grows: bool = False) -> None:
        """`first` and `last` are the ends of all that there is. While that `grows`, room is left for more."""
        width = self._span if grows else min(self._span, max(last - first, self._shortest))
        start, end = self.range
        if not (first <= start <= cursor <= end and abs(end - start - width) < 1e-6):
            start = max(first, cursor - width / 2 if grows else min(cursor - width / 2, last - width))
            self.range = start, start + width

    def zoom(self, factor: float) -> None:
        """Show less, or more. It takes effect at the next `turn_to`."""
        self._span = min(max((self.range[1] - self.range[0]) / factor, self._shortest), self._longest)


def time_page() -> Page:
    return Page("s", 40.0, 0.2, 600.0)


def distance_page() -> Page:
    return Page("m", math.inf, 10.0)
