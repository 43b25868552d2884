"""Coordscope's public Python API. Everything else in the package is internal, and may change.

Bad input raises `ValueError`, with the message that the command line would print.
"""

import logging
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from viewer.changes.diff import Diff
from viewer.games.batch import open_to_list, problems_in
from viewer.games.ground_file import ground_point, ground_records, open_ground
from viewer.games.registry import heading_scale
from viewer.games.routes import tree_between
from viewer.geometry.rotation_forms import Form, RotationRoute

__all__ = ["check", "convert", "convert_heading", "convert_rotation", "diff", "ground", "placements"]


def convert(source: str, target: str, points: ArrayLike, *, via: str | None = None) -> NDArray[np.float64]:
    """One point, or an array with a point in its last axis, from one frame to another."""
    route = tree_between(source, target, via).route(source, target)
    given = np.atleast_1d(np.asarray(points, dtype=np.float64))
    route.source.check_count(range(given.shape[-1]))
    return route.trace(given)[-1][..., : len(route.target.axes)].copy()


def convert_rotation(
    source: str,
    target: str,
    rotations: ArrayLike,
    form_in: Form = "euler",
    form_out: Form = "euler",
    *,
    via: str | None = None,
) -> NDArray[np.float64]:
    """One rotation, or an array with a rotation in its last axis, from one frame's numbers to another's."""
    return RotationRoute(tree_between(source, target, via), source, target, form_in, form_out).converted(rotations)


def convert_heading(source: str, target: str, headings: ArrayLike) -> NDArray[np.float64]:
    """One heading, or an array of them, from one scale to another. A byte scale gives whole numbers."""
    return heading_scale(target).from_bearing(heading_scale(source).to_bearing(headings))


def placements(path: str | PathLike[str]) -> list[dict[str, Any]]:
    """The records of `coordscope list --json` for a file or folder. What is left out is logged as a warning."""
    batch = open_to_list(Path(path))
    for line in batch.omissions():
        logging.getLogger(__name__).warning("%s", line)
    return list(batch.records())


def check(*paths: str | PathLike[str]) -> list[dict[str, Any]]:
    """The records of `coordscope check --json`."""
    return [problem.record() for problem in problems_in([Path(path) for path in paths])]


def diff(
    old: str | PathLike[str],
    new: str | PathLike[str] | None = None,
    *,
    since: str | None = None,
    until: str | None = None,
) -> list[dict[str, Any]]:
    """The records of `coordscope diff --json`: for two paths, or for one `since` a git revision."""
    found = Diff.asked(Path(old), None if new is None else Path(new), since, until)
    for line in found.omissions:
        logging.getLogger(__name__).warning("not compared: %s", line)
    return list(found.records())


def ground(path: str | PathLike[str], points: ArrayLike) -> list[dict[str, Any]]:
    """The records of `coordscope ground --json`, one for each point. A point is (x, z) or (x, y, z)."""
    given = np.atleast_1d(np.asarray(points, dtype=np.float64))
    cases = given.reshape(-1, given.shape[-1]).tolist() if given.size else []
    surface = open_ground(Path(path))
    for caveat in surface.caveats:
        logging.getLogger(__name__).warning("%s", caveat)
    return ground_records(surface, [ground_point(case) for case in cases])
