"""Where and why the servers differ from the wiki, and what the Lua calls return on each."""

from enum import Enum
from html import escape

from viewer.games.topaz.angles import Entity
from viewer.games.topaz.dial.explaining import LuaCall, differences, lua_calls
from viewer.ui.widgets.controls import described
from viewer.ui.widgets.facts_view import RichPage
from viewer.ui.widgets.theme import Theme, current_theme, mixed

_TIP = "Where three servers differ from the rules on the Topaz project's wiki. A * marks a result that differs."


class ComparisonDetail(Enum):
    """How much is shown. Each has its height in pixels, so that the dial keeps its size while it is dragged."""

    REASONS = 56
    DISPUTED_CALLS = 108
    ALL_CALLS = 190


class ServerComparison(RichPage):
    """The differences as one scrolling page: as labels, every step of a drag would lay the whole tab out again."""

    def __init__(self) -> None:
        super().__init__()
        described(self, "The wiki and the servers", _TIP)
        self.setStyleSheet("QTextEdit { font-size: 11px; border: none; }")
        self.document().setDocumentMargin(6)

    def display(self, a: Entity, b: Entity, cone: int, detail: ComparisonDetail) -> None:
        theme, of_a, of_b = current_theme(), lua_calls(a, b, cone, "ab"), lua_calls(b, a, cone, "ba")
        lines = (
            f'<b style="color:{theme.warning}">{cause}.</b> {escape(text)}' for cause, text in differences(a, b, cone)
        )
        html = (
            "<br>".join(lines) or f'<span style="color:{theme.dim}">All three servers agree with the wiki here.</span>'
        )
        disputed = [call for call in (*of_a, *of_b) if call.is_disputed]
        if detail is ComparisonDetail.ALL_CALLS:
            html = f"{_side_by_side(_table(of_a, theme), _table(of_b, theme))}{html}"
        elif detail is ComparisonDetail.DISPUTED_CALLS and disputed:
            html = _side_by_side(_table(disputed, theme), html)
        self.setFixedHeight(detail.value)
        self.show_html(html)


def _side_by_side(left: str, right: str) -> str:
    return f'<table width="100%"><tr><td width="49%">{left}</td><td width="2%"></td><td>{right}</td></tr></table>'


def _table(calls: list[LuaCall], theme: Theme) -> str:
    """The calls as HTML, with a column for each of the `Rules` in order."""
    dim = f'valign=bottom style="color:{theme.dim}"'
    heads = (
        f"<tr><td rowspan=2 {dim}>Lua</td><td rowspan=2 align=center {dim}>wiki</td>"
        f"<td rowspan=2 align=center {dim}>Topaz</td><td colspan=2 align=center {dim}>LandSandBoat</td></tr>"
        f"<tr><td align=center {dim}>2022</td><td align=center {dim}>2026</td></tr>"
    )
    rows = "".join(f"<tr>{_cells(call, theme)}</tr>" for call in calls)
    return f'<table width="100%" cellspacing=1>{heads}{rows}</table>'


def _cells(call: LuaCall, theme: Theme) -> str:
    marked = mixed(theme.surface, theme.warning, 0.25)
    cells = (
        f"<td align=center>{result}</td>"
        if result == call.results[0]
        else f'<td align=center bgcolor="{marked}">{result}*</td>'
        for result in call.results
    )
    return f"<td><nobr>{call.text}</nobr></td>{''.join(cells)}".replace("true", "<b>true</b>")
