"""Bytes from and to the disk."""

import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from viewer.files.errors import InputError
from viewer.files.limits import MAX_FILE_BYTES


def read_bytes(path: Path) -> bytes:
    """The content of a file that exists, is not empty and is within the size limit."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise InputError("this is not an ordinary file", path)
        if size > MAX_FILE_BYTES:
            raise InputError(f"{size / 2**20:,.0f} MiB is over the limit of {MAX_FILE_BYTES >> 20} MiB a file", path)
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from error
    if not data:
        raise InputError("the file is empty", path)
    return data


def write_safely(path: Path, data: bytes) -> None:
    """Replace a file whole or not at all, keeping its permissions and any link to it.

    `QSaveFile` is no substitute: it reports success after a short write.
    """
    target = path.resolve()
    temporary = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError("cannot be written: it is read-only, or not an ordinary file", path)
        with temporary.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise InputError(f"cannot be written: {error.strerror}. It was left as it was", path) from error


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot be made: {error.strerror}", path) from error
