"""The .tab text format: names, types, then rows, split on tabs alone. It is not CSV."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.files.edits import Edit, Splice
from viewer.files.errors import InputError, quoted
from viewer.files.limits import check_placement_count
from viewer.files.progress import Progress
from viewer.files.text import TextFile
from viewer.games.swg.formats import values
from viewer.games.swg.formats.datatable import Column, Datatable
from viewer.games.swg.formats.values import ColumnType, Misreading
from viewer.rows.problems import Problem, Severity, capped
from viewer.rows.text_column import TextColumn

_MOST_COLUMNS = 1024
_CHUNK_CELLS = 250_000
# Anything that Python might read differently from the compiler takes the slow path, cell by cell.
_IN_FLOATS, _IN_INTS = str.maketrans("", "", "\n-+.0123456789eE "), str.maketrans("", "", "\n-0123456789")
_OCTAL = re.compile(r"\n-?0[0-9]")


@dataclass(frozen=True)
class Header:
    """The names and types of a table's columns, by which its lines are taken apart and rewritten."""

    names: tuple[str, ...]
    types: tuple[ColumnType, ...]
    #: Line 1, as the file has it.
    written: str

    @cached_property
    def places(self) -> dict[str, int]:
        """Each column's index, by lower-case name."""
        return {name.lower(): index for index, name in reversed(list(enumerate(self.names)))}

    def cells_of(self, line: str) -> dict[str, str]:
        """A line's cells as written, by lower-case name."""
        found = line.rstrip("\r\n").split("\t")
        return {name.lower(): found[index] if index < len(found) else "" for index, name in enumerate(self.names)}

    def rewritten(self, line: str, changes: Mapping[str, str]) -> str:
        """The line with these cells replaced, and every other character as it was."""
        body = line.rstrip("\r\n")
        found = body.split("\t")
        for name, text in changes.items():
            if name in self.places:
                found += [""] * (self.places[name] + 1 - len(found))
                found[self.places[name]] = text
        return "\t".join(found) + line[len(body) :]


def _read_header(text: TextFile, lines: Sequence[str]) -> Header:
    names, types = ([*line.rstrip("\r\n\t ").split("\t")] for line in [*lines[:2], "", ""][:2])
    if len(names) < 2:
        below = next((number for number, line in enumerate(lines[:20], 1) if "\t" in line.strip()), None)
        hint = f"; delete what stands above line {below}" if below else "; save it as tab-separated text"
        raise InputError(f"this is not a datatable: line 1 must be column names with tabs between{hint}", text.path, 1)
    if len(names) > _MOST_COLUMNS:
        raise InputError(f"{len(names):,} columns is over the limit of {_MOST_COLUMNS}", text.path, 1)
    kinds = [ColumnType.read(cell) if cell else ColumnType("s") for cell in types]
    if None in kinds or not any(types):
        found = quoted(types[kinds.index(None)]) if None in kinds else "nothing"
        raise InputError(
            f"this is not a datatable: line 2 must give types such as i, f or s, not {found}", text.path, 2
        )
    padded = [*filter(None, kinds), *[ColumnType("s")] * len(names)][: len(names)]
    return Header(tuple(values.unquoted(name).strip() for name in names), tuple(padded), lines[0])


def read_tab(text: TextFile, progress: Progress) -> tuple[Datatable, Header]:
    header = _read_header(text, lines := text.lines())
    check_placement_count(len(lines) - 2, text.path)
    step = _CHUNK_CELLS // len(header.names)
    chunks = []
    for start in range(2, max(len(lines), 3), step):
        progress.report(progress.fraction, f"Reading {text.path.name}, line {start + 1:,}")
        chunks.append(_read_rows(text, header, lines[start : start + step], start + 1))
    columns: dict[str, Column] = {}
    for name, first in chunks[0].columns.items():
        if len(chunks) == 1:
            columns[name] = first
        elif isinstance(first, TextColumn):
            columns[name] = TextColumn.chain(chunk.text(name) for chunk in chunks)
        else:
            columns[name] = np.concatenate([np.asarray(chunk.columns[name]) for chunk in chunks])
    table = Datatable(text.path, columns, np.concatenate([chunk.line for chunk in chunks]))
    problems = [
        *_file_faults(text, lines, table),
        *_repeats(text, header, table),
        *(p for chunk in chunks for p in chunk.problems),
    ]
    return Datatable(text.path, columns, table.line, problems), header


