"""Replay analyser files (.raf): one lap, with positions and axes but none of OutSim's rates."""

from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.lfs.formats.binary import BinaryFile
from viewer.games.lfs.frames import RAW_PER_METRE
from viewer.games.lfs.lap import SAMPLE, FactRows, Lap
from viewer.games.lfs.motion import angles_of, angular_velocity_of, rate_of
from viewer.geometry.numbers import fixed, joined
from viewer.rows.problems import Problem

_BLOCK = {
    "names": ["throttle", "brake", "steer", "gear", "g", "speed", "position", "ruler", "right", "forward"],
    "formats": ["<f4", "<f4", "<f4", "u1", "3i1", "<f4", "<3i4", "<f4", "<3i2", "<3i2"],
    "offsets": [0, 4, 8, 20, 21, 24, 32, 48, 52, 58],
}
_SMALLEST_BLOCK, _SMALLEST_HEADER = 64, 188
_STEPS_PER_G = 20
# A second difference of neighbouring positions is mostly rounding noise.
_SMOOTHING_MS = 50


def read_raf(path: Path, source: Source) -> tuple[Lap, list[Problem]]:
    file = BinaryFile(path, source, "replay analyser file", b"LFSRAF")
    version, interval_ms, header_size, block_size, count = file.unpack("BB2xHH4xi", 8)
    file.refuse_newer("RAF version", version, 2)
    if block_size < _SMALLEST_BLOCK or header_size < _SMALLEST_HEADER:
        raise InputError(f"the header is damaged: it gives {header_size} bytes to itself, {block_size} a sample", path)
    blocks = file.records(np.dtype({**_BLOCK, "itemsize": block_size}), header_size, count, "samples")  # type: ignore[call-overload]
    if not count:
        raise InputError("this lap has no samples", path)
    if not interval_ms:
        interval_ms = 10
        file.doubt("no-interval", "the header gives no time between samples, so 10 ms is assumed for every rate.")
    if blank := np.count_nonzero(~np.cross(blocks["right"].astype(float), blocks["forward"]).any(axis=1)):
        file.doubt("no-attitude", f"{blank:,} samples have no car axes, so their angles mean nothing. Export it again.")
    step_s, reach = interval_ms / 1000, max(1, _SMOOTHING_MS // interval_ms)
    samples = np.zeros(count, SAMPLE)
    samples["game_time_ms"] = np.arange(count) * interval_ms
    samples["time_s"] = samples["game_time_ms"] / 1000
    samples["position"] = blocks["position"] / RAW_PER_METRE
    samples["angles"] = angles_of(blocks["right"], blocks["forward"])
    samples["velocity"] = rate_of(samples["position"], step_s)
    samples["acceleration"] = rate_of(samples["velocity"], step_s, reach)
    samples["angular_velocity"] = angular_velocity_of(samples["angles"], step_s, reach)
    return Lap(path.name, samples, about=_about(file), stored=partial(_stored, blocks)), file.problems


def _about(file: BinaryFile) -> FactRows:
    split_count, *splits_ms = file.unpack("B4i", 171)
    return (
        ("car", file.text(64, 32)),
        ("track", f"{file.text(96, 32)}, {file.text(128, 16)} ({file.text(24, 4)})"),
        ("game", file.text(160, 8)),
        ("splits", joined(ms / 1000 for ms in splits_ms[:split_count]) + " s"),
        ("", "A .raf holds no Vel, Accel or AngVel: they are worked out from its positions and axes."),
    )


def _stored(blocks: NDArray[np.void], index: int) -> FactRows:
    block = blocks[index]
    gear = int(block["gear"])
    return (
        ("speed", f"{fixed(block['speed'], 3)} m/s"),
        ("g", f"{joined(block['g'] / _STEPS_PER_G, 2)} (car axes, with gravity)"),
        ("gear", {0: "reverse", 1: "neutral"}.get(gear, str(gear - 1))),
        ("pedals", f"throttle {fixed(block['throttle'], 2)}, brake {fixed(block['brake'], 2)}"),
        ("steer", f"{fixed(block['steer'], 4)} rad to the left"),
        ("along track", f"{fixed(block['ruler'], 2)} m"),
    )
