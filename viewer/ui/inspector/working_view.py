"""A route with the real numbers at each hop."""

from html import escape

from numpy.typing import ArrayLike

from viewer.geometry.arrays import triples
from viewer.geometry.frames import Route
from viewer.geometry.working import point_text, work
from viewer.ui.facts_view import RichLabel
from viewer.ui.theme import current_theme


class WorkingView(RichLabel):
    def display(self, route: Route, point: ArrayLike) -> None:
        theme = current_theme()
        start = point_text(route.source, triples(point))
        lines = [f'<tr><td colspan="2">In <b>{escape(route.source.label)}</b> it is ({start}).</td></tr>']
        for worked in work(route, point):
            lines.append(
                f'<tr><td colspan="2" style="padding-top:4px">To <b>{escape(worked.hop.target.label)}</b>'
                f'<span style="color:{theme.dim}">: {worked.summary}</span></td></tr>'
            )
            lines += [
                f'<tr><td width="100%"><span style="color:{theme.axis(axis)}">{axis[0]}</span> = {sum_text}</td>'
                f'<td align="right" style="white-space:nowrap">= {result}</td></tr>'
                for axis, sum_text, result in worked.sums
            ]
        self.setText(f'<table width="100%" cellspacing="0" style="font-size:11px">{"".join(lines)}</table>')
