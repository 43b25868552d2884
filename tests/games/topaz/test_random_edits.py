"""Runs of every kind of edit, on files of every layout, judged by other parsers."""

import random
from dataclasses import replace

import numpy as np
import pytest
import sqlglot
import yaml

from tests.games.topaz.dumps import CREATE, GAME, REGIONS_YAML, ZONE_100, listed, opened, saved, selecting, write
from viewer.files.edits import Edit
from viewer.files.source import Source
from viewer.geometry.pose import Pose
from viewer.model import editing
from viewer.model.clipboard import Copied, add_here

HEAD = "INSERT INTO mob_spawn_points VALUES"
SPOT = [11.5, -2.25, 33]


def random_sql(rng):
    text, numbers = CREATE, iter(range(1, 99))
    for _ in range(rng.randint(1, 4)):
        rows = [
            f"({ZONE_100 + (n := next(numbers))},'a\\'); -- ,',1,{n},0,5,9)" for _ in range(rng.choice([1, 1, 2, 4]))
        ]
        between = rng.choice([",", ", ", ",\n\t", ", -- (a),\n  ", "\n, ", " /* , */,\n"])
        text += (
            HEAD + rng.choice([" ", "\n\t"]) + between.join(rows) + rng.choice([";\n", "; -- b;\n", "\n;\n\n", "; "])
        )
    return text


def random_yaml(rng):
    flow = [
        "{template: a, at: [X, 2, 3]}",
        "&aX {template: a, region: cave}",
        "{template: a, path: [[X, 2, 3], [4, 5, 6]]}",
    ]
    indented = [
        "{template: a,\n    at: [X, 2, 3, 4]} # c",
        "\n    template: a # é\n\n    at:\n    - X\n    - 2\n    - 3\n    # d",
        "\n    at: &aX [X, 2, 3]\n    template: a\n    script: |\n      a",
        "\n    template: a\n    circuit:\n      - [X, 2, 3]\n      - [4, 5, 6]",
    ]
    is_flow = rng.random() < 0.3
    values = [rng.choice(flow if is_flow else flow + indented).replace("X", str(n)) for n in range(rng.randint(1, 6))]
    entries = [f"{ZONE_100 + n}: {value}" for n, value in enumerate(values, 1)]
    if is_flow:
        body = " {" + rng.choice([", ", ",\n  ", ", # c\n  ", "\n  , "]).join(entries) + rng.choice(["}", ",\n}", " }"])
    else:
        body = "".join(
            rng.choice(["\n  ", "\n  ", "\n\n  ", "\n  # c\n  ", "\n\n# c\n  "]) + entry for entry in entries
        )
    # A literal block that ends the file would lose its line end.
    templates = "templates:\n  a: {id: 1, species: s}\n  b:\n    id: 2\n    species: s\n"
    return rng.choice(
        [f"{templates}spawns:{body}" + "\n# end\n" * ("|" in body), f"spawns:{body}\n\n# end\n{templates}"]
    )


def by_sqlglot(text):
    statements = (each for each in sqlglot.parse(text, "mysql") if isinstance(each, sqlglot.exp.Insert))
    rows = [row.expressions for each in statements for row in each.expression.expressions]
    values = [[each.name if each.is_string else float(each.sql()) for each in row] for row in rows]
    return {int(row[0]): {"mobname": row[1], "groupid": row[2], "at": row[3:6]} for row in values}


def by_pyyaml(text):
    spawns = yaml.safe_load(text)["spawns"]
    return {key: entry | ({"at": entry["at"][:3]} if "at" in entry else {}) for key, entry in spawns.items()}


def without_place(entry):
    return {key: value for key, value in entry.items() if key not in ("at", "region", "path", "circuit")}


def shown(spawns):
    table = spawns.rows
    columns = [column.tolist() for column in (spawns.placements.line, spawns.offset, spawns.head, table.kind)]
    fields = {name: [column[row] for row in range(len(table))] for name, column in table.fields.items()}
    shapes = {row: [ring.tolist() for ring in shape.rings] for row, shape in table.shapes.items()}
    return listed(spawns), columns, fields, shapes, list(map(str, spawns.problems))


# Each gives an edit of the chosen entries, what some old entries should then be (None if gone), and the new ones.


def move(rng, snapshot, chosen):
    if all("at" in entry for entry in chosen.values()):
        after = {key: e | {"at": [e["at"][0] + 100, *e["at"][1:]]} for key, e in chosen.items()}
        return editing.move(snapshot, snapshot.probe.shifted((100, 0, 0)).turned(90 * (len(chosen) == 1))), after, []
    return None


