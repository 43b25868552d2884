"""OutSim datagrams. Which blocks one holds is set by `OutSim Opts` in cfg.txt, and is not in the datagram."""

import math
import re
import struct
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from viewer.files.errors import InputError, quoted
from viewer.files.pasted import tidy
from viewer.games.lfs.foreign import doubt_of_size, foreign_name

CLASSIC, EVERYTHING = 0, 0x1FF
HEADER = b"LFST"
_HEADER_BIT, _MAIN_BIT = 0x1, 0x8
# The most that each of the five triples can be in a real packet. Junk of the right size exceeds them.
LIMITS = {"Pos": 32768.0, "an angle": 7.0, "Vel": 1e4, "Accel": 1e7, "AngVel": 1e4}
_FLOAT_LIMITS = [LIMITS[name] for name in ("AngVel", "an angle", "Accel", "Vel") for _ in range(3)]
# Text and small whole numbers, read as floats, come out nearer to zero than this.
_TINIEST = 1e-30


@dataclass(frozen=True)
class PacketField:
    """One field of a packet. `name` is the game's; `key` is ours, dotted by levels of JSON; `code` is `struct`'s."""

    name: str
    key: str
    code: str
    meaning: str

    @cached_property
    def codec(self) -> struct.Struct:
        return struct.Struct("<" + self.code)


def _spare(count: int) -> PacketField:
    return PacketField("spare", "", f"{count}x", "")


def _wheel(index: int, place: str) -> tuple[PacketField, ...]:
    parts = (
        ("SuspDeflect", "suspension", "f", "m compressed"),
        ("Steer", "steer", "f", "rad"),
        ("XForce", "force_right", "f", "N to the right"),
        ("YForce", "force_forward", "f", "N forward"),
        ("VerticalLoad", "load", "f", "N"),
        ("AngVel", "spin", "f", "rad/s"),
        ("LeanRelToRoad", "lean", "f", "rad"),
        ("AirTemp", "air_temperature", "B", "deg C"),
        ("SlipFraction", "slip_fraction", "B", "0 to 255"),
        ("Touching", "touching", "Bx", "0 in the air; then a spare byte"),
        ("SlipRatio", "slip_ratio", "f", "ratio"),
        ("TanSlipAngle", "tan_slip_angle", "f", "tangent"),
    )
    return tuple(PacketField(f"{place} {name}", f"wheels.{index}.{key}", code, unit) for name, key, code, unit in parts)


_ID = PacketField("ID", "id", "i", "OutSim ID of cfg.txt")
_TIME = PacketField("Time", "time_ms", "I", "ms, for ordering")
_MAIN = (
    PacketField("AngVel", "angular_velocity", "3f", "rad/s, world axes (assumed)"),
    PacketField("Heading", "heading", "f", "rad, 0 faces +y, + turns left"),
    PacketField("Pitch", "pitch", "f", "rad, + lifts the nose"),
    PacketField("Roll", "roll", "f", "rad, + drops the right side"),
    PacketField("Accel", "acceleration", "3f", "m/s², world axes, no gravity"),
    PacketField("Vel", "velocity", "3f", "m/s, world axes"),
    PacketField("Pos", "position_raw", "3i", "1/65536 m, world axes"),
)
# One for each bit of Opts, lowest first.
_BLOCKS: tuple[tuple[PacketField, ...], ...] = (
    (PacketField("Header", "header", "4s", "always LFST"),),
    (_ID,),
    (_TIME,),
    _MAIN,
    (
        PacketField("Throttle", "inputs.throttle", "f", "0 to 1"),
        PacketField("Brake", "inputs.brake", "f", "0 to 1"),
        PacketField("InputSteer", "inputs.steer", "f", "rad"),
        PacketField("Clutch", "inputs.clutch", "f", "0 to 1"),
        PacketField("Handbrake", "inputs.handbrake", "f", "0 to 1"),
    ),
    (
        PacketField("Gear", "drive.gear", "B", "0 reverse, 1 neutral, 2 first"),
        _spare(3),
        PacketField("EngineAngVel", "drive.engine_speed", "f", "rad/s"),
        PacketField("MaxTorqueAtVel", "drive.max_torque", "f", "Nm at full throttle"),
    ),
    (
        PacketField("CurrentLapDist", "distance.lap", "f", "m driven this lap"),
        PacketField("IndexedDistance", "distance.indexed", "f", "m along the track"),
    ),
    (*_wheel(0, "rear left"), *_wheel(1, "rear right"), *_wheel(2, "front left"), *_wheel(3, "front right")),
    (PacketField("SteerTorque", "extra.steer_torque", "f", "Nm"), _spare(4)),
)


@dataclass(frozen=True, eq=False)
class PacketFormat:
    """The fields of one kind of packet, each with its offset."""

    opts: int
    fields: tuple[tuple[int, PacketField], ...]
    size: int

    @property
    def name(self) -> str:
        return "classic" if self.opts == CLASSIC else f"Opts {self.opts:x}"


