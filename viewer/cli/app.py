"""Gathers the commands, and turns bad input into one line and exit status 2."""

import io
import sys
from collections.abc import Sequence
from pkgutil import resolve_name
from typing import NoReturn

import typer

from viewer.cli.streams import OutputError, drop_unwritable_output, guarded_output, tell
from viewer.files.errors import OUT_OF_MEMORY, InputError
from viewer.geometry.transform import FrameError

BAD_INPUT = 2

# Each is a module of this package and its function. Only the one asked for is imported.
COMMANDS = {
    "window": "window:window",
    "screenshot": "window:screenshot",
    "frames": "frames:frames",
    "convert": "convert:convert",
    "heading": "convert:heading",
    "rotation": "rotation:rotation",
    "list": "documents:list_placements",
    "check": "documents:check",
    "diff": "changes:diff",
    "ground": "ground:ground",
    "diagnose": "diagnose:diagnose",
    "facing": "facing:facing",
    "mesh": "mesh:mesh",
    "packet": "packet:packet",
    "send": "laps:send",
    "export": "laps:export",
}


def run(arguments: Sequence[str]) -> int:
    with guarded_output():
        try:
            return _run_command(arguments)
        except OutputError as error:
            # A reader that closes its pipe has had enough, as `head` does.
            return 0 if error.is_closed_pipe else _refuse(str(error))


def _run_command(arguments: Sequence[str]) -> int:
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        help="See, learn and debug game coordinates. With no command, opens the window on any PATHs given.",
    )
    app.callback()(lambda: None)
    if not arguments or arguments[0] not in (*COMMANDS, "--help"):
        arguments = ["window", *arguments]
    for name, command in COMMANDS.items():
        if arguments[0] in (name, "--help"):
            # Unknown options pass as arguments, which is how -5 gets through without a "--".
            app.command(name, context_settings={"ignore_unknown_options": True})(resolve_name(f"viewer.cli.{command}"))
    try:
        status = typer.main.get_command(app).main(list(arguments), "coordscope", standalone_mode=False)
        sys.stdout.flush()
        return int(status or 0)
    except (InputError, FrameError) as error:
        return _refuse(str(error))
    except OSError as error:
        return _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        return _refuse(OUT_OF_MEMORY)
    except typer.TyperException as error:
        return _refuse(f"{error.format_message()} See coordscope {arguments[0]} --help")


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    status = run(sys.argv[1:])
    drop_unwritable_output()
    sys.exit(status)


def _refuse(cause: str) -> int:
    tell(cause)
    return BAD_INPUT
