"""Random edits of real files, hidden under random reformatting, come back exactly."""

import math
import re
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.swg.tables import SERVER
from viewer import api

_NUMBER_FORMS = ("{!r}", "{:.12f}", "{:.12e}")


@dataclass
class Row:
    """A top-level line as cells, and the lines of what it contains."""

    cells: list
    contents: list
    old_line: int | None
    fate: tuple = ()


def edited(rows, random, x, other, id_column):
    """Moves, rewrites, deletes and adds some rows, and gives the changes that were made by old line."""
    removed = []
    for number, row in enumerate(random.sample(rows, random.randint(0, 8))):
        kind = random.choice(["moved", "changed", "removed", "added"] if not row.contents else ["moved", "changed"])
        if kind == "moved":
            # Short, since a table without ids is paired by nearness.
            step = random.choice([0.001, -0.02, 0.1] if id_column is None else [0.001, -3, 700])
            row.cells[x], row.fate = repr(round(float(row.cells[x]) + step, 9)), (kind, round(abs(step), 4))
        elif kind == "changed":
            row.cells[other], row.fate = f"{9990 + number}", (kind, 0)
        elif kind == "removed":
            rows.remove(row)
            removed.append((kind, None, row.old_line))
        else:
            rows.append(new := Row(list(row.cells), [], None, (kind, None)))
            new.cells[x] = repr(float(row.cells[x]) + 9000 + 300 * number)
            if id_column is None:
                new.cells[0] = "object/new.iff"
            else:
                new.cells[id_column] = str(int(row.cells[id_column]) + 1_000_003)
    random.shuffle(rows)
    for row in rows:
        row.cells[x + 2] = random.choice(_NUMBER_FORMS).format(float(row.cells[x + 2]))
    return sorted([*removed, *((*row.fate, row.old_line) for row in rows if row.fate)], key=str)


def found(old, new):
    def gist(record):
        distance = record["distance"] and round(record["distance"], 4)
        assert len(record["fields"]) == (record["change"] == "changed")
        assert math.isclose(record["turn"] or 0, 0, abs_tol=1e-6)
        return record["change"], distance, record["old"] and record["old"]["line"]

    return sorted(map(gist, api.diff(old, new)), key=str)


@pytest.mark.parametrize("has_ids", [True, False], ids=["with ids", "without"])
@settings(max_examples=10)
@given(random=st.randoms(use_true_random=True), end=st.sampled_from(["\n", "\r\n"]))
def test_edits_of_a_buildout_come_back(reference, scratch, has_ids, random, end):
    path = reference / SERVER / "buildout/tatooine/tatooine_2_1_ws.tab"
    names, types, *lines = (line.split("\t", 0 if has_ids else 2)[-1] for line in path.read_text().splitlines())
    if not has_ids:
        (path := scratch / "without" / path.name).parent.mkdir(exist_ok=True)
        path.write_text("\n".join([names, types, *lines, ""]))
    columns, rows = names.split("\t"), []
    for number, cells in enumerate((line.split("\t") for line in lines), 3):
        is_contained = cells[columns.index("cell_index")] != "0"
        rows[-1].contents.append(cells) if is_contained else rows.append(Row(cells, [], number))
    made = edited(rows, random, columns.index("px"), columns.index("scripts"), 0 if has_ids else None)
    lines = ["\t".join(cells) for row in rows for cells in (row.cells, *row.contents)]
    (scratch / path.name).write_bytes(end.join([names, types, *lines, ""]).encode())
    assert found(path, scratch / path.name) == made


@settings(max_examples=10)
@given(random=st.randoms(use_true_random=True), end=st.sampled_from(["\n", "\r\n"]))
def test_edits_of_a_spawn_dump_come_back(reference, scratch, random, end):
    head, rows = [], []
    for line in next((reference / "topaz/data/topaz-8col").glob("mob_spawn*.sql")).read_text().splitlines():
        if values := re.fullmatch(r"INSERT INTO `mob_spawn_points` VALUES \((.*)\);", line):
            if len(cells := values[1].split(",")) == 8 and float(cells[4]) and len(rows) < 200:
                rows.append(Row(cells, [], len(head) + len(rows) + 1))
        elif not rows:
            head.append(line)

    def written(name, end, gap):
        lines = [f"INSERT INTO `mob_spawn_points` VALUES ({gap.join(row.cells)});" for row in rows]
        (scratch / name).write_bytes(end.join([*head, *lines, ""]).encode())
        return scratch / name

    old, made = written("old.sql", "\n", ","), edited(rows, random, 4, 3, 0)
    assert found(old, written("new.sql", end, ", ")) == made
