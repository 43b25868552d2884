"""A decoded packet as rows for people and as a record for programs."""

import math
from dataclasses import dataclass
from typing import Any

from viewer.games.lfs.frames import RAW_PER_METRE
from viewer.games.lfs.packet import Packet, as_tuple
from viewer.geometry.numbers import joined

_RECORD_KEYS = (
    *("time_ms", "id", "position", "velocity", "acceleration", "angular_velocity", "heading", "pitch", "roll"),
    *("position_raw", "header", "inputs", "drive", "distance", "wheels", "extra"),
)


@dataclass(frozen=True)
class FieldRow:
    offset: int
    data: bytes
    name: str
    value: str
    meaning: str


def summary(packet: Packet) -> str:
    return " ".join([f"{len(packet.data)} bytes, {packet.format.name}.", *warnings(packet)])


def warnings(packet: Packet) -> list[str]:
    found = [f"Opts {packet.format.opts:x} is a guess: set it as in cfg.txt."] if packet.guessed else []
    if names := packet.not_finite:
        found.append(f"NaN or infinity in {', '.join(names)}.")
    return found


def field_rows(packet: Packet, digits: int) -> list[FieldRow]:
    """A row for each field. Nine significant digits tell every float32 from its neighbours."""
    rows = []
    for offset, field in packet.format.fields:
        values = as_tuple(packet.values.get(field.key, ()))
        text = ", ".join(f"{v:z.{digits}g}" if isinstance(v, float) else str(_plain(v)) for v in values)
        meaning = field.meaning
        if field.key == "position_raw":
            meaning += f": {joined((raw / RAW_PER_METRE for raw in values), 3)} m"
        rows.append(FieldRow(offset, packet.data[offset : offset + field.codec.size], field.name, text, meaning))
    return rows


def record(packet: Packet) -> dict[str, Any]:
    """The packet for JSON. None stands for what is absent, and for NaN and infinity, which JSON cannot hold."""
    found: dict[str, Any] = {}
    for key, value in packet.values.items():
        *levels, last = key.split(".")
        holder = found
        for level in levels:
            holder = holder.setdefault(level, {})
        holder[last] = _plain(value)
    if "wheels" in found:
        found["wheels"] = list(found["wheels"].values())
    if "position_raw" in found:
        found["position"] = [raw / RAW_PER_METRE for raw in found["position_raw"]]
    about = {"opts": f"{packet.format.opts:x}", "size": len(packet.data), "warnings": warnings(packet)}
    return {key: found.get(key) for key in _RECORD_KEYS} | about


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(part) for part in value]
    if isinstance(value, bytes):
        return value.decode("ascii")
    return value if math.isfinite(value) else None
