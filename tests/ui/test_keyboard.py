"""Every tab without a mouse, and as a screen reader meets it."""

import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QGraphicsView,
    QLabel,
    QLineEdit,
    QScrollArea,
    QTabBar,
    QWidget,
)

from viewer.games.registry import GAME_KEYS
from viewer.ui.canvas.view import View
from viewer.ui.widgets.theme import current_theme

PICTURES = (View, QGraphicsView)
CONTROLS = (
    View,
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QTabBar,
)


def controls_of(parent):
    """Hidden ones too, but not the parts that Qt builds a control or a bar from."""
    for child in parent.children():
        if not isinstance(child, QWidget) or child.objectName().startswith(("qt_toolbar", "qt_menubar")):
            continue
        if isinstance(child, QTabBar) and not child.count():
            continue
        if isinstance(child, QScrollArea):
            yield from controls_of(child.widget())
        elif isinstance(child, CONTROLS):
            yield child
        else:
            yield from controls_of(child)


def has_key(control):
    return any(not action.shortcut().isEmpty() for action in control.actions())


def tab_round(user, modifiers=Qt.KeyboardModifier.NoModifier):
    stops = [QApplication.focusWidget()]
    while len(stops) == 1 or stops[-1] not in stops[:-1]:
        user.press(Qt.Key.Key_Tab, modifiers, stops[-1])
        stops.append(QApplication.focusWidget())
    assert stops[-1] is stops[0], f"the focus is trapped at {stops[-1].accessibleName()}"
    return stops[:-1]


def test_every_control_has_a_name_and_a_tooltip_and_every_picture_a_description(user):
    for key in GAME_KEYS:
        user.show(key)
    controls = list(controls_of(user.window))
    lacking = [
        (type(control).__name__, control.accessibleName())
        for control in controls
        if not control.accessibleName()
        or not (control.accessibleDescription() if isinstance(control, PICTURES) else control.toolTip())
    ]
    assert len(controls) > 150
    assert not lacking, lacking


@pytest.mark.parametrize("key", GAME_KEYS)
def test_tab_reaches_every_control_and_reads_the_inspector_in_order(user, key):
    user.window.desk.problems.unfold(True)
    user.show(key)
    user.map.setFocus()
    stops = tab_round(user)
    usable = [control for control in controls_of(user.window) if control.isVisible() and control.isEnabled()]
    # A plot that takes no focus has nothing to operate.
    usable = [c for c in usable if not (isinstance(c, PICTURES) and c.focusPolicy() == Qt.FocusPolicy.NoFocus)]
    assert [control.accessibleName() for control in usable if control not in stops and not has_key(control)] == []
    fields = [stop for stop in stops if isinstance(stop, QLineEdit) and user.window.desk.inspector.isAncestorOf(stop)]
    places = [field.mapTo(user.window, QPoint()).toTuple()[::-1] for field in fields]
    assert places == sorted(places)
    assert tab_round(user, Qt.KeyboardModifier.ShiftModifier)[1:] == stops[:0:-1]
    assert user.tab.undo_stack.count() == 0


def test_a_picture_that_is_tabbed_to_shows_a_ring_until_it_is_left(user):
    def is_ringed():
        return tuple(user.pixels(user.map)[40, 0]) == QColor(current_theme().accent).getRgb()[:3]

    user.map.setFocus()
    user.press(Qt.Key.Key_Tab)
    assert not is_ringed()
    user.press(Qt.Key.Key_Tab, Qt.KeyboardModifier.ShiftModifier, QApplication.focusWidget())
    assert is_ringed()
    user.keys("Ctrl+G")
    assert not is_ringed()


def test_help_lists_the_keys_of_tabs_that_were_never_shown(user, qtbot):
    next(action for action in user.window.findChildren(QAction) if action.shortcut() == "F1").trigger()
    (page,) = user.window.findChildren(QDialog)
    qtbot.wait(20)
    text = " ".join(re.sub("<.*?>", " ", label.text()) for label in page.findChildren(QLabel))
    assert all(label.geometry().right() < page.width() for label in page.findChildren(QLabel))
    assert 900 <= page.width() <= 1280
    assert page.height() <= 680
    page.close()
    for key in GAME_KEYS:
        user.show(key)
    shortcuts = {action.shortcut().toString() for action in user.window.findChildren(QAction)} - {""}
    assert shortcuts | {"Alt+Arrows"} <= set(text.split())


def test_the_working_is_in_sight_on_the_first_screen(user):
    working = user.window.desk.inspector.working
    for key in GAME_KEYS:
        user.show(key)
        bottom = working.mapTo(user.window.desk.inspector, working.rect().bottomLeft()).y()
        assert bottom < user.window.desk.inspector.height(), key


def test_an_empty_check_box_stands_out_in_the_dark(user):
    user.window.appearance.choose("dark")
    box = next(box for box in user.show("fuel").findChildren(QCheckBox) if box.isVisible() and not box.isChecked())
    brightness = user.pixels(box)[:, :14].mean(axis=-1)
    assert brightness.max() - brightness.min() > 100
