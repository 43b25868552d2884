"""The two reference tables: each game's wiki against its engine, and all the conventions side by side."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from viewer.files.bundled import resource
from viewer.games.coordinates import Coordinates
from viewer.games.registry import GAME_KEYS, coordinates, frame_tree
from viewer.geometry.frames import Frame
from viewer.geometry.working import axis_words

CONVENTION_COLUMNS = ("frame", "axes", "hand", "unit", "heading", "quaternion", "front face", "UV (0, 0)")
CONVENTION_NOTE = (
    "For tools and engines with no compass, north is into the screen in the usual front view and east is to the "
    "right. A dash means that the system does not say. * is unverified."
)


@dataclass(frozen=True)
class ConventionRow:
    frame: Frame
    cells: tuple[str, ...]


def wiki_and_engine(key: str) -> Sequence[Sequence[str]]:
    """Rows of (topic, what the community wiki says, what the engine does)."""
    tables: dict[str, list[list[str]]] = tomllib.loads(resource("wiki_and_engine.toml").read_text(encoding="utf-8"))
    return tables.get(key, ())


def convention_rows() -> Iterator[ConventionRow]:
    for game in map(coordinates, GAME_KEYS):
        for frame in game.frames:
            if not frame.placed and not frame.name.endswith(".front"):
                yield ConventionRow(frame, _cells(game, frame))


def conventions_page() -> str:
    """docs/conventions.md."""
    rows = [CONVENTION_COLUMNS, ("---",) * len(CONVENTION_COLUMNS)]
    rows += [(f"`{row.cells[0]}`", *row.cells[1:]) for row in convention_rows()]
    table = "\n".join(f"| {' | '.join(cells)} |" for cells in rows)
    made = "Generated from the model by `python -m tests.make_docs`. Learn > All conventions shows it with gizmos."
    return f"# Conventions\n\n{made}\n\n{table}\n\n{CONVENTION_NOTE}\n"


def _cells(game: Coordinates, frame: Frame) -> tuple[str, ...]:
    link, is_world = frame_tree().transform(frame.name), frame.name == game.world
    hand = "flat" if len(frame.axes) == 2 else "left" if link.mirrors else "right"
    axes = axis_words(frame, link.linear) if link.keeps_angles else "x right, y down the screen"
    heading = game.heading.description if is_world and game.heading.name != "compass" else "-"
    convention = next((known for known in game.conventions if known.name == frame.name), None)
    if convention is None:
        return frame.name, axes, hand, frame.unit, heading, (is_world and game.quaternion) or "-", "-", "-"
    facts = {
        "unit": "-" if convention.unit is None else frame.unit,
        "heading": heading,
        "quaternion": convention.quaternion or "-",
        "winding": convention.winding_words,
        "uv": convention.uv.replace("-", " "),
    }
    return frame.name, axes, hand, *(text + "*" * (key in convention.unverified) for key, text in facts.items())
