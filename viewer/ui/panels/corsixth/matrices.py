"""The two matrices between C++ world and absolute screen, with the probe's numbers in them."""

from collections.abc import Sequence

from viewer.games.corsixth.frames import CPP, SCREEN
from viewer.games.corsixth.settings import CorsixThSnapshot
from viewer.geometry.frames import Frame
from viewer.geometry.numbers import trimmed
from viewer.ui.widgets.controls import described
from viewer.ui.widgets.facts_view import RichLabel
from viewer.ui.widgets.theme import current_theme

_MARGIN_PX = 6
_NUMBER_CELL = 'align="right" style="white-space:nowrap; padding:1px 4px"'

#: The cells of a table's upper row, and those of its lower one.
_Cells = tuple[str, str]


class Matrices(RichLabel):
    def __init__(self) -> None:
        super().__init__()
        described(self, "Matrices", "Each is the inverse of the other. Neither rounds or clamps")
        self.setMargin(_MARGIN_PX)

    def display(self, snapshot: CorsixThSnapshot) -> None:
        self.setText(
            _product(snapshot, "C++ world to absolute screen", CPP, SCREEN)
            + _product(snapshot, "Absolute screen to C++ world", SCREEN, CPP)
            + f'<p style="color:{current_theme().dim}; margin-top:2px">Lua world is C++ world plus (1, 1).</p>'
        )


def _product(snapshot: CorsixThSnapshot, title: str, source: Frame, target: Frame) -> str:
    theme = current_theme()

    def vector(frame: Frame) -> _Cells:
        numbers = zip(frame.axes, snapshot.probe_in(frame.name), strict=False)
        return _bracketed(
            [[f'<span style="color:{theme.axis(axis)}">{axis}</span>', trimmed(n, 3)] for axis, n in numbers]
        )

    linear = snapshot.tree.transform(target.name, source.name).linear[:2, :2]
    times, equals = ((f'<td rowspan="2" valign="middle" style="padding:0 3px">{sign}</td>', "") for sign in "×=")
    parts = (_bracketed([list(map(_fraction, row)) for row in linear]), times, vector(source), equals, vector(target))
    # One table, since Qt takes ten times as long to lay out tables in a table.
    rows = "".join(f"<tr>{''.join(cells)}</tr>" for cells in zip(*parts, strict=True))
    table = f'<table cellspacing="0" style="border-collapse:collapse; margin:3px">{rows}</table>'
    return f'<div style="font-weight:600; margin-top:4px">{title}</div>{table}'


def _bracketed(rows: Sequence[Sequence[str]]) -> _Cells:
    rule = f"1px solid {current_theme().text}"
    ends = f"font-size:4px; border-top:{rule}; border-bottom:{rule}"
    left, right = (
        f'<td rowspan="2" style="{ends}; border-{side}:{rule}">&nbsp;&nbsp;</td>' for side in ("left", "right")
    )
    upper, lower = ("".join(f"<td {_NUMBER_CELL}>{text}</td>" for text in row) for row in rows)
    return left + upper + right, lower


def _fraction(factor: float) -> str:
    return trimmed(factor) if abs(factor) >= 1 else f"{'-' if factor < 0 else ''}1/{trimmed(1 / abs(factor))}"
