"""`python -m tests.make_docs` makes the screenshots and the conventions page again."""

import subprocess
import sys
from pathlib import Path

from viewer.learn.reference import conventions_page

ROOT = Path(__file__).resolve().parents[1]
# Each picture's tab, and its further arguments.
PICTURES = {
    "swg": [],
    "swg-town": [ROOT / "docs" / "images" / "town.coordscope", "--at", "tessara_6_2_ws.tab:17"],
    "corsixth": [],
    "topaz": ["--at", "!gotoid 17965057"],
    "fuel": ["--theme", "dark"],
    "lfs": ["--theme", "dark"],
}

if __name__ == "__main__":
    (ROOT / "docs" / "conventions.md").write_text(conventions_page(), encoding="utf-8", newline="\n")
    for name, options in PICTURES.items():
        picture, tab = ROOT / "docs" / "images" / f"{name}.png", name.partition("-")[0]
        command = [sys.executable, ROOT / "main.py", "screenshot", "--tab", tab, "--size", "1366x800", "-o", picture]
        subprocess.run([*command, *options], check=True)
