"""The window and `screenshot`: the only commands that import Qt. They do so late, so that --help works without it."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer

from viewer.files.errors import InputError
from viewer.games.batch import open_all
from viewer.games.registry import GAME_KEYS, game_for, game_named

Paths = Annotated[list[Path] | None, typer.Argument(metavar="[PATH...]", show_default=False)]

_SMALLEST, _LARGEST = (640, 480), (8000, 8000)


def window(paths: Paths = None) -> None:
    """Open the window. This is what runs when no command is named."""
    for path in paths or ():
        if not path.exists():
            raise InputError("there is no such file, folder or command; see coordscope --help", path)
        game_for(path)
    from viewer.ui.shell.application import run

    raise typer.Exit(run(paths or ()))


def screenshot(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT.png", help="The picture to write.")],
    paths: Paths = None,
    tab: Annotated[str | None, typer.Option(metavar="GAME", help=", ".join(GAME_KEYS))] = None,
    size: Annotated[str, typer.Option(metavar="WxH")] = "1280x720",
    theme: Literal["light", "dark"] = "light",
    at: Annotated[str | None, typer.Option(metavar="TEXT", help="Anything that Go to takes.")] = None,
) -> None:
    """Save the real window as a picture. Needs no display."""
    pixels, named = _read_size(size), game_named(tab) if tab else None
    documents = list(open_all(paths or ()))
    from viewer.ui.shell import application

    application.screenshot(
        documents,
        named or (documents[-1][0] if documents else game_named(next(iter(GAME_KEYS)))),
        output,
        pixels,
        theme,
        at,
    )


def _read_size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,6})[xX×](\d{1,6})", text.strip())):
        raise InputError(f"--size takes a width and a height such as 1280x720, not {text!r}")
    width, height = int(match[1]), int(match[2])
    if not (_SMALLEST[0] <= width <= _LARGEST[0] and _SMALLEST[1] <= height <= _LARGEST[1]):
        raise InputError("--size must be from {}x{} to {}x{}".format(*_SMALLEST, *_LARGEST))
    return width, height
