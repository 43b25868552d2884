"""Reads documents, and does other long work, off the GUI thread."""

import gc
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from viewer.files.documents import Document
from viewer.files.errors import OUT_OF_MEMORY, InputError
from viewer.files.progress import Progress
from viewer.games.base import AnyGame

T = TypeVar("T")

_POLL_MS = 15


@dataclass
class _Job:
    future: Future[Any]
    deliver: Callable[[Any], None]
    refuse: Callable[[str], object]
    progress: Progress


class Loader(QObject):
    """One read at a time, in the order asked. The worker sees plain data only; results are polled for."""

    progressed = Signal(object)  # The `Progress` of the read under way, or None when there is none.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._jobs: list[_Job] = []
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def load(
        self,
        game: AnyGame,
        paths: Sequence[Path],
        deliver: Callable[[Document], None],
        refuse: Callable[[str], object],
    ) -> None:
        self.run(f"Opening {paths[-1].name}", partial(game.open, paths), deliver, refuse)

    def run(
        self, doing: str, work: Callable[[Progress], T], deliver: Callable[[T], None], refuse: Callable[[str], object]
    ) -> None:
        # A collection started by the worker could destroy Qt objects on the wrong thread.
        gc.disable()
        progress = Progress(doing=doing)
        self._jobs.append(_Job(self._worker.submit(work, progress), deliver, refuse, progress))
        self._timer.start()

    def cancel(self) -> None:
        for job in self._jobs:
            job.progress.cancelled = True

    def shut_down(self) -> None:
        self.cancel()
        self._timer.stop()
        self._worker.shutdown()
        self._jobs.clear()
        gc.enable()

    def _poll(self) -> None:
        if not self._jobs[0].future.done():
            self.progressed.emit(self._jobs[0].progress)
            return
        job = self._jobs.pop(0)
        if not self._jobs:
            self._timer.stop()
            gc.enable()
            self.progressed.emit(None)
        if job.progress.cancelled:
            return
        try:
            result = job.future.result()
        except InputError as error:
            job.refuse(str(error))
        except MemoryError:
            job.refuse(f"{job.progress.doing}: {OUT_OF_MEMORY}")
        else:
            job.deliver(result)
