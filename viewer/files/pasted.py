"""Numbers as people type and paste them."""

import re
import unicodedata
from collections.abc import Sequence

from viewer.files.errors import InputError, quoted
from viewer.files.limits import MAX_NUMBER

NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
#: The unit of a number that has none, such as a part of a quaternion. "" is any unit.
NO_UNIT = "none"

_PLAIN = re.compile(rf"({NUMBER})(f|m|°)?")
_UNITS_OF_SUFFIX = {"m": ("m", "unit"), "°": ("degrees",)}
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(?:[eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?")
_DOTTED_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(?:\.\d{3})+,\d+")
# Thin spaces and apostrophes group digits and nothing else. A no-break space may also part numbers.
_GROUPING = re.compile(r"(?<=\d)[\u2009\u202f'\u2019](?=\d{3}(?!\d))")
_NO_BREAK_GROUPING = re.compile(r"(?<![\d.,])\d{1,3}(?:\u00a0\d{3}(?!\d))+")
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u202a\u202c\u2060", "")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | {"º": "°", "²": "^2", "³": "^3"}
)
_LABELLED = re.compile(r"(?<![\w.])([a-zA-Z]+)[\"']?\s*[=:\s]\s*([-+.\d][^\s;)\]}]*?),?(?=[\s;)\]}]|,[\"']?[a-zA-Z]|$)")
_CONSTRUCTOR = re.compile(r"^<?(?:new\s+)?[A-Za-z_][\w.:]*\s*(?=[(\[{])")


def tidy(text: str) -> str:
    """Undoes what word processors, chat programs and web pages do to pasted text."""
    if "\u00a0" in text and re.search(r"\d,?[ \t;]+[-\u2212]?\d", text):
        text = _NO_BREAK_GROUPING.sub(lambda number: number[0].replace("\u00a0", ""), text)
    plain = unicodedata.normalize("NFKC", _GROUPING.sub("", text).translate(_LOOK_ALIKES))
    return plain.strip(" \r\n`")


def read_number(text: str, unit: str = "") -> float:
    """One number. A comma is a decimal comma or a thousands mark, and is refused if it could be either.

    Given the `unit` that is wanted, a number marked as being in another is refused.
    """
    word = (match := _plain(text))[0]
    if unit and unit not in _UNITS_OF_SUFFIX.get(match[2], (unit,)):
        wanted = "this number has no unit" if unit == NO_UNIT else f"the unit here is {unit}"
        raise InputError(f"{quoted(word)} is in {_UNITS_OF_SUFFIX[match[2]][0]}, but {wanted}")
    if abs(value := float(match[1])) > MAX_NUMBER:
        raise InputError(f"{quoted(word)} is too large; the limit is {MAX_NUMBER:g}")
    return value


def last_digit(text: str) -> float:
    """What the last digit of a number is worth, up to 1: 0.01 for 2.50."""
    mantissa, _, exponent = _plain(text)[1].lower().partition("e")
    return float(10 ** min(0, max(-99, float(exponent or 0) - len(mantissa.partition(".")[2]))))


def _plain(text: str) -> re.Match[str]:
    """A number as a program would write it, and its suffix."""
    word = tidy(text).strip()
    if _THOUSANDS.fullmatch(word) and _DECIMAL_COMMA.fullmatch(word):
        raise InputError(f"{word} could mean {word.replace(',', '.')} or {word.replace(',', '')}; write one of those")
    if _THOUSANDS.fullmatch(word):
        word = word.replace(",", "")
    elif _DECIMAL_COMMA.fullmatch(word) or _DOTTED_THOUSANDS.fullmatch(word):
        word = word.replace(".", "").replace(",", ".")
    if not (match := _PLAIN.fullmatch(word)):
        raise InputError(f"{quoted(text.strip())} is not a number")
    return match


def read_numbers(text: str, unit: str = "") -> list[float]:
    """Numbers between spaces, commas, semicolons or slashes, in any brackets: `1 / 2`, `(1, 2)`, `Vec3(1f, 2f, 3f)`."""
    return [read_number(word, unit) for word in number_words(text)]


def number_words(text: str) -> list[str]:
    """The words that `read_numbers` reads."""
    text = _CONSTRUCTOR.sub("", tidy(text))
    if re.search(r'"[-+\d.,]+",|,"[-+\d.,]+"', text):
        # As in CSV, a comma inside quotes belongs to its number.
        text = re.sub(r'("[^"]*")|,', lambda found: found[1] or ";", text)
    # Without spaces round it, a slash could make a fraction.
    text = re.sub(r"(?<=\s)/(?=\s)", ";", text)
    bare = re.sub(r"[()\[\]{}<>\"']", " ", text)
    if re.search(r"^\s*[,;]|[,;]\s*[,;]\s*[^\s,;]", bare):
        raise InputError(f"a number is missing between the separators of {quoted(text)}")
    words = [word for word in re.split(r"[\s;|]+|,(?=\s|$)", bare) if word]
    if len(words) == 1:
        words = [word for word in words[0].split(",") if word]
    commas = [word for word in words if _DECIMAL_COMMA.fullmatch(word) and not _THOUSANDS.fullmatch(word)]
    if commas and re.search(r"\.\d+\b(?![\d.]*,\d)|\d,\s", text):
        raise InputError(f"{commas[0]} could be one number or two; use decimal points, and spaces between numbers")
    if len(words) > 1 and (bracketed := re.search(r"\(\d+(?:\.\d*)?\)", text)):
        raise InputError(f"{bracketed[0]} could be negative, as accounts write it; use a minus sign or no brackets")
    return words


def has_thousands_marks(text: str) -> bool:
    return bool(_THOUSANDS.fullmatch(tidy(text).strip()))


def labelled_words(text: str) -> dict[str, str]:
    """What follows a name and starts like a number, by lower-case name: `x=1, z=2`, `X: 1 Z: 2` or `{"x": 1}`."""
    return {name.lower(): word for name, word in _LABELLED.findall(tidy(text))}


def read_labelled(text: str) -> dict[str, float]:
    """`labelled_words`, which must all be numbers."""
    return {name: read_number(word) for name, word in labelled_words(text).items()}


def read_fields(text: str, names: Sequence[str], unit: str = "") -> list[float]:
    """Numbers in the order of `names`: bare, or in any order with each labelled by its name or its first letter."""
    return [read_number(word, unit) for word in field_words(text, names)]


def field_words(text: str, names: Sequence[str]) -> list[str]:
    """The words that `read_fields` reads."""
    labelled = labelled_words(text)
    if len(labelled) < 2:
        return number_words(text)
    for labels in (names, [name[0] for name in names]):
        if labelled.keys() == set(labels):
            return [labelled[label] for label in labels]
    raise InputError(f"the numbers here are {', '.join(names)}, and the text gives {', '.join(labelled)}")


def read_keys(text: str, keys: Sequence[str]) -> dict[str, str]:
    """The values of `KEY=VALUE,KEY=VALUE`, with which a frame of the user's own is spelt out."""
    given: dict[str, str] = {}
    for entry in tidy(text).lower().split(","):
        key, _, value = (part.strip() for part in entry.partition("="))
        if key not in keys or key in given or not value:
            raise InputError(f"{quoted(entry)} must be KEY=VALUE, with each of {', '.join(keys)} at most once")
        given[key] = value
    return given
