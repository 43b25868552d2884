"""The probe and the picked vertex or face, in each system."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from textwrap import shorten

import numpy as np

from viewer.games.fuel import storage
from viewer.games.fuel.conversion import Misstep
from viewer.games.fuel.document import FuelModel
from viewer.games.fuel.formats.obj_file import ObjFile
from viewer.games.fuel.frames import BLENDER, CONVENTIONS, FUEL, spelling
from viewer.games.fuel.notes import WIKI_NOTES
from viewer.games.fuel.picks import MeshPick
from viewer.games.fuel.settings import FuelSettings, FuelSnapshot
from viewer.games.fuel.stages import Stage, right_stage, source_stage, target_stage
from viewer.games.inspection import Facts, Inspection
from viewer.games.inspector import Inspector, Quantity
from viewer.geometry.arrays import Floats, unit
from viewer.geometry.conventions import Convention
from viewer.geometry.frames import Frame
from viewer.geometry.numbers import counted, joined, trimmed
from viewer.geometry.pose import Pose
from viewer.geometry.rotation import as_quaternion
from viewer.geometry.working import point_text
from viewer.rows.problems import Problem
from viewer.rows.selection import Selection

_ALWAYS = ("blender", "fuel", "d3d9")
_MOST_CORNERS_LISTED = 16
_LONGEST_LINE = 120
# Rich text drops a figure space, but keeps these.
_DIGIT_WIDE_SPACE = "\u00a0" * 2
_DOUBTS = {"front": "which way a model faces", "uv": "the UV origin"}


def _conventions_shown(settings: FuelSettings) -> list[Convention]:
    return list(dict.fromkeys([settings.source, settings.target, *(CONVENTIONS[name] for name in _ALWAYS)]))


def picked(snapshot: FuelSnapshot) -> MeshPick | None:
    return pick if isinstance(pick := snapshot.inspected, MeshPick) else None


class FuelInspector(Inspector[FuelModel, FuelSettings]):
    def inspect(self, snapshot: FuelSnapshot) -> Inspection:
        settings, pick = snapshot.settings, picked(snapshot)
        stages = {each.label: right_stage(snapshot, each) for each in _conventions_shown(settings)}
        frames = tuple(stage.frame.name for stage in stages.values())
        title, subtitle = (
            ("Probe", "Click a vertex or a face to inspect it") if pick is None else _titles(snapshot, pick)
        )
        facts = [
            *(() if pick is None else (_source(snapshot, pick), *_surface(snapshot, pick, stages))),
            _stored_by_fuel(snapshot, pick),
            Facts("Rotation, as each writes it", tuple(_rotations(snapshot, stages))),
            _matrices(snapshot, pick),
            Facts("Conventions", tuple((name, _description(stage.convention)) for name, stage in stages.items())),
            WIKI_NOTES,
        ]
        notice = 'A step is left out or done wrong. "By your steps" shows the result.' * bool(settings.mistakes)
        route = (frames[0], settings.frame_of(settings.target).name)
        return Inspection(
            title, subtitle, frames, route, facts=tuple(facts), notice=notice if pick else "", shows_working=False
        )

    def live_frames(self, snapshot: FuelSnapshot) -> Sequence[Frame]:
        settings = snapshot.settings
        return [settings.frame_of(settings.custom)] if settings.uses_custom else [*settings.pipeline_frames.values()]

    def pose_of(self, snapshot: FuelSnapshot, selection: Selection) -> Pose | None:
        return (
            snapshot.probe.at(source_stage(snapshot).place_of(selection)) if isinstance(selection, MeshPick) else None
        )

    def problems(self, snapshot: FuelSnapshot) -> Sequence[Problem]:
        return snapshot.document.problems_in(snapshot.settings.source)

    def copies(self, snapshot: FuelSnapshot) -> Mapping[str, str]:
        settings = snapshot.settings

        def position(frame: str, separator: str = " ") -> str:
            return joined(snapshot.probe_in(frame), 6, separator)

        in_fuel, in_blender = (snapshot.tree.rotation_in(frame.name, snapshot.probe) for frame in (FUEL, BLENDER))
        assert in_fuel is not None and in_blender is not None
        source, suffix = settings.frame_of(settings.source), snapshot.document.file.path.suffix.lower()
        quat_xyzw = joined(as_quaternion(in_fuel, "xyzw"), 6, " ")
        way = f" --via {settings.pipeline.name}" if settings.pipeline else " --keep-front" * settings.keeps_front
        options = f"--from {spelling(settings.source)} --to {spelling(settings.target)}{way}"
        return {
            "Mission checkpoint": f"EMD_SetCheckpoint {position(FUEL.name)} {quat_xyzw}",
            "Blender Python": (
                f"obj.location = ({position(BLENDER.name, ', ')}); obj.rotation_mode = 'QUATERNION'; "
                f"obj.rotation_quaternion = ({joined(as_quaternion(in_blender, 'wxyz'), 6)})"
            ),
            f"OBJ vertex, in {source.label}": f"v {position(source.name)}",
            "Command for this conversion": f"coordscope mesh IN{suffix} OUT{suffix} {options}",
        }

    def readout(self, snapshot: FuelSnapshot, point: Floats) -> str:
        frames = (snapshot.tree[name] for name in snapshot.inspection.frames)
        return " | ".join(f"{frame.label} {point_text(frame, frame.link.points(point), 2)}" for frame in frames)

    def quantities(self, snapshot: FuelSnapshot) -> Mapping[str, Quantity]:
        mistakes = {mistake.name.lower(): mistake in snapshot.settings.mistakes for mistake in Misstep}
        return mistakes | {"gimbal_lock": source_stage(snapshot).gimbal(snapshot.probe, 1)[0].is_locked}


def _titles(snapshot: FuelSnapshot, pick: MeshPick) -> tuple[str, str]:
    file, mesh = snapshot.document.file, snapshot.document.mesh
    part, line = mesh.part_of(pick.face), mesh.line[pick.face]
    face = f"face {pick.face - part.faces.start + file.first_number}"
    where = f"{file.path.name}:{line}" if line else f"{part.name}, in {file.path.name}"
    if pick.corner is None:
        return f"{face.capitalize()}, with {counted(len(mesh.corners_of(pick.face)), 'corner')}", where
    return f"Vertex {mesh.number[mesh.vertex[pick.corner]]}, on {face}", where


def _source(snapshot: FuelSnapshot, pick: MeshPick) -> Facts:
    file, mesh = snapshot.document.file, snapshot.document.file.mesh
    if isinstance(file, ObjFile):
        line = int(mesh.line[pick.face])
        rows = [(f"line {line}", shorten(file.line_text(line)[: 2 * _LONGEST_LINE], _LONGEST_LINE, placeholder=" …"))]
    else:
        part = mesh.part_of(pick.face)
        rows = [("node", part.name + ", with a transform" * part.is_transformed + ", skinned" * bool(part.skin))]
    if pick.corner is not None:
        rows.append((f"vertex {mesh.number[mesh.vertex[pick.corner]]}", joined(pick.position(mesh), 6)))
    if material := mesh.materials[mesh.material[pick.face]].name:
        rows.append(("material", material))
    return Facts("In the file", tuple(rows), leading=True, topic="source")


def _surface(snapshot: FuelSnapshot, pick: MeshPick, stages: dict[str, Stage]) -> Iterator[Facts]:
    """What the conversion makes of the picked surface, and then each system's numbers under one another."""
    settings, before, after = snapshot.settings, stages[snapshot.settings.source.label], target_stage(snapshot)
    quantities: dict[str, Callable[[Stage, MeshPick], str | None]] = {
        "index order": _index_order,
        "normal": lambda stage, pick: None if (normal := stage.normal_of(pick)) is None else joined(normal),
        "UV": _uv,
    }
    rows = [
        (name, f"({old}) becomes ({text_of(after, pick)})")
        for name, text_of in quantities.items()
        if (old := text_of(before, pick))
    ]
    if settings.mistakes or settings.played < 1:
        position = "position", joined(after.conversion.points(pick.position(after.mesh)))
        yield Facts("By your steps", (position, *rows), leading=True)
    else:
        yield Facts(f"From {settings.source.label} to {settings.target.label}", tuple(rows), topic="conversion")
    everywhere = (
        (f"{name}, {system}", text)
        for name, text_of in (quantities | {"tangent": _tangent}).items()
        for system, stage in stages.items()
        if (text := text_of(stage, pick))
    )
    yield Facts("This surface in each system", tuple(everywhere))


