"""The pointer, keys and controls, worked with no purpose."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QAbstractSlider, QComboBox, QLineEdit, QMenu, QTabBar

from tests.driving import CTRL, PLAIN, SHIFT
from tests.safety.walk import internals
from tests.safety.walk.deeds import deed
from tests.safety.walk.hands import NUDGES, ROW_COMMANDS
from tests.safety.walk.user import NOT_NUMBERS, NUMBERS, TAB_KEYS

PICTURE_KEYS = (*NUDGES, "Ctrl+Left", "Ctrl+Down", "+", "-", "Return", "Esc", "A", "B", "F", "P")
SHORTCUTS = (
    *("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+S", "Ctrl+S", *ROW_COMMANDS, "Ctrl+C", "Ctrl+V", "Ctrl+N", "T"),
    *("Esc", "Esc", "Tab", "Shift+Tab", "M", "M", "I", "R", "Ctrl+G", "Ctrl+F", "Ctrl+L", "F8", "V", "Ctrl+]"),
)
CONTROLS = (QAbstractButton, QAbstractButton, QComboBox, QLineEdit, QAbstractItemView, QAbstractSlider, QTabBar)
MODIFIERS = (PLAIN,) * 6 + (CTRL, CTRL, SHIFT, CTRL | SHIFT)
_SLOW_MENUS = ("theme", "Text size", "Learn", "Present", "figure")


@deed(40)
def click(user):
    if spot := user.spot():
        user.hands.hold(*spot, modifiers=user.pick(MODIFIERS))
        user.hands.release()


@deed(45)
def start_drag(user):
    if spot := user.spot():
        view, pixel = spot
        if user.chance(0.6) and (handles := internals.handle_pixels(view)):
            pixel = user.pick(handles)
        button = Qt.MouseButton.MiddleButton if user.chance(0.1) else Qt.MouseButton.LeftButton
        user.hands.hold(view, pixel, button, user.pick(MODIFIERS))
        user.drag_on(view)


@deed(20)
def move_pointer(user):
    if spot := user.spot(beyond_px=200 if user.hands.is_holding else 0):
        user.hands.point(*spot)


@deed(15)
def let_go(user):
    user.hands.release()


@deed(12)
def wheel(user):
    if spot := user.spot():
        user.hands.wheel(*spot, user.random.randint(-9, 9))


@deed(45, "keys with a button held", "keys with text half typed")
def key(user):
    if user.chance(0.8) and user.views():
        user.hands.focus(user.pick(user.views()))
    user.hands.press(user.pick(PICTURE_KEYS))


@deed(10)
def right_click(user):
    if spot := user.spot():
        user.trigger_one(user.hands.open_context_menu(*spot))


@deed(30)
def type_number(user):
    user.type_number()


@deed(20)
def go_to(user):
    numbers = " ".join(user.random.choices(NUMBERS, k=user.random.randint(1, 4)))
    pasted = internals.texts_to_paste(user.pick(internals.tabs(user.window)))
    text = user.pick([numbers, numbers, *pasted, *NOT_NUMBERS[:2], "moon", "Glimmer Hollow"])
    user.hands.half_type(internals.go_to_box(user.window), text.strip())
    if user.chance(0.9):
        user.hands.press("Return")


@deed(70)
def control(user):
    if not (found := user.visible(user.pick(CONTROLS), user.judge.page if user.chance(0.7) else user.window)):
        return
    control = user.pick(found)
    if isinstance(control, QLineEdit):
        user.type_anything(control)
    elif isinstance(control, QComboBox):
        user.step_through(control)
    elif not isinstance(control, QAbstractButton):
        target = control.viewport() if isinstance(control, QAbstractItemView) else control
        user.hands.click(target, user.pixel(target), user.pick(MODIFIERS))
    elif not control.findChild(QMenu) and not getattr(control, "menu", lambda: None)():
        # A button's menu would wait for a choice.
        user.hands.click(control)


@deed(50)
def shortcut(user):
    user.hands.press(user.pick(SHORTCUTS))


@deed(25)
def switch_tab(user):
    if user.chance(0.7):
        move_pointer.do(user)
    user.hands.press(user.pick(TAB_KEYS))


@deed(20)
def menu(user):
    names = list(user.hands.look_at_menus().entries)
    quick = [name for name in names if not any(word in name for word in _SLOW_MENUS)]
    user.use(user.pick(names if user.chance(0.2) else quick))


@deed(1)
def resize(user):
    user.hands.resize(user.random.randint(600, 1400), user.random.randint(400, 800))