@dataclass(frozen=True, eq=False)
class Packet:
    """A decoded datagram. `values` are numbers or triples, by key. `guessed` means that other Opts would fit too."""

    data: bytes
    format: PacketFormat
    values: Mapping[str, Any]
    guessed: bool = False

    @property
    def not_finite(self) -> list[str]:
        """The names of the fields that hold NaN or an infinity."""
        floats = (field for _, field in self.format.fields if field.code.endswith("f"))
        return [field.name for field in floats if not all(map(math.isfinite, as_tuple(self.values[field.key])))]


def as_tuple(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


@cache
def format_of(opts: int, *, classic_id: bool = False) -> PacketFormat:
    if opts == CLASSIC:
        fields = [_TIME, *_MAIN, *([_ID] if classic_id else [])]
    else:
        fields = [field for bit, block in enumerate(_BLOCKS) if opts >> bit & 1 for field in block]
    placed, size = [], 0
    for field in fields:
        placed.append((size, field))
        size += field.codec.size
    return PacketFormat(opts, tuple(placed), size)


def decode(data: bytes, opts: int | None = None) -> Packet:
    """The packet in a datagram. With `opts` of None, they are worked out from its size and header if possible."""
    chosen = _likely_opts(data) if opts is None else opts
    if opts is None and chosen == CLASSIC:
        _refuse_foreign(data)
    form = format_of(chosen, classic_id=chosen == CLASSIC and len(data) == 68)
    if len(data) != form.size:
        _refuse_foreign(data)
        sizes = "64 or 68" if chosen == CLASSIC else form.size
        raise InputError(f"{len(data)} bytes, where Opts {chosen:x} gives {sizes}; {_size_advice(data)}")
    if chosen & _HEADER_BIT and not data.startswith(HEADER):
        _refuse_foreign(data)
        raise InputError(f"no LFST at the start, where Opts {chosen:x} puts it; {_size_advice(data)}")
    values = {}
    for offset, field in form.fields:
        if numbers := field.codec.unpack_from(data, offset):
            values[field.key] = numbers if len(numbers) > 1 else numbers[0]
    return Packet(data, form, values, guessed=opts is None and chosen not in (CLASSIC, EVERYTHING))


def encode(values: Mapping[str, Any], opts: int = CLASSIC) -> bytes:
    """The datagram for these values. Fields without a value are zero."""
    form, values = format_of(opts, classic_id=opts == CLASSIC and "id" in values), {**values, "header": HEADER}
    data = bytearray(form.size)
    for offset, field in form.fields:
        if field.key in values:
            field.codec.pack_into(data, offset, *as_tuple(values[field.key]))
    return bytes(data)


def read_opts(text: str) -> int | None:
    """Opts as cfg.txt writes them, in hexadecimal. Nothing, or "auto", is None."""
    word = tidy(text).strip().lower()
    if word in ("", "auto"):
        return None
    if not re.fullmatch(r"(0x)?[0-9a-f]{1,8}", word) or int(word, 16) > EVERYTHING:
        raise InputError(f"Opts is hexadecimal, from 0 to 1ff, and {quoted(text)} is not")
    return int(word, 16)


@cache
def _opts_by_size() -> Mapping[tuple[int, bool], list[int]]:
    found: dict[tuple[int, bool], list[int]] = {}
    for opts in range(1, EVERYTHING + 1):
        found.setdefault((format_of(opts).size, bool(opts & _HEADER_BIT)), []).append(opts)
    return found


def _fitting_opts(data: bytes) -> list[int]:
    has_header = data.startswith(HEADER)
    classic = [CLASSIC] if len(data) in (64, 68) and not has_header else []
    return classic + _opts_by_size().get((len(data), has_header), [])


def _likely_opts(data: bytes) -> int:
    fitting = _fitting_opts(data)
    if CLASSIC in fitting:
        return CLASSIC
    if data.startswith(HEADER):
        with_main = [opts for opts in fitting if opts & _MAIN_BIT]
        # People mostly ask for every block up to some point: f, 1f, ff, 1ff.
        likely = [opts for opts in with_main if opts & (opts + 1) == 0] or with_main
        if len(likely) == 1:
            return likely[0]
    _refuse_foreign(data)
    raise InputError(f"{len(data)} bytes; {_size_advice(data)}")


def _refuse_foreign(data: bytes) -> None:
    if name := foreign_name(data, _holds_a_car):
        raise InputError(f"{len(data)} bytes; {name}")


def _holds_a_car(data: bytes) -> bool:
    """Whether some Opts that fit would give numbers that a car can have."""
    for opts in _fitting_opts(data):
        for offset in (offset for offset, field in format_of(opts).fields if field is _MAIN[0]):
            sizes = map(abs, struct.unpack_from(f"<{len(_FLOAT_LIMITS)}f", data, offset))
            if all(size == 0 or _TINIEST < size <= limit for size, limit in zip(sizes, _FLOAT_LIMITS, strict=True)):
                return True
    return False


def _size_advice(data: bytes) -> str:
    fitting = _fitting_opts(data)
    advice = "no OutSim packet is like that"
    if fitting:
        listed = ", ".join(f"{opts:x}" for opts in fitting[:8]) + (", ..." if len(fitting) > 8 else "")
        advice = f"set Opts as in cfg.txt (these fit: {listed})"
    return advice + doubt_of_size(len(data))
