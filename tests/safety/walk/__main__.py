"""A user who does things at random: `python -m tests.safety.walk SEED [STEPS] [--trail]`.

It stops at the first fault and exits with 1. A seed always gives the same walk, which `--trail` prints step by step.
At the end it says how often it did each kind of thing, and which aims and menu entries it missed.
"""

import argparse
import faulthandler
import hashlib
import os
import secrets
import shutil
import sys
import tempfile
import traceback
import warnings
from collections import deque
from itertools import chain, takewhile
from pathlib import Path
from random import Random

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from tests.safety.walk import internals
from tests.safety.walk.deeds import Deed, browsing, editing, files, games, showing
from tests.safety.walk.user import User

_MODULES = (browsing, editing, files, games, showing)
DEEDS = list(dict.fromkeys(each for module in _MODULES for each in vars(module).values() if isinstance(each, Deed)))

# The last is said of a drag that leaves the window, as real ones do.
HARMLESS_WARNINGS = ("This plugin does not support", "XDG_RUNTIME_DIR", "font", "occurs outside target window")


def listen_for_faults():
    """The list that gains what Qt warns of, and what is raised in a slot."""
    faults = []

    def qt_said(level, context, text):
        if not any(harmless in text for harmless in HARMLESS_WARNINGS):
            faults.append(f"Qt warned: {text}\n")

    faulthandler.enable()
    warnings.simplefilter("error")
    qInstallMessageHandler(qt_said)
    sys.excepthook = lambda *error: faults.append("".join(traceback.format_exception(*error, limit=-7)))
    return faults


def walk(seed, steps, folder, show_trail, until_done):
    faults, digest, recent = listen_for_faults(), hashlib.sha256(), deque(maxlen=8)
    user = User(Random(seed), folder, DEEDS)
    is_wanted = user.missed if until_done else lambda: True
    acts = takewhile(lambda _: is_wanted(), [user.do_something] * steps)
    for step, act in enumerate(chain(acts, [user.finish])):
        state = ""
        try:
            state = act()
        except Exception:
            sys.excepthook(*sys.exc_info())
        recent.append(f"{step} {user.hands.take_story()} -> {state}".replace(str(folder), ""))
        digest.update(recent[-1].encode())
        if show_trail:
            print(recent[-1])
        if faults:
            print(f"Seed {seed} met a fault at step {step}:", *recent, faults[0], sep="\n", file=sys.stderr)
            return 1
    for name, count in sorted(user.judge.tally.items()):
        print(f"{name}: {count}")
    print(f"steps: {step}")
    print(f"missed: {'; '.join(user.missed()) or 'nothing'}")
    print(f"digest: {digest.hexdigest()[:16]}")
    return int(until_done and bool(user.missed()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("steps", type=int, nargs="?", default=1000)
    parser.add_argument("--trail", action="store_true")
    parser.add_argument("--until-done", action="store_true", help="stop as soon as nothing is missed, or else fail")
    arguments = parser.parse_args()
    # Digits are all one width, so a message that names this folder lays the window out alike in every run.
    folder = Path(tempfile.gettempdir()).resolve() / f"walk{secrets.randbelow(10**12):012}"
    folder.mkdir(mode=0o700)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ |= {f"GIT_{who}_DATE": "2020-01-01T12:00Z" for who in ("AUTHOR", "COMMITTER")}
    os.environ |= {f"XDG_{kind}_HOME": str(folder / "home") for kind in ("CONFIG", "DATA", "STATE")}
    try:
        internals.prepare(QApplication([]))
        return walk(arguments.seed, arguments.steps, folder, arguments.trail, arguments.until_done)
    finally:
        sys.excepthook = sys.__excepthook__
        qInstallMessageHandler(None)
        # The offscreen platform would destroy a copied figure only after the interpreter has gone.
        QApplication.clipboard().clear()
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    status = main()
    sys.stdout.flush()
    # A fault leaves the window standing, and tearing that down could crash over the report.
    (os._exit if status else sys.exit)(status)
