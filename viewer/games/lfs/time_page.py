"""The stretch of time that the plots show."""

from viewer.games.lfs.lap import Lap

_FIRST_SPAN_S, _SHORTEST_SPAN_S, _LONGEST_SPAN_S = 40.0, 0.2, 600.0


class TimePage:
    """The range of the time axis. It stays still until the cursor leaves it, and then turns."""

    def __init__(self) -> None:
        self._span_s = _FIRST_SPAN_S
        self.range_s = (0.0, 0.0)

    def turn_to(self, lap: Lap, time_s: float, *, grows: bool) -> None:
        first_s, last_s = float(lap.times_s[0]), float(lap.times_s[-1])
        width_s = self._span_s if grows else min(self._span_s, max(last_s - first_s, _SHORTEST_SPAN_S))
        start_s, end_s = self.range_s
        if not (first_s <= start_s <= time_s <= end_s and abs(end_s - start_s - width_s) < 1e-6):
            start_s = max(first_s, time_s - width_s / 2 if grows else min(time_s - width_s / 2, last_s - width_s))
            self.range_s = start_s, start_s + width_s

    def zoom(self, factor: float) -> None:
        """Show less time, or more. It takes effect at the next `turn_to`."""
        self._span_s = min(max((self.range_s[1] - self.range_s[0]) / factor, _SHORTEST_SPAN_S), _LONGEST_SPAN_S)
