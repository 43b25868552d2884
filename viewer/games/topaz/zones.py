"""Zones: the one that an id belongs to, and their names."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from viewer.geometry.arrays import Bools, Ints

FIRST_ID = 2**24
IDS_A_ZONE = 4096
ZONE_COUNT = 300
#: What stands for the zone of a teleport that names none outright.
COMPUTED_ZONE = "A computed zone"


def zone_of(ids: Ints) -> Ints:
    return ids // IDS_A_ZONE % IDS_A_ZONE


def line_id(key: str) -> int:
    return int.from_bytes(key.encode(), "little")


def line_key(identifier: int) -> str:
    """The four characters that a zone line's id spells, lowest byte first."""
    key = identifier.to_bytes(8, "little").rstrip(b"\0")
    return key.decode() if key.isalnum() else str(identifier)


class ZoneClues:
    """What one file says about zones. YAML and Lua know a zone by name, and such a zone has a negative number."""

    def __init__(self) -> None:
        self.numbered: list[tuple[int, str]] = []
        self.mentioned: dict[int, str] = {}
        self.votes: list[tuple[int, int]] = []

    def provisional(self, name: str) -> int:
        """The number that stands for a name: the same in every file, and after every edit."""
        number = _provisional(name)
        self.mentioned.setdefault(number, name)
        return number

    def suggest(self, provisional: int, numbers: Iterable[int]) -> None:
        """Note evidence from ids. The commonest number is taken if no table names the zone."""
        self.votes += [(provisional, number) for number in numbers if 0 <= number < ZONE_COUNT]


class Zones:
    """The zones' numbers and names, from the clues of all the open files."""

    def __init__(self, clues: Sequence[ZoneClues]) -> None:
        numbered = [pair for each in clues for pair in each.numbered]
        names = list(numbered)
        self._real: dict[int, int] = {}
        self._numbers = numbers = {plain_name(name): number for number, name in numbered}
        voted = dict(pair for pair, _ in reversed(Counter(vote for each in clues for vote in each.votes).most_common()))
        for provisional, name in (pair for each in clues for pair in each.mentioned.items()):
            self._real[provisional] = numbers.get(plain_name(name), voted.get(provisional, provisional))
            names.append((self._real[provisional], name))
        # Lua's constants have lost their case, so they name only the zones that nothing else does.
        names.sort(key=lambda pair: pair[1].isupper())
        self._names = {number: name.title() if name.isupper() else name for number, name in reversed(names)}

    def named(self, name: str) -> int:
        number = _provisional(name)
        return self._numbers.get(plain_name(name), self._real.get(number, number))

    def number(self, zone: int | str) -> int:
        return zone if isinstance(zone, int) else self.named(zone)

    def resolved(self, numbers: Ints) -> Ints:
        """The numbers, with real ones in place of provisional ones where they are known."""
        distinct, places = np.unique(numbers, return_inverse=True)
        return np.array([self._real.get(number, number) for number in distinct.tolist()], np.int64)[places]

    def exist(self, numbers: Ints) -> Bools:
        return (numbers < ZONE_COUNT) | np.isin(numbers, list(self._names))

    def name(self, number: int) -> str:
        """As the files spell it, if any does."""
        return self._names.get(number, "")

    def title(self, number: int) -> str:
        name = self.name(number).replace("_", " ")
        if number < 0:
            return name
        return f"{name} ({number})" if name else f"zone {number}"


def _provisional(name: str) -> int:
    return -1 - zlib.crc32(plain_name(name).encode())


@lru_cache(1024)
def plain_name(name: str) -> str:
    """A name without its case and punctuation: Southern_San_dOria in SQL is southern_san_doria in YAML."""
    return re.sub(r"[\W_]", "", name.lower())
