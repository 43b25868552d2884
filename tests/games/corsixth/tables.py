"""The reference tables, which the engine's own code produced."""

import csv

from viewer.files.source import Source
from viewer.games.corsixth.game import GAME


def table(reference, name):
    with (reference / "corsixth" / f"{name}.csv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream))
    assert rows
    return rows


def pair(row, prefix, suffixes="xy"):
    return tuple(float(row[f"{prefix}{'_' if len(prefix) > 1 else ''}{suffix}"]) for suffix in suffixes)


def real_map(reference, name):
    return reference / "corsixth" / "data" / "maps" / name


def opened(path):
    return GAME.load([path], Source())
