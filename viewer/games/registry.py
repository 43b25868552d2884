"""The list of games, and what is built from all of them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from os.path import isdir
from pathlib import Path
from pkgutil import resolve_name
from stat import S_ISDIR
from typing import TYPE_CHECKING

from viewer.files.errors import InputError, unreadable
from viewer.games.coordinates import Coordinates
from viewer.geometry.frames import FrameTree
from viewer.geometry.headings import BEARING, MATH, HeadingScale

if TYPE_CHECKING:
    from viewer.games.game import AnyGame

# In the order of the tabs. Each package has `frames.COORDINATES` and `game.GAME`.
GAME_KEYS = ("swg", "corsixth", "topaz", "fuel", "lfs")
_MOST_LOOKED_AT = 200


def coordinates(key: str) -> Coordinates:
    found: Coordinates = resolve_name(f"viewer.games.{key}.frames:COORDINATES")
    return found


@cache
def frame_tree() -> FrameTree:
    """The frames that never move."""
    return FrameTree(frame for key in GAME_KEYS for frame in coordinates(key).frames)


def frame_tree_with(*names: str) -> FrameTree:
    """The fixed frames, and those of these names that spell out a frame of the user's own."""
    spelt = (coordinates(key).spelt_frame(name) for name in dict.fromkeys(names) for key in GAME_KEYS)
    return frame_tree().extended(frame for frame in spelt if frame is not None)


def heading_scales() -> Mapping[str, HeadingScale]:
    return {scale.name: scale for scale in (BEARING, MATH, *(coordinates(key).heading for key in GAME_KEYS))}


def heading_scale(name: str) -> HeadingScale:
    if name not in heading_scales():
        raise InputError(f"there is no heading scale {name!r}; the scales are {', '.join(heading_scales())}")
    return heading_scales()[name]


@cache
def game_named(key: str) -> "AnyGame":
    if key not in GAME_KEYS:
        raise InputError(f"there is no game {key!r}; the games are {', '.join(GAME_KEYS)}")
    game: AnyGame = resolve_name(f"viewer.games.{key}.game:GAME")
    return game


def games() -> Sequence["AnyGame"]:
    return [game_named(key) for key in GAME_KEYS]


def game_for(path: Path, among: Sequence["AnyGame"] = ()) -> "AnyGame":
    """The game that a file or folder belongs to, of those given or else of all."""
    try:
        if is_folder := S_ISDIR(path.stat().st_mode):
            next(path.iterdir(), None)  # One that cannot be listed is named itself, not what a game sought in it.
    except FileNotFoundError:
        raise InputError("there is no such file or folder", path) from None
    except OSError as error:
        raise unreadable(error, path) from error
    obstacle = None
    for is_deeper in (False, True) if is_folder else (False,):
        for game in among or map(game_named, GAME_KEYS):
            try:
                if game.locator.claims_deeper(path) if is_deeper else game.locator.claims(path):
                    return game
            except OSError as error:  # What one game stumbles on may be nothing to the next.
                obstacle = obstacle or error
    if obstacle:
        raise unreadable(obstacle, path) from obstacle
    raise InputError(_why_unclaimed(path, is_folder, among or games()), path)


def others_under(folder: Path, among: Sequence["AnyGame"]) -> dict["AnyGame", Path]:
    """For each of these games that has one, the first of its folders that lies one or two levels down."""
    found: dict[AnyGame, Path] = {}
    with suppress(OSError):
        below = islice(
            (path for path in chain(folder.glob("[!.]*"), folder.glob("[!.]*/[!.]*")) if isdir(path)), _MOST_LOOKED_AT
        )
        for path in sorted(below):
            for game in among:
                with suppress(OSError, InputError):
                    if game not in found and game.locator.claims(path):
                        found[game] = path
    return found


def _why_unclaimed(path: Path, is_folder: bool, among: Sequence["AnyGame"]) -> str:
    for game in () if is_folder else among:
        if game.ground and path.suffix.lower() in game.ground.suffixes:
            return (
                f"this file is ground, which is drawn under the {game.coordinates.title} rows that stand on it. "
                "Open those, or ask it for heights with coordscope ground"
            )
    if is_folder and (below := others_under(path, among)):
        return f"this folder holds no game's scene or zone itself. Name one in it, such as {next(iter(below.values()))}"
    kinds = " ".join(suffix for game in among for suffix in game.locator.suffixes)
    what = "this folder holds no game's scene or zone" if is_folder else "this is no kind of file that Coordscope reads"
    return f"{what}. It opens {kinds}"
