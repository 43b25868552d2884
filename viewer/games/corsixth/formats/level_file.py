"""The .level file: settings as text, of which only the one that names the map matters here."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from viewer.files.errors import InputError, NothingToShowError, quoted
from viewer.files.store import Store
from viewer.files.text import TextFile
from viewer.rows.problems import Problem, Severity

#: Theme Hospital's own maps are LEVEL.L1, LEVEL.L2 and so on.
ORIGINAL_MAP = re.compile(r"level\.l\d+", re.IGNORECASE)
_SHARED_FOLDERS = ("Campaigns", "Levels")
# The game takes the first match anywhere in the text, and falls back on the older name of the setting.
# The % that levels write before it is an escape in the game's Lua pattern, and so is not needed.
_AS_THE_GAME_READS = (re.compile(r'MapFile ?= ?"([^"]*)"'), re.compile(r'LevelFile ?= ?"([^"]*)"'))
_AS_PEOPLE_TYPE = re.compile(r"""(?:Map|Level)File\s*=\s*["'“‘]?([^"'“”‘’\s][^"“”]*?)["'”’]?\s*$""", re.IGNORECASE)  # noqa: RUF001
ORIGINAL_LEVEL = re.compile(r"original\d+", re.IGNORECASE)
_LONGEST_LINE = 1000


@dataclass(frozen=True)
class _Naming:
    line: int
    name: str
    is_recognised: bool


def map_named_by(text: TextFile, store: Store) -> tuple[Path, list[Problem]]:
    """The map that the game would load for a level, and what is doubtful about the way it is named."""
    level, namings = text.path, _namings(text)
    if not namings and ORIGINAL_LEVEL.fullmatch(level.stem):
        raise NothingToShowError("original-level", "this adjusts a level of Theme Hospital, and needs no map", level)
    if not namings:
        raise InputError('no line names a map; a level needs one like %MapFile = "name.map"', level)
    taken = namings[0]
    name, doubts = PureWindowsPath(taken.name), list(_doubts(text, namings))
    is_original = ORIGINAL_MAP.fullmatch(name.name)
    if (found := _find_map(level, name, store)) is None:
        if is_original and not doubts:
            cause = (
                f"the map {quoted(name.name)} is in Theme Hospital's own data; to check it, unpack it beside the level"
            )
            raise NothingToShowError("original-level", cause, level, taken.line)
        where = "Theme Hospital's own, and is not here" if is_original else "not in this level's folder"
        advice = "; ".join(doubt.message.removesuffix(".") for doubt in doubts) or "put it there, or open it"
        raise InputError(f"the map {quoted(name.name)} is {where}; {advice}", level, taken.line)
    if found.name != name.name and not is_original:
        message = (
            f"the level names {quoted(name.name)}, but the file is {quoted(found.name)}. "
            "Where file names are case-sensitive the game may not find it. Spell them alike."
        )
        doubts.append(Problem(Severity.WARNING, "map-name-case", message, level, taken.line))
    return found, doubts


def _namings(text: TextFile) -> list[_Naming]:
    """The places that name a map in the first of the forms that occurs at all."""
    lines = [(number, line) for number, line in enumerate(text.lines(), 1) if "=" in line]
    for pattern in _AS_THE_GAME_READS:
        if found := [_Naming(number, name, True) for number, line in lines for name in pattern.findall(line)]:
            return found
    typed = ((number, _AS_PEOPLE_TYPE.search(line[:_LONGEST_LINE].rstrip())) for number, line in lines)
    return [_Naming(number, match[1], False) for number, match in typed if match]


def _doubts(text: TextFile, namings: list[_Naming]) -> Iterator[Problem]:
    taken = namings[0]
    if text.encoding.lower().startswith("utf-16"):
        message = "the level is saved as UTF-16, in which the game finds no setting. Save it as UTF-8."
        yield Problem(Severity.ERROR, "level-in-utf-16", message, text.path)
    if not taken.is_recognised:
        name = PureWindowsPath(taken.name).name
        message = f'the game does not recognise this line, so it finds no map. Write exactly %MapFile = "{name}"'
        yield Problem(Severity.ERROR, "map-line-misspelt", message, text.path, taken.line)
    elif other := next((naming for naming in namings if naming.name != taken.name), None):
        message = (
            f"the game takes the first map that is named, even in a comment: {quoted(taken.name)}, "
            f"and not {quoted(other.name)} of line {other.line}. Delete the line that is not meant."
        )
        yield Problem(Severity.WARNING, "map-named-twice", message, text.path, taken.line)


def _find_map(level: Path, name: PureWindowsPath, store: Store) -> Path | None:
    """The map beside a level, or else in the game's other folders of levels. It may be spelt in another case."""
    way_down = () if name.anchor or ".." in name.parts or "\0" in str(name) else name.parts[:-1]
    for home in _homes(level):
        for folder in (home.joinpath(*way_down), home):
            names = next(store.walk(folder), (folder, [], list[str]()))[2]
            if alike := sorted(found for found in names if found.casefold() == name.name.casefold()):
                return folder / (name.name if name.name in alike else alike[0])
    return None


def _homes(level: Path) -> Iterator[Path]:
    yield level.parent
    for height, folder in enumerate(level.absolute().parents, 1):
        if folder.name in _SHARED_FOLDERS:
            # Spelt from the level's own path, so that a map has one name however it was reached.
            root = level.parent.joinpath(*[os.pardir] * height)
            yield from (Path(os.path.normpath(root / name)) for name in _SHARED_FOLDERS)
            return
