"""What is said of a Lua script in any game."""

from collections.abc import Sequence
from pathlib import Path

from viewer.files.errors import NothingToShowError
from viewer.files.lua.script import Script
from viewer.files.lua.values import Value
from viewer.geometry.numbers import counted
from viewer.rows.problems import Problem, Severity


def script_problems(script: Script, computed: Sequence[Value] = ()) -> list[Problem]:
    """Why the game would not load it, and one note for the placements that are left out as `computed`."""
    path, problems = script.file.path, list[Problem]()
    if error := script.error:
        message = f"{error.cause}, so the game loads none of this file. Mend it in a text editor."
        problems.append(Problem(Severity.ERROR, "lua-syntax", message, path, error.line))
    elif script.file.encoding.lower().startswith("utf-16"):
        message = "this is saved as UTF-16, which Lua cannot read, so the game loads none of it. Save it as UTF-8."
        problems.append(Problem(Severity.ERROR, "lua-syntax", message, path, 1))
    return [*problems, _computed_note(script, computed)] if computed else problems


def _computed_note(script: Script, computed: Sequence[Value]) -> Problem:
    first = min(computed, key=lambda value: value.start)
    are, them = ("is", "it") if len(computed) == 1 else ("are", "them")
    message = (
        f"{counted(len(computed), 'placement')} {are} computed when the script runs, "
        f"and so not drawn or checked. Look at {them} in the game."
    )
    return Problem(Severity.NOTE, "computed", message, script.file.path, script.line_of(first))


def no_placements(path: Path) -> NothingToShowError:
    return NothingToShowError("no-placements", "this Lua file has no placements that Coordscope can read", path)
