"""The .level file: settings as text, of which only the line that names the map matters here."""

import re
from pathlib import Path, PureWindowsPath

from viewer.files.errors import InputError, quoted
from viewer.files.problems import Problem, Severity
from viewer.files.text import TextFile

# The game takes the first match anywhere in the text, and falls back on the older name of the setting.
_AS_THE_GAME_READS = (re.compile(r'%MapFile ?= ?"([^"]*)"'), re.compile(r'%LevelFile ?= ?"([^"]*)"'))
_AS_PEOPLE_TYPE = re.compile(r"""%(?:Map|Level)File\s*=\s*["'“‘]?([^"'“”‘’\s][^"“”]*?)["'”’]?\s*$""", re.IGNORECASE)  # noqa: RUF001
_LONGEST_LINE = 1000


def map_named_by(level: Path) -> tuple[Path, list[Problem]]:
    """The map beside a level, and what is doubtful about the way it is named."""
    line, match = _map_line(level)
    name, problems = PureWindowsPath(match[1]).name, []
    if match.re is _AS_PEOPLE_TYPE:
        message = f'the game does not recognise this line, so it finds no map. Write exactly %MapFile = "{name}"'
        problems.append(Problem(Severity.ERROR, "map-line-misspelt", message, level, line))
    try:
        alike = [path.name for path in level.parent.iterdir() if path.name.casefold() == name.casefold()]
    except OSError as error:
        raise InputError(f"its folder cannot be read: {error.strerror}", level) from error
    if not alike:
        raise InputError(f"the map {quoted(name)} is not in this level's folder; put it there, or open it", level, line)
    if name not in alike:
        message = (
            f"the level names {quoted(name)}, but the file is {quoted(alike[0])}. "
            "Where file names are case-sensitive the game may not find it. Spell them alike."
        )
        problems.append(Problem(Severity.WARNING, "map-name-case", message, level, line))
        name = alike[0]
    return level.with_name(name), problems


def _map_line(level: Path) -> tuple[int, re.Match[str]]:
    lines = [(number, text[:_LONGEST_LINE]) for number, text in enumerate(TextFile(level).lines, 1) if "%" in text]
    for pattern in (*_AS_THE_GAME_READS, _AS_PEOPLE_TYPE):
        for number, text in lines:
            if match := pattern.search(text):
                return number, match
    raise InputError('no line names a map; a level needs one like %MapFile = "name.map"', level)
