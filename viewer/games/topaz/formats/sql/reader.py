"""Reads the placement tables out of a SQL dump."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from viewer.files.errors import InputError, quoted
from viewer.files.limits import MAX_NUMBER, MAX_PLACEMENTS, check_placement_count
from viewer.files.progress import Progress
from viewer.games.topaz.formats.spawn_file import SpawnFile, SpawnRun, number_in
from viewer.games.topaz.formats.sql import syntax
from viewer.games.topaz.formats.sql.tables import TABLES, ZONE_SETTINGS, SqlNotation, notations, usual_columns
from viewer.games.topaz.zones import line_key, zone_of
from viewer.geometry.arrays import Floats
from viewer.rows.problems import Severity
from viewer.rows.text_column import TextColumn

_MOST_COLUMNS = 64
_REPORT_EVERY = 100_000  # characters
_LONGEST_HEAD = 1000
# Rows are turned into numbers a batch at a time, and a read can be cancelled between two.
_BATCH_ROWS = 10_000
_OURS, _OTHERS = syntax.insert_into(TABLES), syntax.insert_into(TABLES, others=True)
_SHORT_OTHERS = syntax.short_inserts_past(TABLES)
_ROW_ENDS = ("),", ");")


@dataclass
class SqlBatch:
    """Some rows of one table in one order of columns, as raw values."""

    table: str
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]] = field(default_factory=list)
    offsets: list[int] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)


def read_sql(file: SpawnFile, progress: Progress) -> None:
    # Counted by their ends, since reading so many rows would take minutes.
    if len(file.text) > 2 * MAX_PLACEMENTS:
        check_placement_count(_count_rows(file, progress), file.path)
    for batch in SqlScanner(file, progress).scan():
        file.keep_posted(progress, len(file.text))
        values = dict(zip(batch.columns, zip(*batch.rows, strict=True), strict=True))
        if batch.table == ZONE_SETTINGS:
            for number, name in zip(values.get("zoneid", ()), values.get("name", ()), strict=False):
                if (digits := number.strip("'\"")).isdecimal() and len(digits) < 5:
                    file.clues.numbered.append((int(digits), syntax.text_of(name)))
        elif found := notations(batch.table, batch.columns):
            file.runs += _runs(file, batch, values, found)
        else:
            message = f"these {batch.table} rows lack an id or position column, so they are left out. Add the columns."
            file.report(Severity.ERROR, "unknown-layout", batch.offsets[0], message)
            file.left_out["no id or position column"] += len(batch.rows)


def _count_rows(file: SpawnFile, progress: Progress) -> int:
    """About how many rows the placement tables have. Those of other tables cost no memory, and do not count."""
    text, at, count, is_ours = file.text, 0, 0, False
    while at < len(text):
        file.keep_posted(progress, 0)
        stop = at + _REPORT_EVERY
        same, other = (_OURS, _OTHERS) if is_ours else (_OTHERS, _OURS)
        # A stretch that ends in rows of the kind that it began with is not searched.
        is_steady = same.search(text, stop - _LONGEST_HEAD, stop) and not other.search(text, stop - _LONGEST_HEAD, stop)
        head = None if is_steady else other.search(text, at, stop + _LONGEST_HEAD)
        end = min(head.start(), stop) if head else stop
        if is_ours:
            count += sum(text.count(row_end, at, end + 1) for row_end in _ROW_ENDS)
        at, is_ours = end, is_ours ^ (end < stop)
    return count


class SqlScanner:
    """Walks the statements, and gathers rows into batches."""

    def __init__(self, file: SpawnFile, progress: Progress) -> None:
        self._file = file
        self._text = file.text
        self._progress = progress
        self._report_at = 0
        self._head = 0
        self._defined: dict[str, tuple[str, ...]] = {}
        self._listed: dict[str, tuple[str, ...]] = {}
        self._batches: dict[tuple[str, tuple[str, ...]], list[SqlBatch]] = {}

    def scan(self) -> list[SqlBatch]:
        text, at = self._text, 0
        while (at := self._end(syntax.GAP, at)) < len(text):
            insert = syntax.INSERT.match(text, at)
            if insert and insert["values"] and (table := insert["table"].lower()) in TABLES:
                self._file.is_relevant, self._head = True, at
                at = self._read_rows(table, self._columns(table, insert["columns"]), insert.end())
            elif others := _SHORT_OTHERS.match(text, at):
                at = others.end()
            else:
                end = max(self._end(syntax.REST, at), at + 1)
                self._read_other(at, end)
                at = end
        return [batch for batches in self._batches.values() for batch in batches]

    def _read_other(self, start: int, end: int) -> None:
        text = self._text
        if text.startswith("/*", start):
            message = "this comment is never closed, so nothing after it is read. End it with */."
            self._file.report(Severity.ERROR, "broken-statement", start, message)
            self._file.left_out["a comment is never closed"] = 0
            return
        if not text.startswith(";", end) and self._report_unfinished(start, end):
            return
        if create := syntax.CREATE.match(text, start):
            if (table := create["table"].lower()) in TABLES:
                self._file.is_relevant = True
                self._defined[table] = syntax.defined_columns(text[start:end], create.end() - start)
        elif (change := syntax.CHANGE.match(text, start)) and (table := change["table"].lower()) in TABLES:
            self._file.is_relevant = True
            message = f"this statement changes {table} and is not applied here, so the server's rows may differ."
            self._file.report(Severity.NOTE, "not-applied", start, message)
        elif insert := syntax.INSERT.match(text, start):
            if insert["table"].lower() in TABLES:
                self._file.is_relevant = True
                self._file.report_broken(start, "only INSERT ... VALUES is read, and this has no VALUES")
        elif self._file.is_relevant and syntax.STRAY_ROW.match(text, start, end):
            self._file.report_broken(start, f"{quoted(text[start:end])} is no part of an INSERT")

    def _report_unfinished(self, start: int, end: int) -> bool:
        """Report a statement that has no semicolon. Returns whether it is plainly cut off."""
        text, is_last = self._text, end == len(self._text)
        is_cut = bool(syntax.BEGUN.match(text, start, end)) and not text[start:end].rstrip().endswith(")")
        if is_cut and is_last:
            self._file.is_relevant |= any(table in text[start : start + _LONGEST_HEAD].lower() for table in TABLES)
            message = f"the file ends in the middle of {quoted(text[start:end])}, so it is cut short. Get it again."
            self._file.report(Severity.ERROR, "cut-short", start, message)
            self._file.left_out["the file is cut short"] = 0
        elif is_cut and (insert := syntax.INSERT.match(text, start)) and not insert["values"]:
            self._file.report_broken(start, f"{quoted(text[start:end])} is cut off before its values")
        else:
            if is_last:
                self._report_open_end()
            return False
        return True

    def _report_open_end(self) -> None:
        message = "the last statement has no semicolon, so the file may be cut short. If it is whole, add one."
        self._file.report(Severity.WARNING, "cut-short", len(self._text) - 1, message)

    def _columns(self, table: str, listed: str | None) -> tuple[str, ...] | None:
        if listed is None:
            return self._defined.get(table)
        if listed not in self._listed:
            self._listed[listed] = syntax.defined_columns(listed, 0)
        return self._listed[listed]

    def _read_rows(self, table: str, columns: tuple[str, ...] | None, at: int) -> int:
        """Read the rows of one INSERT. Returns where it ends."""
        text = self._text
        while True:
            self._keep_posted(at)
            try:
                end = self._read_row(table, columns, at)
            except InputError as error:
                resume = syntax.RESUME.search(text, at)
                assert resume is not None, "it matches the end of the text"
                is_cut = not resume[0] and not syntax.ANY_ROW.match(text, at)
                cause = "the file ends in the middle of this row, so it is cut short" if is_cut else error.cause
                self._file.report_broken(at, cause)
                if not resume["row"]:
                    return resume.end()
                at = resume.end()
                continue
            after = syntax.AFTER_ROW.match(text, end)
            assert after is not None, "all its parts are optional"
            at = after.end()
            if after.lastgroup == "end":
                if at == len(text) and not after["end"]:
                    self._report_open_end()
                return at
            if after.lastgroup is None or not text.startswith("(", at):
                message = "this row does not end in ; or in a comma and another row, so the database will refuse it."
                if at == len(text):
                    message = "the file ends after this row's comma, so it is cut short. Get it again, or end it in ;."
                self._file.report(Severity.ERROR, "broken-statement", end - 1, message)
                if not text.startswith("(", at):
                    return at

    def _read_row(self, table: str, columns: tuple[str, ...] | None, at: int) -> int:
        if columns is None:
            columns = usual_columns(table, self._values_at(at))
        if not 0 < len(columns) <= _MOST_COLUMNS:
            raise InputError(f"{table} is given {len(columns)} columns, and the limit is 1 to {_MOST_COLUMNS}")
        if not (row := syntax.row_pattern(len(columns)).match(self._text, at)):
            count = len(self._values_at(at))
            hint = "; a decimal comma splits a number in two" if count > len(columns) else ""
            raise InputError(f"this row has {count} values for {len(columns)} columns{hint}")
        batches = self._batches.setdefault((table, columns), [])
        if not batches or len(batches[-1].rows) == _BATCH_ROWS:
            batches.append(SqlBatch(table, columns))
        batch = batches[-1]
        batch.rows.append(row.groups())
        batch.offsets.append(at)
        batch.heads.append(self._head)
        return row.end()

    def _values_at(self, at: int) -> list[str]:
        if not (row := syntax.ANY_ROW.match(self._text, at)):
            raise InputError("this is not a list of plain values in brackets; look for a lost quote, comma or bracket")
        return syntax.values_of(row[0])

    def _keep_posted(self, at: int) -> None:
        if at >= self._report_at:
            self._report_at = at + _REPORT_EVERY
            self._file.keep_posted(self._progress, at)

    def _end(self, pattern: syntax.Pattern, at: int) -> int:
        while True:
            self._keep_posted(at)
            if not (match := pattern.match(self._text, at)) or match.end() == at:
                return at
            at = match.end()


def _runs(
    file: SpawnFile, batch: SqlBatch, values: Mapping[str, Sequence[str]], found: list[SqlNotation]
) -> list[SpawnRun]:
    count, causes = len(batch.rows), dict[int, str]()

    def numbers(column: str, *, whole: bool = False) -> Floats:
        return _numbers(values[column], column, causes, whole=whole) if column in values else np.zeros(count)

    tables = [
        np.column_stack(
            [numbers(column, whole=True) for column in (roles.id, roles.zone, roles.detail)]
            + [numbers(column) for column in (*roles.position.split(), roles.rotation)]
        )
        for roles in (notation.roles for notation in found)
    ]
    for index, cause in sorted(causes.items()):
        file.report_broken(batch.offsets[index], cause)
    kept = np.delete(np.arange(count), list(causes))
    offsets, heads = np.array(batch.offsets)[kept], np.array(batch.heads)[kept]
    runs = []
    for notation, table in zip(found, tables, strict=True):
        roles, (ids, zone, detail) = notation.roles, table[kept, :3].astype(np.int64).T
        if roles.zone:
            name = TextColumn.of([line_key(line_id) for line_id in ids.tolist()])
        else:
            raw = TextColumn.of(values.get(roles.name, ["NULL"] * count))
            name, zone = TextColumn(raw.codes[kept], [syntax.text_of(value) for value in raw.values]), zone_of(ids)
        lines = file.content.lines_of(offsets)
        pose = (roles.id, roles.name, *roles.position.split(), roles.rotation)
        fields = {
            column: TextColumn.of(raw).mapped(syntax.shown).at(kept)
            for column, raw in values.items()
            if column not in pose
        }
        columns = ids, name, zone, detail, table[kept, 3:], lines, offsets, heads
        runs.append(SpawnRun(roles.kind, notation, *columns, fields))
    return runs


def _numbers(values: Sequence[str], column: str, causes: dict[int, str], *, whole: bool) -> Floats:
    """A column as numbers. Values that are no such number become 0, and their cause is noted by index."""
    words = [value.strip("'\"") for value in values]
    try:
        numbers = np.array(words, np.float64)
    except ValueError:
        numbers = np.full(len(words), np.nan)
    for index in np.flatnonzero(~(np.abs(numbers) < MAX_NUMBER)).tolist():
        try:
            numbers[index] = number_in(words[index], column)
        except InputError as error:
            numbers[index] = 0
            causes.setdefault(index, error.cause)
    if whole:
        for index in np.flatnonzero((numbers < 0) | (numbers % 1 != 0)).tolist():
            causes.setdefault(index, f"{column} is {quoted(words[index])}, and must be whole and not negative")
    return numbers
