"""Shorthands for making a terrain and asking it things."""

from pathlib import Path

import numpy as np

from tests.examples.terrain import trn
from viewer.files.errors import InputError
from viewer.games.swg.terrain.trn_file import read_terrain

FOLDER = Path("serverdata/terrain")


def opened(data, files=None):
    """The terrain in some bytes, beside other files given by name."""

    def read(path):
        if path.name not in (files or {}):
            raise InputError("cannot be read: No such file or directory", path)
        return files[path.name]

    return read_terrain(data, FOLDER / "test.trn", read)


def planet(*layers, files=None, **header):
    return opened(trn(*layers, **header), files)


def under(terrain, spots):
    return terrain.under(np.insert(np.array(spots, float).reshape(-1, 2), 1, np.nan, axis=1))


def heights(terrain, *spots):
    return under(terrain, spots)[0].tolist()


def materials(terrain, *spots):
    return [terrain.part_name(part) for part in under(terrain, spots)[1]]
