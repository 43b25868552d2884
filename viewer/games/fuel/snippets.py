"""The probe as the text that FUEL's modders use, and that text read back for Go to."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from viewer.files.errors import InputError
from viewer.files.pasted import NUMBER, read_number, read_numbers
from viewer.games.base import Reading, reading_in
from viewer.games.fuel import storage
from viewer.games.fuel.frames import BLENDER, FUEL, spelling
from viewer.games.fuel.picks import Pick
from viewer.games.fuel.settings import FuelSnapshot
from viewer.games.fuel.stages import source_stage
from viewer.geometry.numbers import joined
from viewer.geometry.rotation import as_quaternion, from_quaternion

_MISSION = re.compile(r"(EMD_Set(?:StartPos|EndPos|Checkpoint))\b(.*)", re.IGNORECASE)
_OVERLAY = re.compile(rf"East\D*?({NUMBER})\D+South\D*?({NUMBER})\D+Alt\D*?({NUMBER})\s*m?", re.IGNORECASE)
_ELEMENT = re.compile(r"(vertex|face)\s+(\d{1,12})", re.IGNORECASE)
_OBJ_VERTEX = re.compile(r"v\s+([-+.\d].*)")


def copies(snapshot: FuelSnapshot) -> Mapping[str, str]:
    settings = snapshot.settings

    def position(frame: str, separator: str = " ") -> str:
        return joined(snapshot.probe_in(frame), 6, separator)

    in_fuel, in_blender = (snapshot.tree.rotation_in(frame.name, snapshot.probe) for frame in (FUEL, BLENDER))
    assert in_fuel is not None and in_blender is not None
    source, suffix = settings.frame_of(settings.source), snapshot.document.file.path.suffix.lower()
    quat_xyzw = joined(as_quaternion(in_fuel, "xyzw"), 6, " ")
    options = (
        f"--from {spelling(settings.source)} --to {spelling(settings.target)}" + " --keep-front" * settings.keeps_front
    )
    return {
        "Mission checkpoint": f"EMD_SetCheckpoint {position(FUEL.name)} {quat_xyzw}",
        "Blender Python": (
            f"obj.location = ({position(BLENDER.name, ', ')}); obj.rotation_mode = 'QUATERNION'; "
            f"obj.rotation_quaternion = ({joined(as_quaternion(in_blender, 'wxyz'), 6)})"
        ),
        f"OBJ vertex, in {source.label}": f"v {position(source.name)}",
        "Command for this conversion": f"coordscope mesh IN{suffix} OUT{suffix} {options}",
    }


def read_text(snapshot: FuelSnapshot, text: str) -> Sequence[Reading]:
    text = " ".join(text.split())
    if match := _MISSION.fullmatch(text):
        return (_mission(snapshot, match[1], read_numbers(match[2])),)
    if match := _OVERLAY.fullmatch(text):
        position = storage.from_debug_menu(np.array([read_number(number) for number in match.groups()]))
        explanation = f"FUEL's debug menu, in km, km and m, so x, y, z = {joined(position)}"
        return (Reading(explanation, snapshot.probe_at(FUEL.name, position.tolist())),)
    if match := _OBJ_VERTEX.fullmatch(text):
        return (reading_in(snapshot, source_stage(snapshot).frame.name, read_numbers(match[1].partition("#")[0])[:3]),)
    if match := _ELEMENT.fullmatch(text):
        return _elements(snapshot, match[1].lower(), int(match[2]))
    return ()


def _mission(snapshot: FuelSnapshot, command: str, numbers: list[float]) -> Reading:
    if len(numbers) < 3:
        raise InputError(f"{command} takes x, y and z, and this has {len(numbers)} numbers")
    pose = snapshot.probe_at(FUEL.name, numbers[:3])
    if len(numbers) >= 7 and any(numbers[3:7]):
        pose = snapshot.tree.pose_from(FUEL.name, numbers[:3], from_quaternion(numbers[3:7], "xyzw"))
    return Reading(f"a mission position, FUEL x, y, z = {joined(numbers[:3])}", pose)


def _elements(snapshot: FuelSnapshot, kind: str, number: int) -> Sequence[Reading]:
    """One reading for each node that has a vertex or face of this number."""
    model, stage = snapshot.document, source_stage(snapshot)
    mesh, readings = model.mesh, []
    for part in mesh.parts[:100]:
        if kind == "face":
            face = part.faces.start + number - model.file.first_number
            picks = [Pick(face)] if part.faces.start <= face < part.faces.stop else []
        else:
            first, end = mesh.starts[[part.faces.start, part.faces.stop]]
            corners = first + np.flatnonzero(mesh.number[mesh.vertex[first:end]] == number)[:1]
            picks = [Pick(int(mesh.face_of_corner[corner]), corner) for corner in corners.tolist()]
        for pick in picks:
            pose = snapshot.probe.at(stage.place_of(pick))
            readings.append(Reading(f"{kind} {number} of {part.name}", pose, pick.row(mesh)))
    if not readings:
        raise InputError(f"{model.title} draws no {kind} {number}; they are counted from {model.file.first_number}")
    return readings
