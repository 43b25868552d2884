"""Selecting and changing rows. Chance alone seldom brings a row, a tool and a change together."""

from PySide6.QtWidgets import QAbstractButton, QCheckBox, QLineEdit

from tests.driving import CTRL, SHIFT
from tests.safety.walk import internals
from tests.safety.walk.deeds import deed
from tests.safety.walk.hands import NUDGES, ROW_COMMANDS
from tests.safety.walk.user import NOT_NUMBERS, NUMBERS

_VALUES = (*NUMBERS[:4], *NOT_NUMBERS, "object/tangible/crate.iff", "it's", "a\tb", "é: #[", "Marsh_Crab")


@deed(30, "drags")
def drag_a_row(user):
    if view := user.hold_a_row():
        user.drag_on(view)
        user.interrupt()
        if user.chance(0.6):
            user.drag_on(view)
            user.hands.release()


@deed(20, "typed numbers")
def type_into_a_row(user):
    if user.select_a_row():
        user.type_number()
        if user.chance(0.4):
            user.hands.press("Ctrl+S")
        user.interrupt()


@deed(8, "nudges")
def nudge_a_row(user):
    if user.select_a_row():
        user.hands.press(user.pick(NUDGES))


@deed(25, *(f"{keys} in {game}" for keys in ("Del", "Ctrl+D", "Ctrl+X", "Ctrl+T") for game in ("swg", "topaz")))
def command_a_row(user):
    if user.select_a_row():
        wanted = [keys for keys in ROW_COMMANDS if not user.judge.tally[f"{keys} in {user.tab.key}"]]
        keys = user.pick(wanted or ROW_COMMANDS)
        with user.counting(f"{keys} in {user.tab.key}", internals.texts):
            user.hands.press(keys)


@deed(12, "rows added by Ctrl-click", "edits of many rows")
def ctrl_click_rows(user):
    if view := user.select_a_row():
        pixels = internals.row_pixels(user.tab, view)
        for pixel in user.random.sample(pixels, min(len(pixels), 3)):
            user.hands.hold(view, pixel, modifiers=CTRL)
            user.hands.release()
        _work_on_many(user, "rows added by Ctrl-click")


@deed(10, "rows taken by a rubber band")
def rubber_band(user):
    if view := user.select_a_row():
        user.hands.hold(view, user.pixel(view.viewport()), modifiers=user.pick([CTRL, CTRL | SHIFT]))
        user.drag_on(view)
        if user.chance(0.2):
            user.interrupt()
        user.hands.release()
        _work_on_many(user, "rows taken by a rubber band")


@deed(4, "rows taken by a search")
def search(user):
    user.go_where_rows_are_edited()
    for field in user.named("Search"):
        user.hands.half_type(field, user.pick(["a", "crab", "house", "cantina", "(", "1"]))
        user.hands.wait(300)
        user.hands.press("Return")
        _work_on_many(user, "rows taken by a search")


@deed(15, "pastes in swg", "pastes in topaz")
def copy_and_paste(user):
    if view := user.select_a_row():
        user.hands.press(user.pick(["Ctrl+C", "Ctrl+X"]))
        if user.chance(0.2):
            user.switch_world()
        _click_anywhere(user, view)
        with user.counting(f"pastes in {user.tab.key}", internals.texts):
            user.hands.press("Ctrl+V")


@deed(10, "rows added in swg", "rows added in topaz")
def add_here(user):
    if view := user.select_a_row():
        if user.chance(0.6):
            _click_anywhere(user, view)
        with user.counting(f"rows added in {user.tab.key}", internals.texts):
            user.hands.press("Ctrl+N")
            if user.chance(0.2):
                user.interrupt()
            user.hands.wait_for_work()


@deed(12, "fields")
def edit_a_field(user):
    if user.select_a_row():
        user.unfold("Edit fields")
        forms = user.visible(internals.Fields, user.window)
        if fields := [field for form in forms for field in user.visible(QLineEdit, form)]:
            user.hands.half_type(user.pick(fields), user.pick(_VALUES))
            if user.chance(0.6):
                user.hands.press("Return")
            user.interrupt()


@deed(6, "corners dragged")
def drag_a_corner(user):
    user.go_where_rows_are_edited("topaz")
    if not internals.places_of_shapes(user.tab):
        user.go_to("Glimmer Hollow")
    if (places := internals.places_of_shapes(user.tab)) and user.views():
        user.go_to(user.pick(places))
        user.take_move_tool()
        for view in user.views()[:1]:
            if corners := internals.corner_pixels(user.tab, view):
                user.hands.hold(view, user.pick(corners))
                user.drag_on(view)
                if user.chance(0.3):
                    user.interrupt()
                with user.counting("corners dragged", internals.texts):
                    user.hands.release()


@deed(4, "edits of swg .lua")
def edit_a_screenplay(user):
    _edit_a_script(user, "swg", "dustwell.lua")


@deed(4)
def edit_a_zone_script(user):
    _edit_a_script(user, "topaz", "Zone.lua")


@deed(20, "fixes")
def problem(user):
    listed, fix = internals.problem_list(user.window), internals.fix_button(user.window)
    if not listed.isVisible():
        user.hands.press("F8")
    for _ in range(user.random.randint(1, 3)):
        user.hands.click(listed.viewport(), user.pixel(listed.viewport()))
        for _ in range(user.random.randint(0, 3)):
            user.hands.press("Down")
        if fix.isVisible() and user.chance(0.8):
            user.hands.click(fix)


@deed(12, "undos", "redos")
def undo_and_redo(user):
    for keys in ("Ctrl+Z", "Ctrl+Y"):
        for _ in range(user.random.randint(1, 3)):
            user.hands.press(keys)


@deed(5)
def rewind(user):
    user.rewind()


@deed(10, "layers switched")
def switch_layer(user):
    user.go_where_rows_are_edited()
    for layers in user.visible(internals.Layers, user.judge.page):
        if not user.visible(QCheckBox, layers):
            user.hands.click(layers.findChild(QAbstractButton))
        if switches := user.visible(QCheckBox, layers):
            with user.counting("layers switched", internals.hidden_layers):
                user.click(user.pick(switches))


def _click_anywhere(user, view):
    user.hands.hold(view, user.pixel(view.viewport()))
    user.hands.release()


def _work_on_many(user, how_selected):
    if len(internals.selection(user.tab).rows) > 1:
        user.judge.tally[how_selected] += 1
        with user.counting("edits of many rows", internals.texts):
            user.hands.press(user.pick([*ROW_COMMANDS, *NUDGES[:3], "Ctrl+C"]))


def _edit_a_script(user, game, name):
    user.go_where_rows_are_edited(game)
    if not internals.places_of_rows(user.tab, name):
        user.open(user.sample(game, name))
    if places := internals.places_of_rows(user.tab, name):
        user.go_to(user.pick(places))
        user.take_move_tool()
        for view in user.views()[:1]:
            user.hands.focus(view)
            user.hands.press(user.pick([*NUDGES, *ROW_COMMANDS]))
