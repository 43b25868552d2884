"""A name that looks like HTML, script or a formula stays text in every game."""

import json
import re

import pytest
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QAction, QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QLabel,
    QMenu,
    QTextEdit,
    QWidget,
)

from tests.games.swg import tables
from tests.games.topaz import dumps
from viewer.files.bundled import resource
from viewer.games.lfs import demo
from viewer.games.lfs.formats.recording_csv import write_recording
from viewer.rows.selection import NOTHING
from viewer.ui.inspector.copying import fill_copy_menu

# Taken for HTML it loses <b> and amp; as a menu entry it loses the ampersand.
NAME = """=Zq<b>"it's"&amp;qZ"""
IN_FILE_NAME = "=Zq<b>'&amp;qZ"


def swg(folder):
    cell = '"{}"'.format(NAME.replace('"', '""'))
    rows = [tables.row(1, 0, f"object/building/{NAME}.iff", at=(5, 0, 5)), tables.row(2, 1, tables.CELL, 1)]
    rows += [tables.row(3, 2, cell, 1, objvars=f"{NAME}|4|{NAME}|$|"), tables.row(4, -77, cell, 1)]
    return tables.write(folder, rows, f"{IN_FILE_NAME}_5_5.tab")


def corsixth(folder):
    path = folder / f"{IN_FILE_NAME}.map"
    path.write_bytes(resource("examples/corsixth/larkfield.map").read_bytes())
    return path


def topaz(folder):
    text = resource("examples/topaz/sql/mob_spawn_points.sql").read_text()
    name = NAME.replace("'", "''")
    return dumps.write(folder, re.sub(r"'[\w ]+','[\w ]+'", f"'{name}','{name}'", text), f"{IN_FILE_NAME}.sql")


def fuel(folder):
    root = json.loads(resource("examples/fuel/pickup_in_blender.gltf").read_text())
    for part in (*root["nodes"], *root["meshes"], *root["materials"]):
        part["name"] = NAME
    path = folder / f"{IN_FILE_NAME}.gltf"
    path.write_text(json.dumps(root))
    return path


def lfs(folder):
    write_recording(path := folder / f"{IN_FILE_NAME}.csv", demo.lap())
    path.write_text(path.read_text() + ",".join([NAME] * 19) + "\n")
    return path


def rendered(text, text_format=Qt.TextFormat.AutoText):
    guessed = text_format == Qt.TextFormat.AutoText and Qt.mightBeRichText(text)
    is_html = guessed or text_format == Qt.TextFormat.RichText
    return QTextDocumentFragment.fromHtml(text).toPlainText() if is_html else text


def texts_of_items(model, parent):
    for row in range(min(model.rowCount(parent), 30)):
        for column in range(4):
            index = model.index(row, column, parent)
            if model.hasIndex(row, column, parent):
                yield str(index.data() or "")
                yield rendered(index.data(Qt.ItemDataRole.ToolTipRole) or "")


def shown_texts(window):
    yield window.windowTitle()
    for item in (*window.findChildren(QWidget), *window.findChildren(QAction)):
        yield rendered(item.toolTip())
        if isinstance(item, QLabel):
            yield rendered(item.text(), item.textFormat())
        elif isinstance(item, QAbstractButton | QAction):
            yield re.sub("&(.)", r"\1", item.text())
        elif isinstance(item, QTextEdit):
            yield item.toPlainText()
        elif isinstance(item, QAbstractItemView) and item.model():
            for parent in (QModelIndex(), item.currentIndex().parent()):
                yield from texts_of_items(item.model(), parent)


@pytest.mark.parametrize("write", [swg, corsixth, topaz, fuel, lfs])
def test_names_are_shown_as_they_are_written(user, tmp_path, qtbot, write):
    user.open(path := write(tmp_path))
    if user.snapshot.selection == NOTHING and len(user.snapshot.document.placements):
        user.tab.select(0)
    qtbot.wait(60)
    fill_copy_menu(QMenu(user.window), user.tab, "Copy ")
    user.window.commands.recent.aboutToShow.emit()
    texts = list(shown_texts(user.window))
    if user.snapshot.problems:
        user.choose_problem()
    path.with_stem(f"empty{IN_FILE_NAME}").touch()
    user.open(path.with_stem(f"empty{IN_FILE_NAME}"))
    texts += shown_texts(user.window)
    assert IN_FILE_NAME in user.message()
    names = [name for text in texts for name in re.findall("Zq.*?qZ", text.replace("\u200b", ""))]
    assert len(names) > 8
    assert [name for name in names if "<b>" not in name or "&amp;" not in name] == []


def test_copied_lua_keeps_a_name_inside_its_string(user, tmp_path):
    user.open(swg(tmp_path))
    user.tab.select(2)
    assert r"""=Zq<b>\034it's\034&amp;qZ", """ in user.tab.game.inspector.copies(user.snapshot)["spawnSceneObject"]


def test_copied_sql_keeps_a_name_inside_its_string(user, tmp_path):
    sqlglot = pytest.importorskip("sqlglot")
    yaml = f"spawns:\n  17969155:\n    template: {json.dumps(NAME)}\n    at: [12, 8, -6, 192]\n"
    user.open(dumps.write(tmp_path, yaml, "mobs.yaml"))
    user.tab.select(0)
    (statement,) = sqlglot.parse(user.tab.game.inspector.copies(user.snapshot)["SQL row"], "mysql")
    assert [value.this for value in statement.find_all(sqlglot.exp.Literal) if value.is_string] == [NAME]


@pytest.mark.parametrize("write", [swg, topaz, fuel])
def test_a_listing_gives_a_spreadsheet_no_formula_and_json_the_exact_name(cli, tmp_path, write):
    path = write(tmp_path)
    assert not [cell for cell in re.split("[\t\n]", cli("list", path)[1]) if cell.startswith("=")]
    assert NAME in [record["name"] for record in json.loads(cli("list", path, "--json")[1])]


def test_an_exported_model_keeps_its_names(cli, tmp_path):
    assert cli("mesh", fuel(tmp_path), tmp_path / "out.gltf", "--from", "blender", "--to", "fuel")[0] == 0
    assert {node["name"] for node in json.loads((tmp_path / "out.gltf").read_text())["nodes"]} == {NAME}
