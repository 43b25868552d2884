"""`python -m tests.make_docs` makes the screenshots and the conventions page again."""

import subprocess
import sys
from pathlib import Path

from viewer.learn.reference import conventions_page

ROOT = Path(__file__).resolve().parents[1]
PICTURES = {
    "swg": ["--theme", "dark", "--at", "tessara_6_2_ws.tab:17"],
    "corsixth": [],
    "topaz": ["--theme", "dark"],
    "fuel": [],
    "lfs": ["--theme", "dark"],
}

if __name__ == "__main__":
    (ROOT / "docs" / "conventions.md").write_text(conventions_page(), encoding="utf-8", newline="\n")
    for key, options in PICTURES.items():
        picture = ROOT / "docs" / "images" / f"{key}.png"
        command = [sys.executable, ROOT / "main.py", "screenshot", "--tab", key, "--size", "1366x800", "-o", picture]
        subprocess.run([*command, *options], check=True)
