"""The curves by which the terrain's rules fade in and out."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Single = np.float32
Singles = NDArray[np.float32]


def mix(start: Singles, end: Singles, share: Singles) -> Singles:
    return (end - start) * share + start


def smooth(share: Singles) -> Singles:
    return (3 - 2 * share) * share * share


def ease(share: Singles, curve: int) -> Singles:
    """A share from 0 to 1, bent by one of the four curves that a file names by number."""
    match curve:
        case 1:
            return share * share
        case 2:
            return np.sqrt(share)
        case 3:
            return smooth(share)
    return share


@dataclass(frozen=True)
class Band:
    """The values strictly between two limits. A `feather` of 1 fades all the way to the middle."""

    low: Single
    high: Single
    feather: Single

    def share(self, values: Singles) -> Singles:
        depth = np.minimum(values - self.low, self.high - values)
        edge = self.feather * (self.high - self.low) * 0.5
        return np.where(depth > 0, np.minimum(depth / edge, 1), 0)
