"""Finds the game of a Lua file, which several games use."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from viewer.files.lua.reader import read_script
from viewer.files.lua.signs import ScriptSigns
from viewer.files.source import Source
from viewer.files.store import DISK, Store
from viewer.rows.script_problems import no_placements

G = TypeVar("G")


def owner_of_script(path: Path, signs: Mapping[G, ScriptSigns], store: Store = DISK) -> G:
    """The game whose signs fit a file best. One that shows nobody's is refused, for its syntax error if it has one."""
    file = Source(store=store).text(path)
    evidence = {game: own.evidence(path, file.text) for game, own in signs.items()}
    if not any(map(any, evidence.values())):
        raise read_script(file).error or no_placements(path)
    return max(evidence, key=evidence.__getitem__)
