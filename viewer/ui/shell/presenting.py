"""How much of the window the picture has, and how large the text is: side panels, text size and Present."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QMainWindow, QMenu, QSizePolicy, QToolBar, QWidget

from viewer.ui.canvas.view import View
from viewer.ui.desk.desk import Desk
from viewer.ui.inspector.numbers_page import numbers_page, paint_page
from viewer.ui.learn.coach import Coach
from viewer.ui.widgets.controls import action, entry
from viewer.ui.widgets.number_row import NumberField
from viewer.ui.widgets.preferences import Preferences
from viewer.ui.widgets.text_size import TEXT_SIZES_PX, USUAL_TEXT_PX, scaled, widen_for_text
from viewer.ui.widgets.theme import Appearance

# Present's text is this share of the screen's height, which makes 18 pixels of 720.
_PRESENTED_TEXT = 1 / 40
_CARD_SHARE = 0.3
_HOW_TO_LEAVE = "Esc or F11 ends Present. F7 hides the card, and F6 shows the controls."


class NumbersCard(QWidget):
    """What Present shows in place of the inspector."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setAccessibleName("Numbers and working")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        desk.refreshed.connect(self.update)

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(160), scaled(60))

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect()).adjusted(scaled(8), scaled(6), -scaled(4), -scaled(2))
        with QPainter(self) as painter:
            paint_page(painter, numbers_page(self._desk.tab.snapshot, area.size(), scaled(USUAL_TEXT_PX)), area)


