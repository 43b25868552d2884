"""The files that a model names: buffers, material libraries and pictures."""

import os
from pathlib import Path, PureWindowsPath

from viewer.files.disk import make_folder, read_bytes, write_safely
from viewer.files.errors import InputError, quoted
from viewer.rows.problems import Problem, Severity


class Companions:
    """Only the model's own folder is read, so a downloaded model cannot pull in the user's other files."""

    def __init__(self, model: Path) -> None:
        self._model = model
        self._folder = model.parent.resolve()
        #: What an exported copy still needs beside it.
        self.needed: dict[Path, bytes] = {}
        self.named: list[Path] = []
        self.problems: list[Problem] = []

    def has(self, name: str) -> bool:
        try:
            return bool(self._located(name, "file"))
        except InputError:
            return False

    def find(self, name: str, what: str) -> Path:
        self.named.append(self._located(name, what))
        return self.named[-1]

    def keep(self, name: str, what: str) -> bytes:
        """The content of a file that the model can be shown without; empty, with a problem, if it cannot be read."""
        try:
            path = self.find(name, what)
            relative = path.relative_to(self._folder)
            if relative not in self.needed:
                self.needed[relative] = read_bytes(path)
            return self.needed[relative]
        except InputError as error:
            self.do_without(error)
            return b""

    def do_without(self, error: InputError) -> None:
        message = f"{error.cause}. The model is read without it."
        problem = Problem(Severity.WARNING, "missing-companion", message, error.file or self._model)
        if problem not in self.problems:
            self.problems.append(problem)

    def copy_to(self, folder: Path) -> list[Path]:
        """Returns the files made. One that is already there is left alone."""
        missing = {folder / name: data for name, data in self.needed.items() if not os.path.lexists(folder / name)}
        for path, data in missing.items():
            make_folder(path.parent)
            write_safely(path, data)
        return list(missing)

    def _located(self, name: str, what: str) -> Path:
        if "\0" in name or not name.isprintable():
            raise InputError(f"{what} {quoted(name)} is no file name", self._model)
        path = Path(os.path.realpath(self._folder / name.replace("\\", "/")))
        if PureWindowsPath(name).drive or "://" in name or not path.is_relative_to(self._folder):
            raise InputError(f"{what} {quoted(name)} lies outside the model's folder; move it in", self._model)
        if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for a name that is too long
            raise InputError(f"{what} {quoted(name)} is missing; put it beside the model", self._model)
        return path
