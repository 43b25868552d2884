"""`frames`."""

import re
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from viewer.games.registry import frame_tree, heading_scales
from viewer.games.routes import pipelines
from viewer.geometry.conventions import formula
from viewer.geometry.working import axis_words


def frames(
    lists_pipelines: Annotated[bool, typer.Option("--pipelines", help="List what --via takes instead.")] = False,
) -> None:
    """List the frames and heading scales, with their axes and units."""
    console = Console(width=120, markup=False)
    if lists_pipelines:
        console.print(_pipeline_table())
        return
    tree = frame_tree()
    frame_table = Table("frame", "axes", "unit", "parent", box=None, pad_edge=False)
    families = {re.sub(r"\d+_\d+$", "I_J", frame.name): frame for frame in tree}
    for name, frame in families.items():
        parent = "" if frame.parent == frame.name else frame.parent
        frame_table.add_row(name, axis_words(frame, tree.transform(frame.name).linear), frame.unit, parent)
    scale_table = Table("heading scale", "meaning", "range", box=None, pad_edge=False)
    for scale in heading_scales().values():
        scale_table.add_row(scale.name, scale.description, scale.range_text)
    console.print(frame_table, "I_J stands for a tile, from 1_1 to 8_8.\n", scale_table)


def _pipeline_table() -> Table:
    table = Table("pipeline", "tool", "from", "to", "(x, y, z) becomes", "unverified", box=None, pad_edge=False)
    for each in pipelines().values():
        table.add_row(each.name, each.label, each.source.name, each.target.name, formula(each.linear), each.unverified)
    return table