class Presenter(QObject):
    """Present has its own text size and side panels, and on ending gives back those of everyday work."""

    def __init__(
        self, window: QMainWindow, desk: Desk, coach: Coach, appearance: Appearance, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window, self._desk, self._coach, self._appearance = window, desk, coach, appearance
        self.card = NumbersCard(desk)
        self.card.hide()
        desk.beside.addWidget(self.card, 1)
        self.controls = self._switch("&Controls", "Show or hide the panel left of the picture", "F6")
        self.inspector = self._switch("&Inspector", "Show or hide the panel right of the picture", "F7")
        self.controls.setChecked(preferences.flag("shows_controls", True))
        self.inspector.setChecked(preferences.flag("shows_inspector", True))
        tip = "Fill the screen with the picture, large lettering and one card of numbers"
        self.present = action(self, "Pr&esent", tip, self._toggle, "F11", "presentation")
        self.present.setCheckable(True)
        self._sizes = QActionGroup(self)
        self._everyday: tuple[int, bool, bool, list[int], Qt.WindowState] | None = None
        desk.tab_changed.connect(self._arrange)
        desk.refreshed.connect(self._widen_what_is_new)
        coach.shown.connect(self._arrange)
        appearance.changed.connect(self._follow_text_size)
        window.installEventFilter(self)
        desk.go_to.installEventFilter(self)
        desk.go_to.returnPressed.connect(lambda: desk.focus_picture() if self.is_presenting else None)
        self._leave = QAction("End Present", self, shortcut=QKeySequence("Esc"))
        self._leave.triggered.connect(self._escape)

    @property
    def is_presenting(self) -> bool:
        return self._everyday is not None

    def fill_menu(self, menu: QMenu) -> None:
        menu.addSeparator()
        menu.addActions([self.controls, self.inspector, self.present])
        menu.addMenu(sizes := QMenu("&Text size", menu))
        larger = entry(sizes, "&Larger", "Enlarge all text, the pictures' too", partial(self._step_text, 1), "Ctrl++")
        larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        entry(sizes, "&Smaller", "Reduce all text, the pictures' too", partial(self._step_text, -1), "Ctrl+-")
        sizes.addSeparator()
        for size_px in TEXT_SIZES_PX:
            text, keys = f"{size_px / USUAL_TEXT_PX:.0%}", "Ctrl+0" if size_px == USUAL_TEXT_PX else ""
            choice = entry(sizes, text, "The size of all text", partial(self._appearance.size_text, size_px), keys)
            choice.setCheckable(True)
            choice.setData(size_px)
            self._sizes.addAction(choice).setChecked(size_px == self._appearance.text_px)

    def layout_state(self) -> dict[str, object]:
        """What to remember, by the keys of the preferences."""
        shown = {"shows_controls": self.controls.isChecked(), "shows_inspector": self.inspector.isChecked()}
        return {**shown, "text_px": self._appearance.text_px}

    def end(self) -> None:
        if self._everyday is not None:
            (text_px, has_controls, has_inspector, sizes, state), self._everyday = self._everyday, None
            self._appearance.size_text(text_px)
            self._show_only(has_controls, has_inspector)
            self._window.setWindowState(state)
            self._desk.setSizes(sizes)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not self.is_presenting:
            return False
        if watched is self._desk.go_to and event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            # Go to lies in the tool bar, which comes out for as long as that is typed into.
            for bar in self._tool_bars:
                bar.setVisible(event.type() == QEvent.Type.FocusIn)
        elif event.type() == QEvent.Type.Resize:
            self._share_screen()
        elif event.type() == QEvent.Type.WindowStateChange and not self._window.isFullScreen():
            self.end()
        return False

    @property
    def _tool_bars(self) -> list[QToolBar]:
        return [child for child in self._window.children() if isinstance(child, QToolBar)]

    def _switch(self, text: str, tip: str, keys: str) -> QAction:
        switch = action(self, text, tip, self._arrange, keys)
        switch.setCheckable(True)
        return switch

    def _toggle(self) -> None:
        if self.is_presenting:
            self.end()
            return
        window, shown = self._window, (self.controls.isChecked(), self.inspector.isChecked())
        self._everyday = self._appearance.text_px, *shown, self._desk.sizes(), window.windowState()
        self._coach.drop_welcome()
        self._show_only(False, True)
        self._appearance.size_text(max(round(window.screen().size().height() * _PRESENTED_TEXT), self._everyday[0]))
        window.showFullScreen()
        self._share_screen()
        self._desk.focus_picture()
        self._desk.banner.say(_HOW_TO_LEAVE)

    def _escape(self) -> None:
        """Esc first takes back a drag, or leaves a field."""
        focused = self._window.focusWidget()
        if isinstance(focused, View) and focused.is_dragging:
            focused.end_drag(keep=False)
        elif isinstance(focused, QLineEdit):
            if isinstance(focused, NumberField):
                focused.revert()
            self._desk.focus_picture()
        else:
            self.end()

    def _show_only(self, has_controls: bool, has_inspector: bool) -> None:
        window, desk, is_presenting = self._window, self._desk, self.is_presenting
        self.present.setChecked(is_presenting)
        self.controls.setChecked(has_controls)
        self.inspector.setChecked(has_inspector)
        # The keys of a hidden menu bar are dead, unless the window has its menus too.
        for menu in window.menuBar().actions():
            (window.addAction if is_presenting else window.removeAction)(menu)
        bars = window.menuBar(), window.statusBar(), *self._tool_bars, desk.tabs.tabBar()
        for bar in (*bars, desk.tabs.cornerWidget(), desk.problems):
            bar.setVisible(not is_presenting)
        (window.addAction if is_presenting else window.removeAction)(self._leave)
        desk.banner.hide()
        self._arrange()

    def _arrange(self) -> None:
        desk, is_shown = self._desk, self.inspector.isChecked()
        controls, beside = desk.panel.widget(0), desk.beside.parentWidget()
        assert controls is not None and beside is not None
        needs = self._coach.card.needs if self._coach.card else ()
        controls.setVisible(self.controls.isChecked() or any(map(controls.isAncestorOf, needs)))
        desk.inspector.setVisible((is_shown and not self.is_presenting) or any(map(desk.inspector.isAncestorOf, needs)))
        self.card.setVisible(is_shown and desk.inspector.isHidden())
        beside.setVisible(is_shown or self._coach.card is not None)
        self._widen_what_is_new()
        if self.is_presenting:
            self._share_screen()

    def _share_screen(self) -> None:
        card_px = round(_CARD_SHARE * self._window.width())
        self._desk.setSizes([self._window.width() - card_px, card_px])

    def _step_text(self, steps: int) -> None:
        beyond = [size_px for size_px in TEXT_SIZES_PX if steps * (size_px - self._appearance.text_px) > 0]
        if beyond:
            self._appearance.size_text(min(beyond) if steps > 0 else max(beyond))

    def _follow_text_size(self) -> None:
        for choice in self._sizes.actions():
            choice.setChecked(choice.data() == self._appearance.text_px)
        widen_for_text(self._window)

    def _widen_what_is_new(self) -> None:
        if self._appearance.text_px != USUAL_TEXT_PX:
            widen_for_text(self._window)
