"""The Lua calls with their results by the page and on each server, and the reasons for the differences."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from viewer.games.topaz.angles import Entity, Rules
from viewer.games.topaz.explaining import Call, differences, lua_calls
from viewer.ui.controls import column, described, row, scroller
from viewer.ui.facts_view import RichLabel
from viewer.ui.theme import current_theme, mixed

_TIP = "What each call returns by the wiki page's rules and on three servers. A * marks a difference from the page."
_TEXT_PX = 11


class Comparison(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tables = [described(RichLabel(), f"Lua calls on {name}", _TIP) for name in "AB"]
        self.reasons = described(RichLabel(), "Why the servers differ", "The cause of each marked difference")
        for view in (*self.tables, self.reasons):
            view.setStyleSheet(f"QLabel {{ font-size: {_TEXT_PX}px; }}")
        tables = row(*self.tables)
        tables.setSpacing(12)
        body = column(tables, self.reasons, stretch=1)
        body.setContentsMargins(8, 4, 6, 2)
        area = described(scroller(body), "The page and the servers", _TIP)
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column(area))
        self.setMinimumHeight(60)

    def display(self, a: Entity, b: Entity, cone: int) -> None:
        for table, calls in zip(self.tables, (lua_calls(a, b, cone, "ab"), lua_calls(b, a, cone, "ba")), strict=True):
            table.setText(_table(calls))
        warning = current_theme().warning
        lines = [f'<b style="color:{warning}">* {cause}.</b> {escape(text)}' for cause, text in differences(a, b, cone)]
        self.reasons.setText("<br>".join(lines) or "All three servers agree with the page here.")


def _table(calls: list[Call]) -> str:
    theme = current_theme()
    marked = f' bgcolor="{mixed(theme.window, theme.warning, 0.25)}"'
    heads = "".join(f'<td align=center style="color:{theme.dim}">{rules}</td>' for rules in Rules)
    lines = [f'<td style="color:{theme.dim}">Lua</td>{heads}']
    for call in calls:
        cells = (
            f"<td align=center>{result}</td>"
            if result == call.results[0]
            else f"<td align=center{marked}>{result}*</td>"
            for result in call.results
        )
        lines.append(f"<td><nobr>{call.text}</nobr></td>{''.join(cells)}".replace("true", "<b>true</b>"))
    return f'<table width="100%" cellspacing=1>{"".join(f"<tr>{line}</tr>" for line in lines)}</table>'
