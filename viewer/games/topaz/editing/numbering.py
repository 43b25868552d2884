"""The ids, keys and names that new rows take."""

from collections.abc import Iterable
from itertools import count
from string import ascii_lowercase, digits

import numpy as np

from viewer.files.errors import InputError
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.formats.spawn_file import SpawnFile, SpawnKind
from viewer.games.topaz.zones import line_id

_MOST_NM_POINTS = 256  # tinyint unsigned


class Numbering:
    """Gives out what is free in a document, each only once. What a file mentions at all is not free in it, since a
    row that is broken or commented out may want its id back."""

    def __init__(self, spawns: Spawns) -> None:
        self._spawns = spawns
        self._given: set[tuple[int, int]] = set()
        self._names: set[str] = set()

    def entity(self, zone: int, file: SpawnFile) -> int:
        free = (number for number in self._spawns.free_ids(zone) if (0, number) not in self._given)
        return self._first((n for n in free if str(n) not in file.text), 0, f"id in {self._spawns.zones.title(zone)}")

    def nm_point(self, mob: int, after: int) -> int:
        spawns = self._spawns
        taken = spawns.detail[(spawns.kind == SpawnKind.NM_POINT) & (spawns.id == mob)]
        numbers = (np.arange(_MOST_NM_POINTS) + after) % _MOST_NM_POINTS
        return self._first(numbers[~np.isin(numbers, taken)].tolist(), mob, f"number below {_MOST_NM_POINTS}")

    def zone_line(self, row: int) -> int:
        """The first three characters of a key spell its zone, so they stay."""
        spawns, key = self._spawns, self._spawns.placements.name[row]
        is_spelt = len(key) == 4 and key.isalnum() and line_id(key) == spawns.id[row]
        ids = (line_id(key[:3] + last) for last in digits + ascii_lowercase if is_spelt)
        free = (number for number in ids if number not in spawns.id and str(number) not in spawns.file_of(row).text)
        return self._first(free, 0, f"key like {key}")

    def region(self, zone: int, name: str) -> str:
        taken = {*self._spawns.regions.in_zone(zone), *self._names}
        free = next(each for n in count(1) if (each := name if n == 1 else f"{name}_{n}") not in taken)
        self._names.add(free)
        return free

    def _first(self, free: Iterable[int], owner: int, what: str) -> int:
        if (number := next((number for number in free if (owner, number) not in self._given), None)) is None:
            raise InputError(f"there is no free {what} for a new row")
        self._given.add((owner, number))
        return number
