"""The window and `screenshot`: the only commands that import Qt. They do so late, so that --help works without it."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer

from viewer.cli.streams import tell
from viewer.files.errors import InputError
from viewer.games.batch import open_all
from viewer.games.registry import GAME_KEYS, game_for, game_named, games

Paths = Annotated[list[Path] | None, typer.Argument(metavar="[PATH...]", show_default=False)]

_SMALLEST_WINDOW, _SMALLEST_FIGURE, _LARGEST = (640, 480), (200, 200), (8000, 8000)
_USUAL_WINDOW = 1280, 720
_FIGURE_SUFFIXES = ".png", ".svg", ".pdf"


def window(paths: Paths = None) -> None:
    """Open the window. This is what runs when no command is named."""
    from viewer.learn.checking import is_scene_or_lesson

    for path in paths or ():
        if not path.exists():
            raise InputError("there is no such file, folder or command; see coordscope --help", path)
        if not is_scene_or_lesson(path):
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
    since: Annotated[str | None, typer.Option(metavar="REV", help="Draw what changed since a git revision.")] = None,
    figure: Annotated[bool, typer.Option("--figure", help="The picture alone, as .png, .svg or .pdf.")] = False,
    working: Annotated[bool, typer.Option("--working", help="Put the numbers and working beside the figure.")] = False,
) -> None:
    """Save the real window as a picture, or with --figure its picture alone, for print. Needs no display."""
    pixels, named = _read_size(size, _SMALLEST_FIGURE if figure else _SMALLEST_WINDOW), game_named(tab) if tab else None
    _check_output(output, figure=figure, working=working)
    from viewer.changes.diff import documents_changed_since
    from viewer.scenes.reopening import reopened
    from viewer.scenes.saved_scene import SCENE_SUFFIX

    files = [path for path in paths or () if path.suffix.lower() != SCENE_SUFFIX]
    documents = list(documents_changed_since(files, since) if since and files else open_all(files))
    scenes = [reopened(path, games()) for path in paths or () if path not in files]
    for fault in (fault for scene in scenes for fault in scene.faults):
        tell(str(fault))
    keys = [
        GAME_KEYS[0],
        *(game.coordinates.key for game, _ in documents),
        *(scene.sight.snapshot.coordinates.key for scene in scenes),
    ]
    from viewer.ui.sharing.figure import FigureChoices
    from viewer.ui.shell import screenshot as shooting

    shot = shooting.Shot(
        documents,
        [scene.sight for scene in scenes],
        named.coordinates.key if named else keys[-1],
        _USUAL_WINDOW if figure else pixels,
        theme,
        since,
        at,
        FigureChoices(*pixels, working) if figure else None,
    )
    shooting.screenshot(shot, output)


def _check_output(output: Path, *, figure: bool, working: bool) -> None:
    suffix = output.suffix.lower()
    if figure and suffix not in _FIGURE_SUFFIXES:
        raise InputError(f"a figure's name must end in one of {', '.join(_FIGURE_SUFFIXES)}", output)
    if not figure and (working or suffix in _FIGURE_SUFFIXES[1:]):
        raise InputError(f"{'--working' if working else suffix} is only for a figure; add --figure")


def _read_size(text: str, smallest: tuple[int, int]) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,6})[xX×](\d{1,6})", text.strip())):
        raise InputError(f"--size takes a width and a height such as 1280x720, not {text!r}")
    width, height = int(match[1]), int(match[2])
    if not (smallest[0] <= width <= _LARGEST[0] and smallest[1] <= height <= _LARGEST[1]):
        raise InputError("--size must be from {}x{} to {}x{}".format(*smallest, *_LARGEST))
    return width, height
