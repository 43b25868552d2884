"""Export of the converted model, with its questions."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from viewer.files.errors import InputError
from viewer.games.fuel.document import FuelModel
from viewer.games.fuel.formats.model_file import export, loader_warning
from viewer.games.fuel.settings import FuelSettings
from viewer.model.tab import Tab
from viewer.ui.widgets.dialogs import ask, tell

_APPLY, _KEEP = "Apply them", "Keep them on the nodes"


class Exporter:
    """Writes the right conversion, whatever steps are switched off to look at."""

    def __init__(self, parent: QWidget, tab: Tab[FuelModel, FuelSettings]) -> None:
        self._parent = parent
        self._tab = tab
        self._refuse = partial(tell, parent, "Not exported")
        self._has_warned = False

    def export(self) -> None:
        model, settings = self._tab.snapshot.document, self._tab.snapshot.settings
        file, answer = model.file, None
        try:
            file.check_convertible(settings.right)
        except InputError as error:
            self._refuse(str(error))
            return
        if model.has_node_transforms and file.is_still:
            question = "Its nodes have transforms. Apply them to the vertices, as a FUEL mesh needs?"
            if (answer := ask(self._parent, "Export model", question, (_APPLY, _KEEP))) is None:
                return
        folder = Path() if self._tab.is_example else file.path.parent
        suggested = folder / f"{file.path.stem}_{settings.target.name}{file.path.suffix}"
        kinds = f"Model ({' '.join(f'*{suffix}' for suffix in file.suffixes)})"
        name, _ = QFileDialog.getSaveFileName(self._parent, "Export model", str(suggested), kinds)
        if name:
            self._tab.work_requested.emit(
                f"Writing {Path(name).name}",
                lambda _: export(file, Path(name), settings.right, settings.target, apply_nodes=answer == _APPLY),
                lambda _: self._exported(name, settings),
                self._refuse,
            )

    def _exported(self, name: str, settings: FuelSettings) -> None:
        self._tab.said.emit(f"Exported {name}: {settings.right.summary}")
        if not self._has_warned and (warning := loader_warning(settings.target)):
            self._has_warned = True
            tell(self._parent, "Exported", f"{warning} For the importer, convert to glTF, or for an OBJ to OpenGL.")
