"""What a file's name and place in a checkout say about it."""

from pathlib import Path

from viewer.games.topaz.formats.sql.tables import TABLES


def is_sql(path: Path) -> bool:
    return path.suffix.lower() == ".sql"


def is_named_dump(path: Path) -> bool:
    return is_sql(path) and path.stem.lower() in TABLES


def data_root(path: Path) -> Path | None:
    """The checkout, or the module, in whose data/zones a zone's file lies."""
    parts = path.resolve().parts
    return Path(*parts[:-4]) if parts[-4:-2] == ("data", "zones") else None


def is_in_module(path: Path) -> bool:
    """Whether a file is a module's, which is laid over the checkout's and holds only what differs."""
    return (root := data_root(path)) is not None and "modules" in root.parts[-4:-1]
