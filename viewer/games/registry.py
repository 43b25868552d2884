"""The list of games, and what is built from all of them."""

from collections import deque
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from viewer.files.errors import InputError, unreadable
from viewer.files.limits import MAX_NESTING
from viewer.files.store import DISK, Store
from viewer.games.coordinates import Coordinates
from viewer.geometry.frames import FrameTree
from viewer.geometry.headings import BEARING, MATH, HeadingScale

if TYPE_CHECKING:
    from viewer.games.game import AnyGame

# In the order of the tabs. Each package has `frames.COORDINATES` and `game.GAME`.
GAME_KEYS = ("swg", "corsixth", "topaz", "fuel", "lfs")
MOST_FOLDERS = 20_000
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


def game_for(path: Path, among: Sequence["AnyGame"] = (), store: Store = DISK) -> "AnyGame":
    """The game that a file or folder belongs to, of those given or else of all."""
    try:
        if is_folder := store.is_dir(path):
            store.children(path)  # One that cannot be listed is named itself, not what a game sought in it.
        else:
            store.size(path)
    except FileNotFoundError:
        raise InputError("there is no such file or folder", path) from None
    except OSError as error:
        raise unreadable(error, path) from error
    if not is_folder and path.suffix.lower() == ".lua":
        from viewer.games.scripts import owner_of_script  # Late, since `convert` loads this module and reads no Lua.

        signs = {game: own for game in among or games() if (own := game.locator.script_signs)}
        return owner_of_script(path, signs, store)
    obstacle = None
    for is_deeper in (False, True) if is_folder else (False,):
        for game in among or map(game_named, GAME_KEYS):
            locator = game.locator.within(store)
            try:
                if locator.claims_deeper(path) if is_deeper else locator.claims(path):
                    return game
            except OSError as error:  # What one game stumbles on may be nothing to the next.
                obstacle = obstacle or error
    if obstacle:
        raise unreadable(obstacle, path) from obstacle
    raise InputError(_why_unclaimed(path, is_folder, among or games()), path)


def claims_under(
    folder: Path, among: Sequence["AnyGame"], store: Store = DISK, within: Container[Path] | None = None
) -> Iterator[tuple["AnyGame", Path]]:
    """Each game's outermost folders in or under a folder, from the top down. `within` limits those looked into.

    Below a game's folder, others are sought only two levels down, since a checkout has thousands.
    """
    waiting = deque([(folder, tuple(among), MAX_NESTING)])
    for _ in range(MOST_FOLDERS):
        if not waiting:
            return
        path, sought, levels = waiting.popleft()
        owners = [game for game in sought if _claims(game, path, store)]
        yield from ((game, path) for game in owners)
        sought, levels = tuple(game for game in sought if game not in owners), min(levels, 2) if owners else levels
        with suppress(OSError):
            below = (child for child in store.children(path) if child.name[0] != ".") if sought and levels else ()
            wanted = (child for child in below if within is None or child in within)
            waiting += [(child, sought, levels - 1) for child in wanted if _is_plain_folder(child, store)]
    raise InputError(f"this folder holds over {MOST_FOLDERS:,} folders; name the games' own in it", folder)


def others_under(folder: Path, among: Sequence["AnyGame"]) -> dict["AnyGame", Path]:
    """For each of these games that has one, the first of its folders that lies one or two levels down."""
    found: dict[AnyGame, Path] = {}
    with suppress(OSError):
        near = set(islice(chain(folder.glob("[!.]*/"), folder.glob("[!.]*/[!.]*/")), _MOST_LOOKED_AT))
        for game, path in claims_under(folder, among, within=near):
            found.setdefault(game, path)
    return found


def _claims(game: "AnyGame", path: Path, store: Store) -> bool:
    with suppress(OSError, InputError):
        return game.locator.within(store).claims(path)
    return False


def _is_plain_folder(path: Path, store: Store) -> bool:
    """Whether it is a folder and no link, which could lead in a circle."""
    with suppress(OSError):
        return store.is_dir(path) and not path.is_symlink()
    return False


def _why_unclaimed(path: Path, is_folder: bool, among: Sequence["AnyGame"]) -> str:
    for game in () if is_folder else among:
        if game.ground and path.suffix.lower() in game.ground.suffixes:
            return (
                f"this file is ground, which is drawn under the {game.coordinates.title} rows that stand on it. "
                "Open those, or ask it for heights with coordscope ground"
            )
    if is_folder and (below := others_under(path, among)):
        return f"this folder holds no game's scene or zone itself. Name one in it, such as {next(iter(below.values()))}"
    kinds = " ".join(dict.fromkeys(suffix for game in among for suffix in game.locator.suffixes))
    what = "this folder holds no game's scene or zone" if is_folder else "this is no kind of file that Coordscope reads"
    return f"{what}. It opens {kinds}"
