"""Export of the converted model, with its questions."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from viewer.files.errors import InputError
from viewer.games.fuel.document import FuelModel
from viewer.games.fuel.formats.model_file import export
from viewer.games.fuel.settings import FuelSettings
from viewer.model.tab import Tab
from viewer.ui.widgets.dialogs import ask, tell

_APPLY, _KEEP = "Apply them", "Keep them on the nodes"


def export_model(parent: QWidget, tab: Tab[FuelModel, FuelSettings]) -> None:
    """Writes the right conversion, whatever steps are switched off to look at."""
    model, settings = tab.snapshot.document, tab.snapshot.settings
    path, answer = model.file.path, None
    if model.has_node_transforms:
        question = "Its nodes have transforms. Apply them to the vertices, as a FUEL mesh needs?"
        if (answer := ask(parent, "Export model", question, (_APPLY, _KEEP))) is None:
            return
    suggested = (Path() if tab.is_example else path.parent) / f"{path.stem}_{settings.target.name}{path.suffix}"
    kinds = f"Model ({' '.join(f'*{suffix}' for suffix in model.file.suffixes)})"
    name, _ = QFileDialog.getSaveFileName(parent, "Export model", str(suggested), kinds)
    if not name:
        return
    try:
        export(model.file, Path(name), settings.right, apply_nodes=answer == _APPLY)
    except InputError as error:
        tell(parent, "Not exported", str(error))
    else:
        tab.said.emit(f"Exported {name}: {settings.right.summary}")
