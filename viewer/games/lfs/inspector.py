"""What the inspector says of the car, a layout object or a path node."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from viewer.games.inspection import Facts, Inspection
from viewer.games.inspector import Inspector
from viewer.games.lfs.document import Circuit
from viewer.games.lfs.formats.lyt import TrackLayout
from viewer.games.lfs.frames import CAR, INSIM_WORD, LAYOUT_BYTE, RAW, WORLD
from viewer.games.lfs.ghost import Ghost, gained_text
from viewer.games.lfs.lap import SAMPLE, FactRows, Lap
from viewer.games.lfs.motion import felt_g, in_car_axes
from viewer.games.lfs.packet import encode
from viewer.games.lfs.prediction import predict
from viewer.games.lfs.settings import LfsSettings, LfsSnapshot, car_pose, probe_rides, shown_lap
from viewer.games.lfs.shown import current_lap, shown_ghost
from viewer.games.lfs.splitting import TimedLap
from viewer.geometry.arrays import Floats
from viewer.geometry.frames import Frame
from viewer.geometry.headings import BEARING, compass_point
from viewer.geometry.numbers import fixed, joined, trimmed


class LfsInspector(Inspector[Circuit, LfsSettings]):
    def inspect(self, snapshot: LfsSnapshot) -> Inspection:
        lap, circuit, row = shown_lap(snapshot), snapshot.document, snapshot.inspected.current
        title, subtitle, facts = "Point", circuit.title, list[Facts]()
        frames: tuple[str, ...] = (WORLD.name, RAW.name)
        rides = probe_rides(snapshot)
        if row is not None:
            title, subtitle = circuit.placements.name[row], circuit.placements.source(row)[0].name
            layout = circuit.layout if row < circuit.object_count else None
            facts.append(_object_facts(layout, row) if layout else _node_facts(circuit, row))
        if lap:
            index = lap.index_at(snapshot.settings.time_s)
            when = f"at {fixed(lap.times_s[index], 2)} s"
            frames += (CAR,)
            if row is None:
                title = f"Car {when}" if rides else "Point"
                subtitle = (
                    f"{lap.title}, sample {index + 1:,} of {len(lap):,}" if rides else f"seen from the car {when}"
                )
            if rides and row is None:
                facts.append(_sample_facts(circuit, lap, index))
            facts += _car_facts(snapshot, lap, index)
        route = (RAW.name, CAR if lap and not rides else WORLD.name)
        if not rides and (bearing := snapshot.probe.bearing_deg) is not None:
            facts.append(_coded_headings(bearing))
        return Inspection(title, subtitle, frames, route, facts=tuple(facts), shows_working=False)

    def quantities(self, snapshot: LfsSnapshot) -> dict[str, float]:
        """Numbers of the car at the cursor; NaN when there is no car."""
        lap, settings, ahead_s = shown_lap(snapshot), snapshot.settings, snapshot.settings.prediction_s
        index = lap.index_at(settings.time_s) if lap else 0
        sample = lap.samples[index] if lap else np.full(1, np.nan, SAMPLE)[0]
        angles, ahead = sample["angles"], predict(lap, index, ahead_s) if lap and ahead_s is not None else None
        vectors = {
            "velocity": sample["velocity"],
            "acceleration": in_car_axes(angles, sample["acceleration"]),
            "spin": sample["angular_velocity"],
        }
        return {
            **{
                f"{name}_{axis}": float(value)
                for name, vector in vectors.items()
                for axis, value in zip("xyz", vector, strict=True)
            },
            **dict(zip(("heading_deg", "pitch_deg", "roll_deg"), np.degrees(angles).tolist(), strict=True)),
            "heading": float(angles[0]),
            "speed": float(np.linalg.norm(sample["velocity"])),
            "spin_deg": math.degrees(sample["angular_velocity"][2]),
            "miss": ahead.miss_m if ahead else math.nan,
        }

    def live_frames(self, snapshot: LfsSnapshot) -> Sequence[Frame]:
        pose = car_pose(snapshot)
        return () if pose is None else (WORLD.child(CAR, "car", pose.position, pose.rotation),)

    def copies(self, snapshot: LfsSnapshot) -> Mapping[str, str]:
        forms = {"Pos, as a C initialiser": f"{{{joined(snapshot.probe_in(RAW.name), 0)}}}"}
        if (bearing := snapshot.probe.bearing_deg) is not None:
            forms |= {f"Heading, as the {scale.label}": scale.text(bearing) for scale in (INSIM_WORD, LAYOUT_BYTE)}
        if lap := shown_lap(snapshot):
            values = lap.packet_values(lap.index_at(snapshot.settings.time_s))
            forms["The car's OutSim packet, in hex"] = encode(values).hex()
        return forms


def _coded_headings(bearing: float) -> Facts:
    rows = (("InSim word", INSIM_WORD.text(bearing)), ("layout byte", LAYOUT_BYTE.text(bearing)))
    return Facts("This heading, as the game rounds it", rows)


def _sample_facts(circuit: Circuit, lap: Lap, index: int) -> Facts:
    """What a sample's source says, in OutSim's own fields."""
    sample, lines = lap.samples[index], circuit.lap_lines if lap is circuit.lap else None
    rows = (
        ("Time", f"{sample['game_time_ms']:.0f} ms" + ("" if lines is None else f", on line {lines[index]}")),
        ("Vel, world", f"{_triple(sample['velocity'])} m/s"),
        ("Accel, world", f"{_triple(sample['acceleration'])} m/s²"),
        ("AngVel, world", f"{_triple(sample['angular_velocity'], 3)} rad/s (assumed)"),
    )
    return Facts(f"Sample {index + 1:,}", rows, leading=True, topic="source")


def _car_facts(snapshot: LfsSnapshot, lap: Lap, index: int) -> list[Facts]:
    sample, prediction_s = lap.samples[index], snapshot.settings.prediction_s
    facts = [
        Facts("In the car's axes: x right, y forward, z up", _car_axes_rows(sample)),
        Facts("The car's angles", _angle_rows(sample)),
    ]
    if (timed := current_lap(snapshot)) and len(lap) > 1:
        facts.append(Facts(timed.caption, _lap_rows(timed, timed.index_of(index), shown_ghost(snapshot)), topic="lap"))
    if prediction_s is not None:
        facts.append(Facts("Prediction: Pos + Vel × dt", _prediction_rows(lap, index, prediction_s)))
    if stored := (*lap.stored(index), *lap.about):
        facts.append(Facts(f"More from {lap.title}", stored, topic="lap file"))
    return [*facts, Facts("The wiki and the game", _wiki_rows(sample))]


def _car_axes_rows(sample: np.void) -> FactRows:
    angles = sample["angles"]
    return (
        ("Vel, car", f"{_triple(in_car_axes(angles, sample['velocity']))} m/s"),
        ("Accel, car", f"{_triple(in_car_axes(angles, sample['acceleration']))} m/s²"),
        ("felt, car", f"{_triple(felt_g(angles, sample['acceleration']))} g, with gravity"),
        ("AngVel, car", f"{_triple(in_car_axes(angles, sample['angular_velocity']), 3)} rad/s (assumed)"),
    )


def _angle_rows(sample: np.void) -> FactRows:
    heading, pitch, roll = sample["angles"].tolist()
    bearing = -math.degrees(heading) % 360

    def both(angle_rad: float) -> str:
        return f"{fixed(angle_rad, 4)} rad = {fixed(math.degrees(angle_rad), 1)}°"

    return (
        (
            "Heading",
            f"{both(heading)}, bearing {fixed(float(BEARING.from_bearing(bearing)), 1)}° {compass_point(bearing)}",
        ),
        ("coded as", f"InSim word {INSIM_WORD.text(bearing)}, layout byte {LAYOUT_BYTE.text(bearing)}"),
        ("Pitch", f"{both(pitch)}, + lifts the nose"),
        ("Roll", f"{both(roll)}, + drops the right"),
    )


def _lap_rows(timed: TimedLap, index: int, ghost: Ghost | None) -> FactRows:
    rows = [
        ("time", f"{fixed(timed.lap.times_s[index] - timed.start_s, 3)} of {fixed(timed.time_s, 3)} s"),
        ("distance", f"{fixed(timed.along_m[index], 1)} of {fixed(timed.length_m, 1)} m"),
    ]
    if ghost:
        rows.append(("ghost", f"{gained_text(ghost.gained_at(index))}; {ghost.other.caption}"))
    return tuple(rows)


def _prediction_rows(lap: Lap, index: int, prediction_s: float) -> FactRows:
    found = {each.dt_s: each for ahead_s in (0, prediction_s) if (each := predict(lap, index, ahead_s))}
    rows = tuple(
        (
            f"{trimmed(dt_s)} s {'ago' if each.looks_back else 'ahead'}",
            f"{_triple(each.predicted)}, off by {fixed(each.miss_m, 4)} m",
        )
        for dt_s, each in found.items()
    )
    return rows or (("", "This run has no other sample to compare with."),)


def _wiki_rows(sample: np.void) -> FactRows:
    yaw_rate, speed = float(sample["angular_velocity"][2]), float(np.linalg.norm(sample["velocity"]))
    return (
        (
            "AngVel",
            f"Wiki: degrees a second. Taken here: radians a second, so z is {fixed(math.degrees(yaw_rate), 1)}°/s. "
            "The game documents neither the unit nor the axes; world axes are assumed.",
        ),
        (
            "Angles",
            "Wiki: a vector, with no unit. Game: three turns in radians, anticlockwise seen from above (z), the "
            "right (x) and the front (y). Their order, Rz Rx Ry, is the one that community libraries use.",
        ),
        ("Accel", "Wiki: change of direction, in m/s. Game: any change of Vel, braking included, in m/s²."),
        (
            "Vel",
            f"Wiki: add it to Pos for the next frame, a step of {fixed(speed, 2)} m. Game: it is per second, so a "
            f"10 ms step is {fixed(speed / 100, 3)} m. The prediction at 1 s is the wiki's sum.",
        ),
        ("Pos", "Both: 65536 to the metre. Paste 983040, 1966080, 983040 into Go to for 15, 30, 15 m."),
    )


def _object_facts(layout: TrackLayout, row: int) -> Facts:
    x, y, z, flags, index, heading_byte = layout.objects[row].tolist()
    heading_rad, size_m = layout.heading_rad[row], layout.size_m[row]
    meaning = "its number, not a heading" if np.isnan(heading_rad) else f"{trimmed(math.degrees(heading_rad), 2)}°"
    rows = [
        ("x, y", f"{x}, {y} in 1/16 m"),
        ("height", f"{z} in 1/4 m; the game looks for the ground near it"),
        ("heading byte", f"{heading_byte}: {meaning}"),
        ("index, flags", f"{index}, 0x{flags:02x}"),
    ]
    if layout.is_line[row]:
        rows.append(("width", f"{2 * size_m} m, across its heading"))
    elif layout.is_circle[row]:
        rows.append(("radius", f"{size_m} m"))
    return Facts(f"Object {row} of the layout", tuple(rows), leading=True, topic="source")


def _node_facts(circuit: Circuit, row: int) -> Facts:
    lane, node = circuit.lane_of(row), circuit.rows.id[row]
    rows = (
        ("road", "from {} to {} m to the right".format(*(trimmed(m, 2) for m in lane.road_limits[node]))),
        ("outer limits", "from {} to {} m".format(*(trimmed(m, 2) for m in lane.outer_limits[node]))),
        (lane.name, f"{len(lane.centre):,} nodes, {lane.length_m:.0f} m, {'a loop' if lane.closed else 'open'}"),
    )
    return Facts(f"Node {node} of the {lane.name}", rows, leading=True, topic="source")


def _triple(vector: Floats, decimals: int = 2) -> str:
    return ", ".join(fixed(number, decimals) for number in vector)
