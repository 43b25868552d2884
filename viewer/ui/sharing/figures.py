"""The commands that save a figure or copy it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QSpinBox

from viewer.files.disk import write_safely
from viewer.files.errors import InputError
from viewer.ui.desk.desk import Desk
from viewer.ui.files.exporting import FIGURE_FORMATS, confirmed_with_suffix, image_of, svg_of
from viewer.ui.sharing.figure import Figure, FigureChoices
from viewer.ui.widgets.controls import action, column, described, form, label, toggle
from viewer.ui.widgets.dialogs import tell

_FILTERS = {"SVG drawing (*.svg)": ".svg", "PDF page (*.pdf)": ".pdf", "PNG picture (*.png)": ".png"}
_SIDE_RANGE_PX = 200, 8000
_ABOUT = "The pictures alone, on white, with their rulers, legend and notes. The lettering grows with the size."


class Figures(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.choices = FigureChoices()
        self._last_file: Path | None = None
        tip = "Save the picture alone as SVG, PDF or PNG, for print"
        self.export = action(self, "&Export figure…", tip, self._ask, "Ctrl+E")
        tip = "Put the picture alone on the clipboard, as the last figure was chosen"
        self.copy = action(self, "Copy &figure", tip, partial(self._when_whole, self._copy), "Ctrl+Shift+C")

    def save(self, path: Path) -> None:
        """The suffix chooses the format."""
        self._when_whole(partial(self._write, path))

    def _ask(self) -> None:
        dialog = FigureDialog(self._desk, self.choices)
        if dialog.exec():
            self.choices = dialog.choices
            if dialog.wants_copy:
                self._when_whole(self._copy)
            elif path := self._ask_for_file():
                self.save(path)
        dialog.deleteLater()

    def _ask_for_file(self) -> Path | None:
        offered = self._last_file or Path(f"{self._desk.tab.key}.svg")
        first = next(text for text, suffix in _FILTERS.items() if suffix == offered.suffix.lower())
        name, kind = QFileDialog.getSaveFileName(
            self._desk, "Export figure", str(offered.with_suffix("")), ";;".join(_FILTERS), first
        )
        typed = Path(name).suffix.lower()
        return confirmed_with_suffix(self._desk, name, typed if typed in FIGURE_FORMATS else _FILTERS.get(kind, ".svg"))

    def _when_whole(self, use: Callable[[Figure], None], figure: Figure | None = None) -> None:
        """Have a worker make what is slow, such as the ground, and then hand the figure on."""
        desk, tab = self._desk, self._desk.tab
        if not desk.panel.maps:
            tell(desk, "No figure", "No picture is on show.")
            return
        figure = figure or Figure(desk, self.choices)
        if not (wanted := figure.slow_parts()):
            use(figure)
            return

        def deliver(_: None) -> None:
            if desk.tab is tab:
                self._when_whole(use, figure)
            else:
                desk.tab.said.emit("No figure was made: its tab was left")

        desk.opener.loader.run(
            "Drawing the figure", lambda _: figure.for_print.make(wanted), deliver, partial(tell, desk, "No figure")
        )

    def _write(self, path: Path, figure: Figure) -> None:
        try:
            write_figure(figure, path)
        except InputError as error:
            tell(self._desk, "Not exported", str(error))
        else:
            self._last_file = path
            self._desk.tab.said.emit(f"Exported {path}")

    def _copy(self, figure: Figure) -> None:
        content, size = QMimeData(), figure.choices.size
        content.setImageData(image_of(figure.paint, size))
        content.setData("image/svg+xml", svg_of(figure.paint, size))
        QGuiApplication.clipboard().setMimeData(content)
        self._desk.tab.said.emit(f"Copied a figure of {size.width()} × {size.height()} pixels")


def write_figure(figure: Figure, path: Path) -> None:
    write_safely(path, FIGURE_FORMATS[path.suffix.lower()](figure.paint, figure.choices.size))


class FigureDialog(QDialog):
    def __init__(self, desk: Desk, choices: FigureChoices) -> None:
        super().__init__(desk)
        self.setWindowTitle("Export figure")
        self.wants_copy = False
        self._width, self._height = _side("Width", choices.width_px), _side("Height", choices.height_px)
        self._working = toggle("With the numbers and working", "Add the probe's numbers beside it", lambda _: None)
        self._working.setChecked(choices.with_working)
        buttons, role = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel), QDialogButtonBox.ButtonRole.AcceptRole
        buttons.addButton("&Save…", role).setDefault(True)
        copy = buttons.addButton("&Copy", role)
        buttons.clicked.connect(lambda button: setattr(self, "wants_copy", button is copy))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        sides = form({"Width": self._width, "Height": self._height})
        self.setLayout(column(label(_ABOUT, "dim"), sides, self._working, buttons, gap_px=8, margins_px=(12,) * 4))

    @property
    def choices(self) -> FigureChoices:
        return FigureChoices(self._width.value(), self._height.value(), self._working.isChecked())


def _side(name: str, length_px: int) -> QSpinBox:
    box = QSpinBox(singleStep=100, suffix=" px")
    box.setRange(*_SIDE_RANGE_PX)
    box.setValue(length_px)
    return described(box, name, "In pixels. SVG and PDF keep this shape at any scale")
