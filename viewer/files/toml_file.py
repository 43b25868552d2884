"""A small TOML file of a versioned format, which can say on what line a key stands."""

import re
import tomllib
from bisect import bisect_left
from contextlib import suppress
from pathlib import Path
from typing import Any

from viewer.files.errors import InputError
from viewer.files.records import Key
from viewer.files.source import Source

MAX_TOML_BYTES = 256 * 2**10

_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
# A key is not sought through a value of more lines than this, since each is another reading of the file.
_LONGEST_VALUE = 40


class TomlFile:
    """`kind` is the key that holds its version, as in `scene = 1`. `table` has all the other keys."""

    def __init__(self, path: Path, kind: str, newest: int) -> None:
        self.path = path
        with suppress(OSError):  # Reading names the cause.
            if path.stat().st_size > MAX_TOML_BYTES:
                raise InputError(f"this is over the limit of {MAX_TOML_BYTES >> 10} KiB for a {kind}", path)
        self._lines = re.split(r"\r\n?|\n", Source().text(path).text)
        try:
            self.table = tomllib.loads("\n".join(self._lines))
        except RecursionError:
            raise InputError("its brackets are nested too deeply", path) from None
        except ValueError as error:
            line = int(place[1]) if (place := _PLACE.search(str(error))) and place[1] else len(self._lines)
            raise InputError(f"this is not valid TOML: {_PLACE.sub('', str(error))}", path, line) from error
        version = self.table.pop(kind, None)
        if type(version) is not int or version < 1:
            raise InputError(f"this is no {kind}: one begins with the line {kind} = {newest}", path, 1)
        if version > newest:
            cause = f"this {kind} is in format {version}, from a later Coordscope; this one reads format {newest}"
            raise self.refusal((kind,), cause)

    def refusal(self, key: Key, cause: str) -> InputError:
        return InputError(cause, self.path, self.line_of(key))

    def line_of(self, key: Key) -> int:
        """Where the key is given, or else the table that lacks it. tomllib keeps no places, so this reads prefixes."""
        count = len(self._lines)
        while key and not self._is_given(key, count):
            key = key[:-1]
        return bisect_left(range(count), True, lo=1, key=lambda end: self._is_given(key, end))

    def _is_given(self, key: Key, lines: int) -> bool:
        """Whether the first lines have the key, once the value that they end in is read to its end."""
        for end in range(lines, lines + _LONGEST_VALUE):
            try:
                value: Any = tomllib.loads("\n".join(self._lines[:end]))
                for part in key:
                    value = value[part]
            except tomllib.TOMLDecodeError:
                continue
            except (LookupError, TypeError):
                return False
            return True
        return True
