"""Files that other files name."""

import re
from collections.abc import Callable
from pathlib import Path

from viewer.files.errors import InputError, quoted

#: Gives a file's content, or raises `InputError`.
Read = Callable[[Path], bytes]

# Empty, from the root, with a drive or a control character, or through a step of dots, which Windows reads loosely.
_LEADS_OUT = re.compile(r"^$|^/|[:\x00-\x1f]|(?:^|/)\.[. ]+(?:/|$)")


def file_under(folder: Path, name: str, named_in: Path | None = None) -> Path:
    """Where a name written with either kind of slash leads. One that would leave the folder is refused."""
    relative = name.replace("\\", "/")
    if _LEADS_OUT.search(relative):
        raise InputError(f"{quoted(name)} is not a path inside {folder}, so it is not read", named_in)
    return folder / relative


def data_file(folder: Path, name: str, named_in: Path | None = None) -> Path:
    """Likewise under `serverdata`, whose files are all in lower case."""
    return file_under(folder, name.lower(), named_in)
