""" "Why is it there?": takes what went in and what came out, and names the mistake."""

from PySide6.QtWidgets import QFormLayout, QLineEdit

from viewer.files.errors import InputError
from viewer.games.registry import heading_scales
from viewer.geometry.frames import FrameTree
from viewer.geometry.rotation_forms import Notation
from viewer.geometry.transform import FrameError
from viewer.learn.cases import Kind, examine, form_in
from viewer.ui.desk.desk import Desk
from viewer.ui.learn.card import Card
from viewer.ui.widgets.controls import Choice, button, described, label, row, say
from viewer.ui.widgets.facts_view import FactsView

# A heading goes between scales, and the rest between frames.
_KINDS: dict[str, Kind | None] = {
    "a point": "point",
    "a heading": None,
    "a direction": "direction",
    "Euler angles": "euler",
    "a quaternion wxyz": "wxyz",
    "a quaternion xyzw": "xyzw",
}


class DiagnoseCard(Card):
    """The form for a conversion. It offers the frames of the moment too, such as the selection's cell or the car."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Why is it there?")
        self._tree: FrameTree = desk.tab.snapshot.tree
        self._near = desk.tab.snapshot.inspection.frames
        self.kind = Choice("Kind", "What was converted", _KINDS, lambda _: self._offer())
        self.source = Choice[str]("From", "What the input was in", {}, lambda _: self._hint())
        self.target = Choice[str]("To", "What it was converted to", {}, lambda _: self._hint())
        self.given = described(QLineEdit(), "Input", "The numbers that went in")
        self.got = described(QLineEdit(), "Got", "The numbers that came out")
        self.findings, self.verdict = FactsView(), label()
        form = QFormLayout()
        form.setVerticalSpacing(4)
        form.addRow(
            label("I converted", wrap=False),
            row(self.kind, button("Diagnose", "Redo it with each known mistake", self._diagnose), stretch=0),
        )
        for text, scale, field in (("from", self.source, self.given), ("to", self.target, self.got)):
            scale.setFixedWidth(132)
            scale.view().setMinimumWidth(200)
            form.addRow(label(text, wrap=False), row(scale, field, stretch=1))
            field.returnPressed.connect(self._diagnose)
        self.arrange(form, self.findings, self.verdict)
        desk.tabs.currentChanged.connect(self._offer)
        for tab in desk.model.tabs.values():
            tab.changed.connect(self._offer_if_frames_changed)

    def begin(self) -> None:
        self._offer()
        self.given.setFocus()

    def _offer_if_frames_changed(self) -> None:
        snapshot = self.desk.tab.snapshot
        if not self.given.text() and self.kind.value and snapshot.inspection.frames != self._near:
            self._offer()
        elif all(name in snapshot.tree for name in self._near):
            self._tree = snapshot.tree

    def _offer(self) -> None:
        snapshot, scales = self.desk.tab.snapshot, heading_scales()
        self._tree, self._near = snapshot.tree, snapshot.inspection.frames
        game = snapshot.coordinates
        if self.kind.value is None:
            options, ends = {name: name for name in (game.heading.name, *scales)}, ("compass", game.heading.name)
        else:
            fixed = (*game.frames, *sorted(snapshot.fixed_tree, key=lambda frame: frame.placed))
            options = {self._tree[name].label: name for name in self._near}
            options |= {frame.name: frame.name for frame in fixed if frame.name not in self._near}
            things = [name for name in self._near if self._tree.is_turned(name) and self.kind.value != "point"]
            ends = (game.world, things[0]) if things else snapshot.inspection.route
        for choice, end in zip((self.source, self.target), ends, strict=True):
            choice.offer(options)
            choice.show_value(end if end in options.values() else next(iter(options.values())))
        self._hint()

    def _hint(self) -> None:
        for field, choice, role in ((self.given, self.source, "put in"), (self.got, self.target, "got")):
            field.setPlaceholderText(f"I {role}: {self._numbers_of(choice.value)}")
        self.findings.hide()
        say(self.verdict, "Give the numbers that went in and the ones that came out, then press Enter.", "dim")

    def _numbers_of(self, name: str) -> str:
        match self.kind.value:
            case None:
                return heading_scales()[name].unit
            case "point" | "direction":
                return " ".join(self._tree[name].axes)
            case form:
                return " ".join(Notation(self._tree[name], form_in(self._tree[name], form)).names)

    def _diagnose(self) -> None:
        texts, probe = (self.given.text(), self.got.text()), self.desk.tab.snapshot.probe
        kind = self.kind.value or "point"
        try:
            case = examine(self._tree, self.source.value, self.target.value, *texts, probe, kind=kind)
        except (InputError, FrameError) as error:
            self.findings.hide()
            say(self.verdict, f"Not understood: {error}", "notice")
            return
        diagnosis = case.diagnosis
        self.findings.display(diagnosis.findings()[:4])
        self.findings.setVisible(bool(diagnosis.findings()))
        say(self.verdict, diagnosis.conclusion, "good" if diagnosis.explanations else "notice")
        self.show_case(case)
