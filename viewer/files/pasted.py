"""Numbers as people type and paste them."""

import re
import unicodedata

from viewer.files.errors import InputError, quoted

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
# Far beyond any game's world, and small enough that no conversion of it overflows.
_LARGEST = 1e15

_PLAIN = re.compile(rf"({NUMBER})(?:f|m|°)?")
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(?:[eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?")
_LABELLED = re.compile(r"(?<![\w.])([a-zA-Z]+)[\"']?\s*[=:\s]\s*([-+.\d][^\s;)\]}]*?),?(?=[\s;)\]}]|,[\"']?[a-zA-Z]|$)")
_CONSTRUCTOR = re.compile(r"^(?:new\s+)?[A-Za-z_][\w.:]*\s*(?=[(\[{])")


def tidy(text: str) -> str:
    """Undoes what word processors, chat programs and web pages do to pasted text."""
    plain = unicodedata.normalize("NFKC", text).translate({0x2212: "-", 0x2013: "-", 0xFEFF: "", 0x200B: ""})
    return plain.translate({0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'}).strip(" \r\n`")


def read_number(text: str) -> float:
    """One number. A comma is a decimal comma or a thousands mark, and is refused if it could be either."""
    word = tidy(text).strip()
    if _THOUSANDS.fullmatch(word) and _DECIMAL_COMMA.fullmatch(word):
        raise InputError(f"{word} could mean {word.replace(',', '.')} or {word.replace(',', '')}; write one of those")
    if _THOUSANDS.fullmatch(word):
        word = word.replace(",", "")
    elif _DECIMAL_COMMA.fullmatch(word):
        word = word.replace(",", ".")
    if not (match := _PLAIN.fullmatch(word)):
        raise InputError(f"{quoted(text.strip())} is not a number")
    if abs(value := float(match[1])) > _LARGEST:
        raise InputError(f"{quoted(word)} is too large; the limit is {_LARGEST:g}")
    return value


def read_numbers(text: str) -> list[float]:
    """Numbers between spaces, commas or semicolons, in any brackets: `1 2`, `(1, 2)`, `Vec3(1f, 2f, 3f)`."""
    bare = re.sub(r"[()\[\]{}<>\"']", " ", _CONSTRUCTOR.sub("", tidy(text)))
    words = [word for word in re.split(r"[\s;|]+|,(?=\s|$)", bare) if word]
    if len(words) == 1:
        words = [word for word in words[0].split(",") if word]
    return [read_number(word) for word in words]


def read_labelled(text: str) -> dict[str, float]:
    """Numbers that follow a name, by lower-case name: `x=1, z=2`, `X: 1 Z: 2` or `{"x": 1}`."""
    return {name.lower(): read_number(number) for name, number in _LABELLED.findall(tidy(text))}
