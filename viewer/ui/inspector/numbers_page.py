"""The probe's numbers and their working as one page of text, which Present and figures set in the room they have."""

import textwrap
from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QGuiApplication,
    QPainter,
    QPalette,
    QTextDocument,
    QTextOption,
)

from viewer.games.inspection import Facts
from viewer.games.snapshot import AnySnapshot
from viewer.geometry.numbers import trimmed
from viewer.ui.canvas.labels import print_font, printable
from viewer.ui.inspector.working_view import working_html
from viewer.ui.widgets.theme import current_theme

_SMALLEST_PX = 5
_TITLE_CHARACTERS = 36


def numbers_page(snapshot: AnySnapshot, room: QSizeF, largest_px: int) -> QTextDocument:
    """The page in the largest lettering that fits, with as many of the game's leading facts as there is room for."""
    page, font = QTextDocument(documentMargin=0, undoRedoEnabled=False), print_font(QGuiApplication.font())
    wrapping = QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WordWrap)
    page.setDefaultTextOption(wrapping)
    page.setHtml(html := _html(snapshot))

    def fits() -> bool:
        page.setTextWidth(room.width())
        return page.size().width() <= room.width() + 1 and page.size().height() <= room.height()

    for size_px in range(largest_px, _SMALLEST_PX - 1, -1):
        font.setPixelSize(size_px)
        page.setDefaultFont(font)
        if fits():
            break
    # Facts with a line that has no label are a file's own text, which nobody reads from afar.
    for facts in (facts for facts in snapshot.inspection.facts if facts.leading and all(dict(facts.rows))):
        page.setHtml(longer := html + _facts(facts))
        html = longer if fits() else html
    page.setHtml(html)
    return page


def paint_page(painter: QPainter, page: QTextDocument, area: QRectF) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette.setColor(QPalette.ColorRole.Text, QColor(current_theme().text))
    painter.save()
    painter.translate(area.topLeft())
    page.documentLayout().draw(painter, context)
    painter.restore()


def _html(snapshot: AnySnapshot) -> str:
    inspection, scale, dim = snapshot.inspection, snapshot.coordinates.heading, current_theme().dim
    frames = [snapshot.tree[name] for name in inspection.frames]
    rows = [_row(frame.label, frame.axes, snapshot.probe_in(frame.name), frame.decimals) for frame in frames]
    rows += [_row(made.label, made.axes, made.values, made.decimals) for made in inspection.lossy]
    if (bearing := snapshot.probe.bearing_deg) is not None:
        heading = f'<b>{scale.text(bearing)}</b> <span style="color:{dim}">{_text(scale.brief)}</span>'
        rows.append(f'{_caption(scale.label)}<td colspan="3">{heading}</td>')
    footing = snapshot.footing.words(snapshot.tree[snapshot.coordinates.world].unit) if snapshot.footing else ""
    working = working_html(snapshot.tree.route(*inspection.route), snapshot.probe_in(inspection.route[0]))
    return (
        f"<big><b>{_text(_short(inspection.title))}</b></big><br>"
        f'<span style="color:{dim}">{_text(_short(inspection.subtitle))}</span>'
        f'<table style="margin-top:8px" cellspacing="2">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'
        + (f"<p>{_text(footing)}</p>" if footing else "")
        + f"<p>{''.join(map(_unbroken, working.split('<br>')))}</p>"
    )


def _unbroken(line: str) -> str:
    """A line of the working. A sum may wrap only before its result, so it has true minus signs and no hyphens."""
    start, _, result = line.replace("-", "−").rpartition(" = ")
    if " = " not in start:
        return f"<div>{printable(line)}</div>"
    return f'<div style="margin-left:22px; text-indent:-22px"><nobr>{start}</nobr> <nobr>= {result}</nobr></div>'


def _facts(facts: Facts) -> str:
    rows = "".join(f"<tr>{_caption(label)}<td>{_text(text)}</td></tr>" for label, text in facts.rows)
    return f'<p style="margin-bottom:0"><b>{_text(facts.title)}</b></p><table cellspacing="2">{rows}</table>'


def _row(label: str, axes: Iterable[str], values: Iterable[float], decimals: int) -> str:
    theme = current_theme()
    cells = (
        f'<td style="white-space:nowrap; padding-right:5px"><span style="color:{theme.axis(axis)}">{axis[:1]}</span> '
        f"<b>{trimmed(float(value), decimals)}</b></td>"
        for axis, value in zip(axes, values, strict=False)
    )
    return _caption(label) + "".join(cells)


def _caption(label: str) -> str:
    return f'<td style="color:{current_theme().dim}; white-space:nowrap; padding-right:5px">{_text(label)}</td>'


def _short(title: str) -> str:
    """In lines of its own, since one long word would make all the lettering small."""
    return textwrap.fill(title, _TITLE_CHARACTERS, max_lines=3, placeholder="…")


def _text(text: str) -> str:
    return escape(printable(text)).replace("\n", "<br>")
