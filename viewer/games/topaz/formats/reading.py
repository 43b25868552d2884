"""Reads one file, of any format."""

from viewer.files.edits import Edit
from viewer.files.lua.signs import is_script
from viewer.files.progress import Progress
from viewer.files.text import TextFile
from viewer.games.topaz.formats.lua.reader import read_lua
from viewer.games.topaz.formats.naming import is_sql
from viewer.games.topaz.formats.spawn_file import SpawnFile
from viewer.games.topaz.formats.sql.reader import read_sql
from viewer.games.topaz.formats.sql.rereading import reread_sql
from viewer.games.topaz.formats.yaml.reader import read_yaml


def read_file(content: TextFile, progress: Progress) -> SpawnFile:
    if is_script(content.path):
        return read_lua(content)
    file = SpawnFile(content)
    (read_sql if is_sql(content.path) else read_yaml)(file, progress)
    return file


def reread_file(file: SpawnFile, content: TextFile, edit: Edit) -> SpawnFile:
    """All of a file after an edit, though it was only one zone's share before."""
    quick = reread_sql(file.whole or file, content, edit) if is_sql(file.path) else None
    return quick or read_file(content, Progress())
