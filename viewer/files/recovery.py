"""Unsaved edits, kept where the next start can find them."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from viewer.files.disk import write_safely
from viewer.files.errors import InputError
from viewer.files.text import TextFile

_VERSION = 1


@dataclass(frozen=True)
class UnsavedWork:
    """The edited files of one tab, and the paths that it had open. An example has none."""

    game: str
    paths: tuple[Path, ...]
    texts: tuple[TextFile, ...]

    def write(self, file: Path) -> None:
        texts = [{"path": str(t.path), "encoding": t.encoding, "text": t.text, "saved": t.saved} for t in self.texts]
        record = {"version": _VERSION, "game": self.game, "paths": list(map(str, self.paths)), "texts": texts}
        write_safely(file, json.dumps(record).encode())

    @classmethod
    def read(cls, file: Path) -> Self:
        try:
            record = json.loads(file.read_bytes())
            if record["version"] != _VERSION:
                raise ValueError(f"they are in format {record['version']}, from a later Coordscope")
            texts = (TextFile(Path(t["path"]), t["encoding"], t["text"], t["saved"]) for t in record["texts"])
            return cls(record["game"], tuple(map(Path, record["paths"])), tuple(texts))
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"these unsaved edits cannot be read: {error}", file) from error
