"""Pictures as files: of the window, and figures in each of their formats."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPoint, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter, QPicture
from PySide6.QtWidgets import QWidget

from viewer.files.disk import write_safely
from viewer.ui.widgets.dialogs import ask

Paint = Callable[[QPainter], None]


def save_picture(widget: QWidget, path: Path) -> None:
    write_safely(path, png_of(widget.grab().toImage()))


def image_of(paint: Paint, size: QSize) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint(painter)
    return image


def png_of(image: QImage) -> bytes:
    image.save(buffer := _open_buffer(), "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def svg_of(paint: Paint, size: QSize) -> bytes:
    from PySide6.QtSvg import QSvgGenerator

    # Only version 1.1 clips.
    drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    drawing.setOutputDevice(buffer := _open_buffer())
    drawing.setResolution(_dots_an_inch())
    drawing.setSize(size)
    drawing.setViewBox(QRect(QPoint(), size))
    drawing.setTitle("Coordscope figure")
    drawing.setDescription("")
    with QPainter(drawing) as painter:
        paint(painter)
    return bytes(buffer.data().data())


def pdf_of(paint: Paint, size: QSize) -> bytes:
    page = QPdfWriter(buffer := _open_buffer())
    page.setResolution(_dots_an_inch())
    page.setPageSize(
        QPageSize(QSizeF(size) / _dots_an_inch(), QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    page.setPageMargins(QMarginsF())
    page.setCreator("Coordscope")
    with QPainter(page) as painter:
        paint(painter)
    return bytes(buffer.data().data())


FIGURE_FORMATS: dict[str, Callable[[Paint, QSize], bytes]] = {
    ".svg": svg_of,
    ".pdf": pdf_of,
    ".png": lambda paint, size: png_of(image_of(paint, size)),
}


def confirmed_with_suffix(parent: QWidget, name: str, suffix: str) -> Path | None:
    """The path for what a save dialog gave, or None to cancel. That dialog asked only about the name as typed."""
    if not name or (path := Path(name)).suffix.lower() == suffix:
        return Path(name) if name else None
    path = path.with_name(path.name + suffix)
    return None if path.exists() and not ask(parent, "Replace", f"{path.name} exists.", ("Replace",)) else path


def _open_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


def _dots_an_inch() -> int:
    """Rulers are replayed from a `QPicture`, which comes out at its own size only at this resolution."""
    return QPicture().logicalDpiX()
