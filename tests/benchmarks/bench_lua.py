"""Reading each game's folder of real scripts into rows, against only parsing the same files."""

from functools import partial

import tree_sitter_lua
from tree_sitter import Language, Parser

from tests.benchmarks.harness import REFERENCE, Figure, in_turns
from viewer.files.source import Source
from viewer.games.registry import game_named

FOLDERS = {
    "swg": "Core3/MMOCoreORB/bin/scripts/screenplays",
    "topaz": "lsb-2025/scripts/zones",
    "corsixth": "CorsixTH/Lua/objects",
}


def parse_all(parser, folder):
    for path in folder.rglob("*.lua"):
        parser.parse(path.read_bytes())


def read_all(game, folder):
    return len(game.open([folder], Source()).rows)


def measure():
    parser = Parser(Language(tree_sitter_lua.language()))
    for key, name in FOLDERS.items():
        game, folder = game_named(key), REFERENCE / key / "data" / name
        work = f"{game.coordinates.title}: read {read_all(game, folder):,} rows from a folder of Lua"
        ours_ms, bare_ms = in_turns(partial(read_all, game, folder), partial(parse_all, parser, folder))
        yield Figure(work, ours_ms, "tree-sitter's parse", bare_ms, 5)
