"""The files that a model names: buffers, material libraries and pictures."""

import os
from pathlib import Path, PureWindowsPath

from viewer.files.disk import make_folder, write_safely
from viewer.files.errors import InputError, quoted
from viewer.files.source import Source
from viewer.rows.problems import Problem, Severity


class Companions:
    """The files that a model names, read only from its folder: a download cannot pull in the user's others."""

    def __init__(self, model: Path, source: Source) -> None:
        self._model = model
        self._source = source
        self._folder = model.parent.resolve()
        self._contents: dict[Path, bytes] = {}
        #: What an exported copy still needs beside it.
        self._needed: dict[Path, bytes] = {}
        self.problems: list[Problem] = []

    def has(self, name: str) -> bool:
        try:
            return os.path.isfile(self._located(name, "file"))
        except InputError:
            return False

    def read(self, name: str, what: str) -> bytes:
        """The content of a file. One that is missing is asked for all the same, so that its arrival is noticed."""
        if (path := self._located(name, what)) not in self._contents:
            try:
                self._contents[path] = self._source.read(path)
            except InputError:
                if os.path.isfile(path):
                    raise
                raise InputError(f"{what} {quoted(name)} is missing; put it beside the model", self._model) from None
        return self._contents[path]

    def keep(self, name: str, what: str) -> bytes:
        """The content of a file that the model can be shown without; empty, with a problem, if it cannot be read."""
        try:
            content = self.read(name, what)
        except InputError as error:
            self.do_without(error)
            return b""
        self._needed[self._located(name, what).relative_to(self._folder)] = content
        return content

    def do_without(self, error: InputError) -> None:
        message = f"{error.cause}. The model is read without it."
        problem = Problem(Severity.WARNING, "missing-companion", message, error.file or self._model)
        if problem not in self.problems:
            self.problems.append(problem)

    def copy_to(self, folder: Path) -> list[Path]:
        """Copies what the model needs beside it, and returns the files made. None is overwritten."""
        missing = {folder / name: data for name, data in self._needed.items() if not os.path.lexists(folder / name)}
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
        return path
