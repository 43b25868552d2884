"""Reads the text that FUEL's modders use: mission commands, the debug menu, OBJ vertices, faces, and angles."""

import re
from collections.abc import Sequence

import numpy as np

from viewer.files.errors import InputError
from viewer.files.pasted import NUMBER, read_number, read_numbers
from viewer.games.fuel import storage
from viewer.games.fuel.document import FuelModel
from viewer.games.fuel.frames import CONVENTIONS, FUEL
from viewer.games.fuel.pasted_angles import PastedAngles, pasted_angles
from viewer.games.fuel.picks import MeshPick
from viewer.games.fuel.settings import FuelSettings, FuelSnapshot
from viewer.games.fuel.stages import source_stage
from viewer.games.go_to import GoTo, Reading, reading_in
from viewer.geometry.arrays import ORIGIN
from viewer.geometry.numbers import joined
from viewer.geometry.rotation import from_quaternion

_MISSION = re.compile(r"(EMD_Set(?:StartPos|EndPos|Checkpoint))\b(.*)", re.IGNORECASE)
_OVERLAY = re.compile(rf"East\D*?({NUMBER})\D+South\D*?({NUMBER})\D+Alt\D*?({NUMBER})\s*m?", re.IGNORECASE)
_ELEMENT = re.compile(r"(vertex|face)\s+(\d{1,12})", re.IGNORECASE)
_OBJ_VERTEX = re.compile(r"v\s+([-+.\d].*)")


class FuelGoTo(GoTo[FuelModel, FuelSettings]):
    hint = "EMD_SetStartPos 1 0.5 -2"

    def read_text(self, snapshot: FuelSnapshot, text: str) -> Sequence[Reading]:
        text = " ".join(text.split())
        if match := _MISSION.fullmatch(text):
            return (_mission(snapshot, match[1], read_numbers(match[2])),)
        if match := _OVERLAY.fullmatch(text):
            position = storage.from_debug_menu(np.array([read_number(number) for number in match.groups()]))
            explanation = f"FUEL's debug menu, in km, km and m, so x, y, z = {joined(position)}"
            return (Reading(explanation, snapshot.probe_at(FUEL.name, position.tolist())),)
        if match := _OBJ_VERTEX.fullmatch(text):
            numbers = read_numbers(match[1].partition("#")[0])[:3]
            return (reading_in(snapshot, source_stage(snapshot).frame.name, numbers),)
        if match := _ELEMENT.fullmatch(text):
            return _elements(snapshot, match[1].lower(), int(match[2]))
        if angles := pasted_angles(text):
            return (_turned(snapshot, angles),)
        return ()


def _turned(snapshot: FuelSnapshot, angles: PastedAngles) -> Reading:
    """The probe turned where it stands. The engine's axes are those that the tab has for it."""
    fields, convention = angles.fields, angles.convention
    frame = snapshot.settings.frame_of(CONVENTIONS[convention.name])
    pose = snapshot.tree.pose_from(frame.name, ORIGIN, fields.matrix(angles.degrees)).at(snapshot.probe.position)
    explanation = f"a rotation in degrees, {convention.label} {', '.join(fields.names)} = {joined(angles.degrees)}"
    return Reading(explanation, pose, snapshot.inspected)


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
            picks = [MeshPick(face)] if part.faces.start <= face < part.faces.stop else []
        else:
            first, end = mesh.starts[[part.faces.start, part.faces.stop]]
            corners = first + np.flatnonzero(mesh.number[mesh.vertex[first:end]] == number)[:1]
            picks = [MeshPick(int(mesh.face_of_corner[corner]), corner) for corner in corners.tolist()]
        for pick in picks:
            pose = snapshot.probe.at(stage.place_of(pick))
            readings.append(Reading(f"{kind} {number} of {part.name}", pose, pick))
    if not readings:
        raise InputError(f"{model.title} draws no {kind} {number}; they are counted from {model.file.first_number}")
    return readings
