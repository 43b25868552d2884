"""Zones: the one that an id belongs to, and their names."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from viewer.geometry.arrays import Bools, Ints

FIRST_ID = 2**24
IDS_A_ZONE = 4096
ZONE_COUNT = 300


def zone_of(ids: Ints) -> Ints:
    return ids // IDS_A_ZONE % IDS_A_ZONE


def line_key(line_id: int) -> str:
    """A zone line's id is four characters, lowest byte first."""
    key = line_id.to_bytes(8, "little").rstrip(b"\0")
    return key.decode() if key.isalnum() else str(line_id)


class Zones:
    """YAML knows a zone only by name. Such a zone has a negative number until `resolved` finds its real one."""

    def __init__(self) -> None:
        self._names: dict[int, str] = {}
        self._numbers: dict[str, int] = {}
        self._provisional: dict[str, int] = {}
        self._votes: dict[int, Counter[int]] = {}

    def name(self, number: int, name: str) -> None:
        self._names.setdefault(number, name)
        self._numbers[_plain(name)] = number

    def provisional(self, name: str) -> int:
        number = self._provisional.setdefault(_plain(name), -1 - len(self._provisional))
        self._names.setdefault(number, name)
        return number

    def suggest(self, provisional: int, numbers: Iterable[int]) -> None:
        """Evidence from ids. The commonest number is taken if no table names the zone."""
        self._votes.setdefault(provisional, Counter()).update(n for n in numbers if 0 <= n < ZONE_COUNT)

    def resolved(self, numbers: Ints) -> Ints:
        found = numbers.copy()
        for provisional in np.unique(numbers[numbers < 0]).tolist():
            name, votes = self._names[provisional], self._votes.get(provisional)
            number = self._numbers.get(_plain(name), votes.most_common(1)[0][0] if votes else provisional)
            self._names.setdefault(number, name)
            found[numbers == provisional] = number
        return found

    def exist(self, numbers: Ints) -> Bools:
        return (numbers < ZONE_COUNT) | np.isin(numbers, list(self._names))

    def title(self, number: int) -> str:
        name = self._names.get(number, "").replace("_", " ")
        if number < 0:
            return name
        return f"{name} ({number})" if name else f"zone {number}"


def _plain(name: str) -> str:
    """Southern_San_dOria in SQL is southern_san_doria in YAML."""
    return re.sub(r"[\W_]", "", name.lower())
