"""The Lua calls with their results by the page and on each server, and the reasons for the differences."""

from html import escape

from viewer.games.topaz.angles import Entity, Rules
from viewer.games.topaz.explaining import Call, differences, lua_calls
from viewer.ui.controls import described
from viewer.ui.facts_view import RichPage
from viewer.ui.theme import Theme, current_theme, mixed

_TIP = "What each call returns by the wiki page's rules and on three servers. A * marks a difference from the page."


class Comparison(RichPage):
    """One scrolling document: as labels, every step of a drag would lay the whole tab out again."""

    def __init__(self) -> None:
        super().__init__()
        described(self, "The page and the servers", _TIP)
        self.setStyleSheet("QTextEdit { font-size: 11px; border: none; }")
        self.document().setDocumentMargin(4)
        self.setMinimumHeight(60)

    def display(self, a: Entity, b: Entity, cone: int) -> None:
        theme = current_theme()
        heads = "".join(f'<td align=center style="color:{theme.dim}">{rules}</td>' for rules in Rules)
        heads = f'<td style="color:{theme.dim}">Lua</td>{heads}'
        calls = zip(lua_calls(a, b, cone, "ab"), lua_calls(b, a, cone, "ba"), strict=True)
        halves = [(heads, heads), *((_cells(of_a, theme), _cells(of_b, theme)) for of_a, of_b in calls)]
        table = "".join(f"<tr>{left}<td width=6></td>{right}</tr>" for left, right in halves)
        reasons = "<br>".join(
            f'<b style="color:{theme.warning}">* {cause}.</b> {escape(text)}' for cause, text in differences(a, b, cone)
        )
        self.show_html(
            f'<table width="99%" cellspacing=1>{table}</table>'
            f'<p style="margin-top:4px">{reasons or "All three servers agree with the page here."}</p>'
        )


def _cells(call: Call, theme: Theme) -> str:
    marked = mixed(theme.surface, theme.warning, 0.25)
    cells = (
        f"<td align=center>{result}</td>"
        if result == call.results[0]
        else f'<td align=center bgcolor="{marked}">{result}*</td>'
        for result in call.results
    )
    return f"<td><nobr>{call.text}</nobr></td>{''.join(cells)}".replace("true", "<b>true</b>")
