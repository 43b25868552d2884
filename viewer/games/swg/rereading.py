"""The quick way to follow an edit that changes only poses."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from viewer.files.edits import Edit
from viewer.files.text import TextFile
from viewer.games.swg.assembly import Assembly
from viewer.games.swg.formats.sheets import reposed
from viewer.games.swg.templates import PLACEHOLDER

Texts = Mapping[Path, TextFile]


def moved_assembly(assembly: Assembly, before: Texts, after: Texts, edit: Edit) -> Assembly | None:
    """The assembly with just the edited lines' numbers read again; None if more than poses may hang on them."""
    sheets, rows, poses = {}, [], []
    starts: dict[Path, list[int]] = {}
    for splice in edit.splices:
        starts.setdefault(splice.file, []).append(splice.start)
    for file, offsets in starts.items():
        if (posed := reposed(assembly.sheets[file], after[file], before[file].lines_of(offsets), edit)) is None:
            return None
        sheets[file], indices = posed
        found = np.hstack([sheets[file].rows.position[indices], sheets[file].rows.quat_wxyz[indices]])
        for copy in assembly.copies_of[file]:
            rows.append(assembly.starts[copy] + indices)
            poses.append(found)
    moved = np.concatenate(rows)
    # Whether a cell is drawn, and whether a placeholder is one, goes by where it stands.
    if assembly.is_cell[moved].any() or any(PLACEHOLDER in assembly.rows.template[row] for row in moved):
        return None
    return assembly.moved(sheets, moved, np.concatenate(poses))
