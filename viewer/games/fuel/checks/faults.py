"""What is wrong with a mesh's faces, normals and nodes."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np

from viewer.files.errors import quoted
from viewer.games.fuel.checks.winding import neighbours, normal_signs, volume_signs
from viewer.games.fuel.frames import CONVENTIONS
from viewer.games.fuel.mesh import Checkpoint, Mesh, Part
from viewer.games.fuel.picks import MeshPick
from viewer.geometry.arrays import Bools
from viewer.geometry.conventions import Convention
from viewer.geometry.numbers import counted
from viewer.rows.problems import Problem, Severity

_MOST_NODES_NAMED = 3


class MeshChecks:
    """A mesh's measures, taken once. Which faces are wrong then depends only on the convention that it is held to."""

    def __init__(self, applied: Mesh, file: Path, checkpoint: Checkpoint, *, is_still: bool) -> None:
        """The transforms of a model that is not still are its motion, so nobody is told to apply them."""
        self._is_still = is_still
        self._mesh = applied
        self._file = file
        self._normal_signs = normal_signs(applied, checkpoint)
        self._clashing, self._shell = neighbours(applied, checkpoint)
        self._volume_signs = volume_signs(applied, self._shell, checkpoint)
        self._volume_signs[np.isin(self._shell, self._shell[self._clashing])] = 0

    def held_to(self, convention: Convention) -> list[Problem]:
        return [*self._faces(convention.outward_sign, convention.label), *self._nodes]

    def unstated(self, severity: Severity) -> list[Problem]:
        """The problems of a file whose convention nobody has stated, so that either way of winding may be right."""
        if (self._volume_signs.sum() or self._normal_signs.sum()) >= 0:
            return [*self._faces(1, "the way that most of the file is wound"), *self._nodes]
        right, wrong = (", ".join(c.label for c in CONVENTIONS.values() if c.outward_sign == s) for s in (-1, 1))
        message = (
            f"its faces are wound rightly for {right}, and are inside out for {wrong}. "
            "To check it against one of them, run coordscope mesh FILE --from NAME."
        )
        note = Problem(severity, "reverse-wound", message, self._file)
        return [note, *self._faces(-1, "the way that most of the file is wound"), *self._nodes]

    def _faces(self, outward_sign: int, held_to: str) -> Iterator[Problem]:
        inside_out = self._volume_signs == -outward_sign
        yield from self._about(
            inside_out,
            Severity.ERROR,
            "inside-out",
            f"of a closed surface, wound inside out for {held_to}. The near side will be culled and the far side "
            "drawn. Unless it is a room or a sky, reverse those faces, or choose the convention that the file is in.",
        )
        yield from self._about(
            self._clashing,
            Severity.ERROR,
            "inconsistent-winding",
            "wound against a neighbour: both run the same way along their shared edge. One of each pair will be "
            "culled, leaving a hole. In Blender, use Mesh > Normals > Recalculate Outside.",
        )
        yield from self._about(
            (self._normal_signs == -outward_sign) & ~inside_out,
            Severity.WARNING,
            "normals-against-faces",
            f"with normals that point out of the back, for {held_to}. They will be lit from behind, or culled. "
            "Recalculate the normals or reverse the faces, or choose the convention that the file is in.",
        )

    def _about(self, faces: Bools, severity: Severity, code: str, rest: str) -> Iterator[Problem]:
        if faces.any():
            first = int(faces.argmax())
            message, line = f"{counted(int(faces.sum()), 'face')} {rest}", int(self._mesh.line[first])
            yield Problem(severity, code, message, self._file, line or None, MeshPick(first))

    @cached_property
    def _nodes(self) -> list[Problem]:
        """One problem for all the nodes that are mirrored and one for the rest, since one act mends them all."""
        moved = [part for part in self._mesh.parts if part.is_transformed]
        return [
            *self._about_nodes(
                [part for part in moved if part.mirrors],
                Severity.WARNING,
                "mirrored-node",
                "mirrored. An exporter that applies such a transform must also reverse the faces.",
            ),
            *self._about_nodes(
                [part for part in moved if self._is_still and not part.mirrors],
                Severity.NOTE,
                "unapplied-transform",
                "moved, turned or scaled, which an exporter that reads only vertices will lose.",
            ),
        ]

    def _about_nodes(self, parts: list[Part], severity: Severity, code: str, rest: str) -> Iterator[Problem]:
        if parts:
            names = ", ".join(quoted(part.name) for part in parts[:_MOST_NODES_NAMED])
            more = f" and {len(parts) - _MOST_NODES_NAMED:,} more" * (len(parts) > _MOST_NODES_NAMED)
            cure = "For that, apply the transforms in Blender" + ", or convert with --apply" * self._is_still
            message = f"{names}{more} {'is' if len(parts) == 1 else 'are'} {rest} {cure}."
            yield Problem(severity, code, message, self._file, row=MeshPick(parts[0].faces.start))