def _read_rows(text: TextFile, header: Header, lines: Sequence[str], first_line: int) -> Datatable:
    """Some of a file's rows. Empty lines are flagged and left out."""
    width = len(header.names)
    bodies = [line.rstrip("\r\n") for line in lines]
    numbers = np.arange(first_line, first_line + len(bodies))
    problems: list[Problem] = []
    odd = [index for index, body in enumerate(bodies) if body.count("\t") != width - 1 or not body.strip()]
    for index in odd:
        row = bodies[index].split("\t")
        problems += _shape_faults(text, header, row, first_line + index)
        bodies[index] = "\t".join([*row, *[""] * width][:width])
    if blank := {index for index in odd if not lines[index].strip()}:
        kept = [index for index in range(len(bodies)) if index not in blank]
        bodies, numbers = [bodies[index] for index in kept], numbers[kept]

    columns: dict[str, Column] = {}
    faults: dict[tuple[int, str], list[tuple[str, Misreading]]] = {}
    # One split of the whole is much quicker than a list for each row.
    every_cell = "\t".join(bodies).split("\t") if bodies else []
    floats = _plain_floats(header, bodies)
    for place, (name, kind) in enumerate(zip(header.names, header.types, strict=True)):
        column, misread = (floats[place], []) if place in floats else _read_column(kind, every_cell[place::width])
        columns.setdefault(name.lower(), column)
        for index, misreading in misread:
            faults.setdefault((int(numbers[index]), misreading.code), []).append((name, misreading))
    problems += capped(_row_fault(text, header, n, found) for (n, _), found in sorted(faults.items()))
    return Datatable(text.path, columns, numbers, problems)


def _plain_floats(header: Header, lines: Sequence[str]) -> dict[int, Column]:
    """All the float columns at once, by place, if every cell of them is a plain number."""
    places = [place for place, kind in enumerate(header.types) if kind.letter == "f"]
    text = "".join(lines)
    # numpy would take for blanks some characters at which the compiler stops.
    if not (places and text and text.isascii()) or any(separator in text for separator in "\x1c\x1d\x1e\x1f"):
        return {}
    try:
        numbers = np.loadtxt(lines, delimiter="\t", usecols=places, comments=None, ndmin=2)
    except ValueError:
        return {}
    return dict(zip(places, numbers.T, strict=True)) if (np.abs(numbers) <= values.LARGEST_FLOAT32).all() else {}


def _read_column(kind: ColumnType, texts: Sequence[str]) -> tuple[Column, list[tuple[int, Misreading]]]:
    if kind.letter in "if" and (plain := _plain_numbers(kind, texts)) is not None:
        return plain, []
    written = TextColumn.of(texts)
    cells = list(written.values)
    if kind.default or '"' in "".join(cells):
        cells = [values.unquoted(cell) or kind.default for cell in cells]
    faults: dict[int, Misreading | None] = {}
    column: Column = TextColumn(written.codes, cells)
    if kind.letter in "ifb":
        readings = [(values.read_float if kind.letter == "f" else values.read_int)(cell) for cell in cells]
        column = np.array([number for number, _ in readings], np.float64)[written.codes]
        faults = {code: misreading for code, (_, misreading) in enumerate(readings) if misreading}
    if kind.is_fussy or max(map(len, cells), default=0) > values.LONGEST_CELL_BYTES // 4:
        faults |= {code: fault for code, cell in enumerate(cells) if (fault := values.text_fault(kind, cell))}
    codes = written.codes.tolist() if faults else []
    return column, [(index, fault) for index, code in enumerate(codes) if (fault := faults.get(code))]


