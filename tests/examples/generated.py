"""The examples' files that are written by code. The tables beside them are written by hand."""

from tests.examples.buildings import DATA
from tests.examples.dustwell import dustwell_files
from tests.examples.sedgewater import sedgewater_files
from tests.examples.tessara_terrain import tessara_trn


def generated_files():
    """{path under resources/examples: bytes}."""
    by_game = {
        "swg": {f"{DATA}/terrain/tessara.trn": tessara_trn(), **dustwell_files()},
        "topaz": sedgewater_files(),
    }
    return {f"{game}/{path}": content for game, files in by_game.items() for path, content in files.items()}
