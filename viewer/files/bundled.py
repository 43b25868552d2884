"""Where the data that ships with the program lies."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def resource(*parts: str) -> Path:
    """A path under resources/, which a wheel carries as viewer/_bundled."""
    installed = _PACKAGE / "_bundled"
    return (installed if installed.is_dir() else _PACKAGE.parent / "resources").joinpath(*parts)


def is_example(path: Path) -> bool:
    return path.is_relative_to(resource("examples"))


def shown_path(path: Path) -> str:
    """A path as the window names it. Where the program is installed is no concern of the user's."""
    return f"example/{path.relative_to(resource('examples')).as_posix()}" if is_example(path) else str(path)
