"""Reads documents, and does other long work, off the GUI thread."""

import gc
import sys
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from threading import Thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from viewer.files.errors import OUT_OF_MEMORY, InputError
from viewer.files.progress import Progress

T = TypeVar("T")

_POLL_MS = 8
# Painting lets go of the interpreter hundreds of times a frame, and each time waits this long for a busy worker.
_SWITCH_INTERVAL_S = 0.0002
# Those of every loader, since there is one garbage collector.
_workers: list[Thread] = []


@dataclass
class _Job:
    work: Callable[[Progress], Any]
    deliver: Callable[[Any], None]
    refuse: Callable[[str], object]
    progress: Progress
    outcome: Future[Any] = field(default_factory=Future)


class Loader(QObject):
    """A queue of long work, done in the order asked. Workers see plain data only; results are polled for.

    Nobody waits for cancelled work: it is left to notice by itself, or to die with the program.
    """

    progressed = Signal(object)  # The `Progress` of the read under way, or None when there is none.

    def __init__(self, parent: QObject, must_wait: Callable[[], bool] = lambda: False) -> None:
        """A result is held back for as long as `must_wait` says so."""
        super().__init__(parent)
        self._must_wait = must_wait
        self._jobs: list[_Job] = []
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def run(
        self, doing: str, work: Callable[[Progress], T], deliver: Callable[[T], None], refuse: Callable[[str], object]
    ) -> None:
        self._jobs.append(_Job(work, deliver, refuse, Progress(doing=doing)))
        if len(self._jobs) == 1:
            self._start_next()

    def cancel(self) -> None:
        for job in self._jobs:
            job.progress.cancelled = True
        self._jobs.clear()
        self.progressed.emit(None)

    def shut_down(self) -> None:
        self.cancel()
        self._poll()

    def _start_next(self) -> None:
        # A collection started by a worker could destroy Qt objects on the wrong thread.
        gc.disable()
        sys.setswitchinterval(_SWITCH_INTERVAL_S)
        job = self._jobs[0]
        _workers.append(Thread(target=_work, args=(job.work, job.progress, job.outcome), daemon=True))
        _workers[-1].start()
        self._timer.start()

    def _poll(self) -> None:
        _workers[:] = [worker for worker in _workers if worker.is_alive()]
        if self._jobs and self._jobs[0].outcome.done() and not self._must_wait():
            self._finish(self._jobs.pop(0))
        elif self._jobs:
            self.progressed.emit(self._jobs[0].progress)
        elif not _workers:
            self._timer.stop()
            gc.enable()

    def _finish(self, job: _Job) -> None:
        if self._jobs:
            self._start_next()
        else:
            self.progressed.emit(None)
        try:
            result = job.outcome.result()
        except InputError as error:
            job.refuse(str(error))
        except MemoryError:
            job.refuse(f"{job.progress.doing}: {OUT_OF_MEMORY}")
        else:
            job.deliver(result)


def _work(work: Callable[[Progress], T], progress: Progress, outcome: Future[T]) -> None:
    try:
        outcome.set_result(work(progress))
    except Exception as error:
        outcome.set_exception(error)