def _index_order(stage: Stage, pick: MeshPick) -> str:
    numbers = stage.mesh.number[stage.mesh.vertex[stage.corners_of(pick.face)]].tolist()
    listed = " → ".join(map(str, numbers[:_MOST_CORNERS_LISTED]))
    return listed + " …" * (len(numbers) > _MOST_CORNERS_LISTED)


def _uv(stage: Stage, pick: MeshPick) -> str | None:
    uv = pick.mean(stage.mesh, stage.mesh.uvs)
    return None if uv is None else joined(stage.conversion.uvs(uv), 4)


def _tangent(stage: Stage, pick: MeshPick) -> str | None:
    if (tangent := pick.mean(stage.mesh, stage.mesh.tangents)) is None:
        return None
    converted = stage.conversion.tangents(tangent)
    return f"{joined(unit(converted[:3]))}; w {'-1' if converted[3] < 0 else '+1'}"


def _stored_by_fuel(snapshot: FuelSnapshot, pick: MeshPick | None) -> Facts:
    position = snapshot.probe_in(FUEL.name)
    east, south, altitude = storage.debug_menu(position)
    rows = [
        ("Vec3f x, y, z", joined(position)),
        ("debug menu", f"East {trimmed(east, 6)} km\nSouth {trimmed(south, 6)} km\nAlt {trimmed(altitude)} m"),
    ]
    if pick is not None:
        stage = right_stage(snapshot, CONVENTIONS[FUEL.name])
        for name, directions in (("normal", stage.mesh.normals), ("tangent", stage.mesh.tangents[:, :3])):
            if (direction := pick.mean(stage.mesh, directions)) is not None:
                rows.append(
                    (f"{name} bytes", f"{joined(storage.packed(unit(stage.conversion.normals(direction))))} (z, y, x)")
                )
    return Facts("As FUEL stores it", tuple(rows))


