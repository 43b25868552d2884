"""The command line: parse, call, print."""

import gc
import os
from typing import NoReturn


def main() -> NoReturn:
    # Every matrix here is 3x3, so BLAS threads only slow numpy's import and spin against the window.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Starting makes many objects and little garbage. Looking for it as often as Python does costs a tenth more.
    gc.set_threshold(50_000)
    from viewer.cli import app

    app.main()
