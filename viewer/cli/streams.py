"""The standard streams, which may be closed, full, or marked with an encoding of their own."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import partial
from itertools import chain
from typing import Any, TextIO

from viewer.files.errors import InputError

# By the first byte of the byte-order mark, which is as far as a pipe is sure to let us look ahead.
_MARKED_ENCODINGS = {b"\xef": "utf-8-sig", b"\xff": "utf-16", b"\xfe": "utf-16"}
_CHUNK = 1 << 16
# Windows reports a closed pipe as EINVAL.
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)


class OutputError(Exception):
    """Standard output cannot be written. It is no `OSError`, which typer and rich would turn into exit status 1."""

    def __init__(self, error: OSError) -> None:
        super().__init__(f"standard output cannot be written: {error.strerror}")
        self.is_closed_pipe = isinstance(error, BrokenPipeError) or error.errno in _CLOSED_PIPE


class _Guarded:
    """An output stream whose failure is an `OutputError` if it is `vital`, and otherwise passes."""

    def __init__(self, stream: TextIO | None, *, vital: bool) -> None:
        self._stream = None if stream is None or stream.closed else stream
        self._vital = vital

    def write(self, text: str) -> int:
        try:
            if self._stream is None:
                raise OSError(errno.EBADF, "it is closed")
            self._stream.write(text)
        except OSError as error:
            self._fail(error)
        return len(text)

    def flush(self) -> None:
        try:
            if self._stream is not None:
                self._stream.flush()
        except OSError as error:
            self._fail(error)

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def _fail(self, error: OSError) -> None:
        if self._vital:
            raise OutputError(error) from error


@contextmanager
def guarded_output() -> Iterator[None]:
    """Within it, standard output fails with `OutputError`, and a broken standard error stops nothing."""
    with redirect_stdout(_Guarded(sys.stdout, vital=True)), redirect_stderr(_Guarded(sys.stderr, vital=False)):
        yield


def drop_unwritable_output() -> None:
    """Python flushes once more as it exits. If that failed, it would complain and change the exit status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def tell(message: str) -> None:
    """Prints one line on standard error."""
    print("coordscope:", " ".join(message.splitlines()), file=sys.stderr)


def input_lines() -> Iterator[str]:
    return chain.from_iterable(input_batches())


def input_batches() -> Iterator[list[str]]:
    """The lines of standard input as they come, in the encoding that its byte-order mark names, if it has one."""
    stream = sys.stdin
    if stream is None:
        raise InputError("standard input is closed; give the numbers on the command line")
    try:
        if isinstance(stream, io.TextIOWrapper) and hasattr(stream.buffer, "peek") and not stream.isatty():
            stream.reconfigure(encoding=_MARKED_ENCODINGS.get(stream.buffer.peek(1)[:1]))
        unfinished = ""
        for text in _arriving_text(stream):
            whole, end, unfinished = (unfinished + text).rpartition("\n")
            yield (whole + end).splitlines()
        yield unfinished.splitlines()
    except UnicodeError as error:
        raise InputError(f"standard input is not {stream.encoding} text") from error
    except OSError as error:
        raise InputError(f"standard input cannot be read: {error.strerror}") from error


def _arriving_text(stream: TextIO) -> Iterator[str]:
    """As much as has come at a time, which a text stream cannot give without waiting for more."""
    if not (isinstance(stream, io.TextIOWrapper) and hasattr(stream.buffer, "read1")):
        return iter(partial(stream.read, _CHUNK), "")
    chunks = iter(partial(stream.buffer.read1, _CHUNK), b"")
    return codecs.iterdecode(chunks, stream.encoding, stream.errors or "strict")
