"""The recording format, version 1. Files in it must open for ever: a change of its `COLUMNS` is a new version.

Further columns follow them. A reader finds columns by name, so it passes over those that it does not know.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path

import numpy as np

from viewer.files.disk import write_safely
from viewer.files.errors import InputError, quoted
from viewer.files.limits import check_placement_count
from viewer.files.pasted import read_number
from viewer.files.source import Source
from viewer.files.text import count_lines, streamed_lines
from viewer.games.lfs.lap import SAMPLE_WIDTH, TRIPLE_LIMITS, Lap, Samples, from_table
from viewer.games.lfs.motion import felt_g, in_car_axes
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.numbers import parsed
from viewer.rows.problems import Problem, Severity, capped

VERSION = 1
BAD_SAMPLE = "bad-sample"
# The version is the last of these, so that a row which was cut short is never taken for a whole one.
COLUMNS = (
    *("run", "time_s", "game_time_ms"),
    *(f"pos_{axis}_m" for axis in "xyz"),
    *("heading_rad", "pitch_rad", "roll_rad"),
    *(f"vel_{axis}_m_s" for axis in "xyz"),
    *(f"accel_{axis}_m_s2" for axis in "xyz"),
    *(f"angvel_{axis}_rad_s" for axis in "xyz"),
    "format_version",
)
DERIVED_COLUMNS = (
    "speed_m_s",
    *(f"vel_car_{axis}_m_s" for axis in "xyz"),
    *(f"accel_car_{axis}_m_s2" for axis in "xyz"),
    *(f"felt_{axis}_g" for axis in "xyz"),
    "distance_m",
)
# It is written only for samples that arrived live, and is the one further column that is read back.
WAITED_COLUMN = "arrival_interval_ms"
# Six decimals give back the raw position, and nine digits a float32.
_FORMATS = ("%d", "%.6f", "%d", *["%.6f"] * 3, *["%.9g"] * 12, str(VERSION), *["%.4f"] * len(DERIVED_COLUMNS), "%.3f")
_LIMITS = np.array([1e9, 1e9, 2**32, *TRIPLE_LIMITS, np.inf])
# A fraction in these is a thousands mark that was read as a decimal one.
_WHOLE = [COLUMNS.index("run"), COLUMNS.index("game_time_ms")]
_HEADER_WITHIN_LINES = 20
_BLOCK_ROWS = 1024
_LONGEST_WAIT_MS = 1e12

_Row = tuple[int, list[str]]


def recording_blocks(lap: Lap) -> Iterator[tuple[int, bytes]]:
    """The file in pieces, each with the number of samples before it, so that a long one can be made between events."""
    names = [*COLUMNS, *DERIVED_COLUMNS, *([WAITED_COLUMN] if lap.samples["waited_s"].any() else [])]
    row_format, own_count = ",".join(_FORMATS[: len(names)]) + "\n", len(COLUMNS) - 1
    yield 0, f"{','.join(names)}\n".encode()
    for start in range(0, len(lap), _BLOCK_ROWS):
        rows = slice(start, start + _BLOCK_ROWS)
        own = lap.samples[rows].view(np.float64).reshape(-1, SAMPLE_WIDTH)[:, :own_count]
        further = _further_columns(lap.samples[rows], lap.odometer.driven_m[rows])[:, : len(names) - len(COLUMNS)]
        yield start, (row_format * len(own) % tuple(np.hstack([own, further]).ravel().tolist())).encode()


def write_recording(path: Path, lap: Lap) -> None:
    write_safely(path, b"".join(block for _, block in recording_blocks(lap)))


def read_recording(path: Path, source: Source) -> tuple[Lap, Ints, list[Problem]]:
    """The lap, the line of each of its samples, and the rows that were left out."""
    line_count = count_lines(data := source.read(path), path) + 1
    check_placement_count(line_count - 2, path)
    rows = _rows(streamed_lines(data, path), path)
    header = _column_names(path, *next(rows))
    tables, waits_s, lines, causes = [np.empty((0, len(COLUMNS)))], list[float](), [], dict[int, str]()
    while block := list(islice(rows, _BLOCK_ROWS)):
        source.progress.report(block[0][0] / line_count, f"Reading {path.name}")
        tables.append(_numbers(block, header, causes))
        waits_s += _waits_s(block, header)
        lines += [line for line, _ in block]
    table, line_of = np.vstack(tables), np.array(lines, np.int64)
    usable = _usable(path, table, line_of, causes)
    if not usable.any():
        line, cause = min(causes.items(), default=(0, "there is only the header"))
        raise InputError(f"no sample can be read: {cause}", path, line)
    table, line_of = np.column_stack([table[:, :-1], waits_s])[usable], line_of[usable]
    order = np.argsort(table[:, 1], kind="stable")
    problems = (
        Problem(Severity.WARNING, BAD_SAMPLE, f"{cause}, so this row is left out. Mend or delete it.", path, line)
        for line, cause in sorted(causes.items())
    )
    return Lap(path.name, from_table(table[order])), line_of[order], list(capped(problems))


def _further_columns(samples: Samples, driven_m: Floats) -> Floats:
    angles, velocity, acceleration = samples["angles"], samples["velocity"], samples["acceleration"]
    in_car = in_car_axes(angles, velocity), in_car_axes(angles, acceleration), felt_g(angles, acceleration)
    columns = np.column_stack([np.linalg.norm(velocity, axis=1), *in_car, driven_m, 1000 * samples["waited_s"]])
    return columns.round(4) + 0.0  # Adding zero turns -0 into 0.


def _rows(lines: Iterator[str], path: Path) -> Iterator[_Row]:
    """The header, then each row that holds anything. The header shows which separator a spreadsheet chose."""
    first = list(islice(lines, _HEADER_WITHIN_LINES))
    heads = (line.lower().replace(" ", "_") for line in first)
    start = next((index for index, head in enumerate(heads) if "pos_x_m" in head), None)
    if start is None or not (separators := re.findall(r"[,;\t|]", first[start])):
        raise InputError("this is not a Coordscope recording: no header names the column pos_x_m", path)
    reader = csv.reader(chain(first[start:], lines), delimiter=separators[0], skipinitialspace=True)
    try:
        yield start + 1, next(reader)
        for cells in reader:
            if "".join(cells).strip(" \t\x1a") and not cells[0].startswith("#"):
                yield start + reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"this is not valid CSV: {error}", path, start + reader.line_num) from error


def _column_names(path: Path, line: int, cells: Sequence[str]) -> list[str]:
    names = [cell.strip().lower().replace(" ", "_") for cell in cells]
    for name in COLUMNS:
        if names.count(name) != 1:
            raise InputError(f"a recording has one column {name}, and this has {names.count(name)}", path, line)
    return names


def _numbers(block: Sequence[_Row], header: Sequence[str], causes: dict[int, str]) -> Floats:
    """The rows as numbers. One that cannot be read is NaN, with its cause noted under its line."""
    places = [header.index(name) for name in COLUMNS]
    wanted, needed = itemgetter(*places), max(places) + 1
    table = np.full((len(block), len(COLUMNS)), np.nan)
    for index, (line, cells) in enumerate(block):
        if len(cells) < needed or "".join(cells[len(header) :]).strip():
            causes[line] = f"there are {len(cells)} cells, and the header has {len(header)}"
            continue
        try:
            table[index] = [float(cell.replace(",", ".")) for cell in wanted(cells)]
        except ValueError:
            try:
                table[index] = [_number(name, cell) for name, cell in zip(COLUMNS, wanted(cells), strict=True)]
            except InputError as error:
                causes[line] = error.cause
    return table


def _waits_s(block: Sequence[_Row], header: Sequence[str]) -> list[float]:
    """How long each packet was waited for. Where a row does not say, that is unknown, and the sample is still good."""
    if WAITED_COLUMN not in header:
        return [0.0] * len(block)
    place = header.index(WAITED_COLUMN)
    waits_ms = (parsed(cells[place].replace(",", ".")) if place < len(cells) else 0.0 for _, cells in block)
    return [wait_ms / 1000 if 0 < wait_ms < _LONGEST_WAIT_MS else 0.0 for wait_ms in waits_ms]


def _number(column: str, cell: str) -> float:
    try:
        return read_number(cell)
    except InputError:
        raise InputError(f"{column} is {quoted(cell)}, which is not a number") from None


def _usable(path: Path, table: Floats, line_of: Ints, causes: dict[int, str]) -> np.ndarray:
    versions = table[:, -1]
    if not (versions == VERSION).any() and (other := np.isfinite(versions)).any():
        cause = f"this recording is in format version {versions[other][0]:g}, and this Coordscope reads {VERSION}"
        raise InputError(cause, path, int(line_of[other][0]))
    sound = np.abs(table) <= _LIMITS
    sound[:, _WHOLE] &= table[:, _WHOLE] == np.round(table[:, _WHOLE])
    sound[:, -1] = versions == VERSION
    for row in np.flatnonzero(~sound.all(axis=1)).tolist():
        column = int(sound[row].argmin())
        causes.setdefault(int(line_of[row]), f"{COLUMNS[column]} cannot be {table[row, column]:g}")
    return np.asarray(sound.all(axis=1))