def _plain_numbers(kind: ColumnType, texts: Sequence[str]) -> Column | None:
    is_float = kind.letter == "f"
    whole = "\n" + "\n".join(texts)
    if whole.translate(_IN_FLOATS if is_float else _IN_INTS) or (not is_float and _OCTAL.search(whole)):
        return None
    try:
        numbers = np.fromiter(map(float, texts), np.float64, len(texts))
    except ValueError:
        return None
    if np.maximum.reduce(np.abs(numbers), initial=0) >= (values.LARGEST_FLOAT32 if is_float else 2**31):
        return None
    return numbers


def _row_fault(text: TextFile, header: Header, number: int, found: list[tuple[str, Misreading]]) -> Problem:
    """One problem for a row's faults of one code, since one slip usually spoils several cells."""
    (name, first), others = found[0], [other for other, _ in found[1:]]
    message = f"{name} {first.message}." + (f" Likewise: {', '.join(others)}." if others else "")
    fix = None
    if first.mended is not None:
        mended = header.rewritten(
            text.line(number), {name.lower(): misreading.mended or "" for name, misreading in found}
        )
        fix = Edit("Rewrite the numbers", (text.replacing_line(number, mended),))
    return Problem(Severity.ERROR, first.code, message, text.path, number, fix=fix, cause=text.path.name)


def _shape_faults(text: TextFile, header: Header, row: list[str], number: int) -> Iterator[Problem]:
    if not "".join(row).strip():
        message = "this line is empty, and the game compiles it as a row of defaults. Delete it."
        fix = Edit("Delete the line", (text.replacing_line(number),))
        yield Problem(Severity.WARNING, "empty-line", message, text.path, number, fix=fix)
    elif len(row) > len(header.names):
        message = (
            f"this row has {len(row)} cells for {len(header.names)} columns, and the compiler reads out of bounds "
            "on it. Remove the extra tabs."
        )
        yield Problem(Severity.ERROR, "too-many-cells", message, text.path, number)


def _file_faults(text: TextFile, lines: Sequence[str], table: Datatable) -> Iterator[Problem]:
    def error(code: str, message: str, line: int, fix: Edit | None = None) -> Problem:
        return Problem(Severity.ERROR, code, message, text.path, line, fix=fix)

    if text.encoding.lower() in ("utf-8-sig", "utf-16"):
        message = f"the file is saved as {text.encoding}, and the compiler takes its byte-order mark for part of the "
        yield error("byte-order-mark", message + "first column's name. Save it as plain UTF-8 or ANSI.", 1)
    names, types = (line.rstrip("\r\n").split("\t") for line in lines[:2])
    if len(names) != len(types) or not all(names) or not all(types):
        message = f"there are {len(names)} names and {len(types)} types, and each column needs one of each or "
        yield error("bad-header", message + "the table does not compile. Look for stray tabs in lines 1 and 2.", 1)
    elif padded := [name for name in names if name != name.strip()]:
        yield error("bad-header", f"the name {quoted(padded[0])} has spaces, so the game misses it. Remove them.", 1)
    if not len(table):
        yield error("no-rows", "the table has no rows, so it does not compile. Keep one placeholder row.", 2)
    if lines[0].endswith("\r"):
        yield error(
            "bad-line-ends", "lines end in CR alone, which the compiler does not split. Save with LF or CRLF.", 1
        )
    elif not lines[-1].endswith("\n"):
        fix = Edit("Add the newline", (Splice(text.path, len(text.text), len(text.text), text.newline),))
        message = "the last line has no newline, so the table does not compile. Add one."
        yield error("no-final-newline", message, len(lines), fix)


def _repeats(text: TextFile, header: Header, table: Datatable) -> Iterator[Problem]:
    for name, kind in zip(header.names, header.types, strict=True):
        if kind.unique:
            seen = set()
            for line in table.line.tolist():
                if (value := header.cells_of(text.line(line))[name.lower()]) in seen:
                    message = f"{name} {quoted(value)} is used twice, so the table does not compile. Change one."
                    yield Problem(Severity.ERROR, "not-unique", message, text.path, line)
                seen.add(value)