def _rotations(snapshot: FuelSnapshot, stages: dict[str, Stage]) -> Iterator[tuple[str, str]]:
    for name, stage in stages.items():
        frame, rotation = stage.frame, snapshot.tree.rotation_in(stage.frame.name, snapshot.probe)
        assert rotation is not None
        forms = [f"{joined(frame.euler.angles(rotation))} ({', '.join(frame.euler.names)})"] if frame.euler else []
        forms += (
            [f"{joined(as_quaternion(rotation, frame.quaternion), 4)} ({frame.quaternion})"] if frame.quaternion else []
        )
        if forms:
            yield name, "\n".join(forms)


def _matrices(snapshot: FuelSnapshot, pick: MeshPick | None) -> Facts:
    settings = snapshot.settings
    target = settings.frame_of(settings.target)
    probe = np.eye(4)
    probe[:3, :3] = snapshot.tree.rotation_in(target.name, snapshot.probe)
    probe[:3, 3] = snapshot.probe_in(target.name)
    rows = [
        (f"to {target.label}", _matrix_text(settings.right.matrix)),
        (f"probe in {target.label}", _matrix_text(probe)),
    ]
    if pick is not None and (part := snapshot.document.mesh.part_of(pick.face)).is_transformed:
        rows.append((f"node in {settings.source.label}", _matrix_text(part.matrix)))
        rows.append((f"node in {target.label}", _matrix_text(settings.right.transform(part.matrix))))
    return Facts("4x4 matrices, for column vectors", tuple(rows))


def _matrix_text(matrix: Floats) -> str:
    cells = [[f"{value:+z.3f}".replace("-", "−") for value in row] for row in matrix]
    width = max(len(cell) for row in cells for cell in row)
    return "\n".join(
        _DIGIT_WIDE_SPACE.join(_DIGIT_WIDE_SPACE * (width - len(cell)) + cell for cell in row) for row in cells
    )


def _description(convention: Convention) -> str:
    axes = f"{convention.right} right, {convention.up} up, {convention.forward} into the screen"
    parts = [axes, convention.hand_words, f"{convention.winding_words} fronts", f"UV origin {convention.uv}"]
    parts.append("no unit of its own" if convention.unit is None else f"1 unit = {convention.unit:g} m")
    if convention.front is not None:
        parts.append(f"a model faces {convention.front}")
    if convention.euler_fields is not None:
        parts.append(f"Euler angles {convention.euler_fields.product}")
    doubts = "".join(f" Unverified: {_DOUBTS.get(key, key)}." for key in sorted(convention.unverified))
    return f"{'; '.join(parts)}.{doubts}"
