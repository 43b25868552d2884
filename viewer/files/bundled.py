"""Where the data that ships with the program lies."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def resource(*parts: str) -> Path:
    """A path under resources/, which a wheel carries as viewer/_bundled."""
    installed = _PACKAGE / "_bundled"
    return (installed if installed.is_dir() else _PACKAGE.parent / "resources").joinpath(*parts)