def duplicate(rng, snapshot, chosen):
    return editing.duplicate(snapshot), {}, list(chosen.values())


def delete(rng, snapshot, chosen):
    return editing.delete(snapshot), dict.fromkeys(chosen), []


def set_field(rng, snapshot, chosen):
    name = rng.choice(["it's (a); -- #", "no", "é: [1]"])
    options = {"mobname": (name, name), "groupid": ("7", 7), "script": (name, name), "template": ("b", "b")}
    options |= {"level": ("3-5", [3, 5]), "region": ("cave", "cave")}
    text, value = options[field := rng.choice(sorted(editing.fields_of(snapshot)))]
    after = {key: (without_place(e) if field == "region" else e) | {field: value} for key, e in chosen.items()}
    return editing.set_field(snapshot, field, text), after, []


def reshape(rng, snapshot, chosen):
    (key, entry), *others = chosen.items()
    if not others and (route := next((name for name in ("path", "circuit") if name in entry), None)):
        edit = editing.move_corner(snapshot, 0, 1, (SPOT[0], SPOT[2], -SPOT[1]))
        return edit, {key: entry | {route: [entry[route][0], SPOT]}}, []
    return None


def add(rng, snapshot, chosen):
    here = replace(snapshot, probe=Pose((SPOT[0], SPOT[2], -SPOT[1])))
    entry = replace(GAME.adder.catalogue(here, Source())[0], row=snapshot.row)
    return add_here(GAME.adder, here, entry), {}, [without_place([*chosen.values()][-1]) | {"at": SPOT}]


def paste(rng, snapshot, chosen):
    def shifted(name, value):
        return np.add(value, (0, 0, 50)).tolist() if name in ("at", "path", "circuit") else value

    entries = list(chosen.values())
    if "region" not in entries[-1] or any("at" in entry for entry in entries):
        edit = Copied(snapshot).paste(GAME.adder, replace(snapshot, probe=snapshot.probe.shifted((0, 50, 0))))
        return edit, {}, [{name: shifted(name, value) for name, value in entry.items()} for entry in entries]
    return None


def as_text(entries):
    return sorted(yaml.safe_dump(entry).replace(".0\n", "\n") for entry in entries)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize(
    ("name", "make_text", "read"), [("a.sql", random_sql, by_sqlglot), ("mobs.yaml", random_yaml, by_pyyaml)]
)
def test_a_run_of_edits_reads_as_another_parser_reads_it_and_undoes_to_the_byte(tmp_path, name, make_text, read, seed):
    rng = random.Random(seed)
    newline = rng.choice(["\n", "\r\n"])
    original = rng.choice([str, str.rstrip])(make_text(rng)).replace("\n", newline)
    write(tmp_path, REGIONS_YAML, "regions.yaml")
    spawns, history = opened(path := write(tmp_path, original, name)), []
    known = {problem.code for problem in spawns.problems} | {"stacked"}
    while len(history) < 5 and (before := read(spawns.texts[path].text)):
        keys = list(before)
        rows = sorted(rng.sample(range(len(before)), min(len(before), rng.choice([1, 1, 2, 4]))))
        action = rng.choice([move, duplicate, delete, set_field, reshape, add, paste])
        if not (done := action(rng, selecting(spawns, *rows), {keys[row]: before[keys[row]] for row in rows})):
            continue
        edit, changed, added = done
        later, undo = spawns.edited(edit)
        found = read(later.texts[path].text)
        assert [(k, e) for k, e in found.items() if k in before] == [(k, e) for k, e in (before | changed).items() if e]
        assert as_text(entry for key, entry in found.items() if key not in before) == as_text(added)
        assert shown(later) == shown(saved(later))
        assert {problem.code for problem in later.problems} <= known
        assert not set(later.texts[path].text.replace(newline, "")) & set("\r\n")
        if action is delete:
            back, _ = later.edited(Edit("Restore", tuple(later.writer.restore(spawns, np.array(rows)))))
            assert list(read(back.texts[path].text).items()) == list(before.items())
        history.append((spawns, undo))
        spawns = later
    for earlier, undo in reversed(history):
        spawns, _ = spawns.edited(undo)
        assert shown(spawns) == shown(earlier)
    assert spawns.texts[path].encoded() == original.encode()
