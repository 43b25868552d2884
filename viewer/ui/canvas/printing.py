"""What a picture is told when it is drawn for a figure."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass
class Print:
    """Lines and lettering must be drawn as vectors, and images with `pixel_ratio` samples to a pixel.

    What is slow to make is only asked for. The figure is drawn again once a worker has made all that is `wanted`.
    """

    pixel_ratio: float
    made: dict[Hashable, Any] = field(default_factory=dict)
    wanted: dict[Hashable, Callable[[], Any]] = field(default_factory=dict)

    def slow(self, key: Hashable, work: Callable[[], T]) -> T | None:
        """The result of `work` if it has been made. It may touch no Qt object."""
        if key not in self.made:
            self.wanted[key] = work
        return self.made.get(key)

    def make(self, wanted: Mapping[Hashable, Callable[[], Any]]) -> None:
        self.made.update({key: work() for key, work in wanted.items()})
