"""What is said of a Lua script in any game."""

from collections.abc import Sequence
from pathlib import Path

from viewer.files.errors import NothingToShowError
from viewer.files.lua.script import Script
from viewer.files.lua.values import Value
from viewer.geometry.numbers import counted
from viewer.rows.problems import Problem, Severity


def script_problems(script: Script, computed: Sequence[Value] = ()) -> list[Problem]:
    """Its syntax error, or one note for the placements that were left out because they are `computed`."""
    path = script.file.path
    if error := script.error:
        message = f"{error.cause}, so the game loads none of this file. Mend it in a text editor."
        return [Problem(Severity.ERROR, "lua-syntax", message, path, error.line)]
    if not computed:
        return []
    first = min(computed, key=lambda value: value.start)
    are, them = ("is", "it") if len(computed) == 1 else ("are", "them")
    message = (
        f"{counted(len(computed), 'placement')} {are} computed when the script runs, "
        f"and so not drawn or checked. Look at {them} in the game."
    )
    return [Problem(Severity.NOTE, "computed", message, path, script.line_of(first))]


def no_placements(path: Path) -> NothingToShowError:
    return NothingToShowError("no-placements", "this Lua file has no placements that Coordscope can read", path)
