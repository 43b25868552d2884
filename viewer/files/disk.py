"""Bytes from and to the disk."""

import os
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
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
    write_together({path: data})


def write_together(contents: Mapping[Path, bytes]) -> None:
    """Replace all of these files or none, keeping their permissions, owners and links.

    `QSaveFile` is no substitute: it reports success after a short write.
    """
    with ExitStack() as tidying, ExitStack() as taking_back:
        staged = {path: _stage(path, data, tidying) for path, data in contents.items()}
        for path, (new, old) in staged.items():
            with _naming(path):
                target = path.resolve()
                taking_back.callback(_put_back, old, target)
                _put(new, target)
        taking_back.pop_all()


def _stage(path: Path, data: bytes, tidying: ExitStack) -> tuple[Path, Path | None]:
    """The new content and a copy of the old, beside the file, so that a full disk is met before anything changes."""
    with _naming(path):
        target = path.resolve()
        if not target.exists():
            return _beside(target, data, tidying), None
        if not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError("cannot be written: it is read-only, or not an ordinary file", path)
        return _beside(target, data, tidying), _beside(target, target.read_bytes(), tidying)


def _beside(target: Path, data: bytes, tidying: ExitStack) -> Path:
    temporary = target.parent / f".{uuid.uuid4().hex}.tmp"
    with temporary.open("xb") as stream:
        tidying.callback(temporary.unlink, missing_ok=True)
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())
    if target.exists():
        shutil.copymode(target, temporary)
    return temporary


def _put(temporary: Path, target: Path) -> None:
    """Put a file in place: by a rename, which cannot be cut short, unless that would lose links or the owner."""
    if not target.exists() or _belonging(target) == _belonging(temporary):
        temporary.replace(target)
        return
    with target.open("r+b") as stream:
        stream.write(temporary.read_bytes())
        stream.truncate()
        os.fsync(stream.fileno())


def _put_back(old: Path | None, target: Path) -> None:
    with suppress(OSError):
        if old is None:
            target.unlink()
        else:
            _put(old, target)


def _belonging(file: Path) -> tuple[int, int, int]:
    status = file.stat()
    return status.st_nlink, status.st_uid, status.st_gid


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}. It was left as it was", path) from error


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot be made: {error.strerror}", path) from error
