"""A folder of every game's files that may be edited, broken and saved."""

import shutil

from viewer.files.bundled import resource
from viewer.games.lfs import demo
from viewer.games.lfs.formats.recording_csv import write_recording

_SLIPS = (b"", b"\0", b"\t", b"\n", b"-", b",", b'"', b"nan", b"1e308", b"9" * 25, b"\xff\xff\xff\x7f")


def copy_examples(folder):
    """Returns the folders and files that can be opened, by game."""
    shutil.copytree(resource("examples"), folder)
    (folder / "lfs").mkdir(exist_ok=True)
    write_recording(folder / "lfs" / "lap.csv", demo.lap())
    (buildout,) = (folder / "swg").rglob("buildout/tessara")
    return {
        "swg": [buildout, *buildout.glob("tessara_6_2*"), *(folder / "swg").rglob("*starport.tab")],
        "corsixth": sorted((folder / "corsixth").glob("*.map")),
        "topaz": [folder / "topaz", *(folder / "topaz").rglob("*.sql"), *(folder / "topaz").rglob("*.yaml")],
        "fuel": [*(folder / "fuel").glob("*.obj"), *(folder / "fuel").glob("*.gltf")],
        "lfs": sorted((folder / "lfs").iterdir()),
    }


def broken_copy(path, folder, random):
    """The file with a few slips in it, and sometimes cut short."""
    data = path.read_bytes()
    for _ in range(random.randint(1, 6)):
        at = random.randrange(len(data) + 1)
        data = data[:at] + random.choice(_SLIPS) + data[at + random.randint(0, 2) :]
    folder.mkdir(parents=True)
    copy = folder / path.name
    copy.write_bytes(data[: random.randrange(len(data) + 1)] if random.random() < 0.25 else data)
    return copy
