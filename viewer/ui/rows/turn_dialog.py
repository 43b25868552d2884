"""Asks how far to turn the selection, and about what."""

from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from viewer.games.snapshot import AnySnapshot
from viewer.geometry.arrays import Floats
from viewer.geometry.working import ground_text
from viewer.model import editing
from viewer.ui.widgets.controls import Choice, column, described, form, label
from viewer.ui.widgets.dialogs import is_accepted


def ask_turn(parent: QWidget, snapshot: AnySnapshot) -> tuple[float, Floats] | None:
    """Degrees clockwise and the pivot in `compass`, or None for Cancel."""
    angle = described(QDoubleSpinBox(minimum=-360, maximum=360, decimals=3), "Angle", "A negative one is anticlockwise")
    angle.setSuffix("° clockwise")
    angle.setValue(90)
    angle.selectAll()
    pivots = {"the middle": editing.middle_of(snapshot), "the probe": snapshot.probe.position}
    world = snapshot.coordinates.world
    options = {f"{name}: {ground_text(snapshot.tree, world, point)}": point for name, point in pivots.items()}
    about = Choice("About", "The point that stays where it is", options, lambda point: None)
    # The probe is off the selection only if it was put there on purpose.
    about.setCurrentIndex(0 if snapshot.inspected.rows else 1)
    hint = label("To turn about another spot, Ctrl-click the ground there first.", "dim")
    content = column(form({"By": angle, "About": about}), *[hint] * (len(snapshot.selection.rows) > 1), gap_px=8)
    title = f"Turn {editing.name_of(snapshot.document, snapshot.selection.array)}"
    return (angle.value(), about.value) if is_accepted(parent, title, content, (400, 0)) else None
