"""Work in the background. It is shared by all who ask for the same, and stops when nobody waits."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any, Generic, NamedTuple, TypeVar

from deckgen import report
from deckgen.errors import DeckgenError
from deckgen.messages import Message

T = TypeVar("T")

KEPT = 6
"""How many finished results stay, for their pages to be drawn from."""
LEASE = 10.0
"""The seconds after which a tab that no longer asks is taken to be closed."""


class Cancelled(BaseException):
    """No `except Exception` in a job may take this for a fault of its own."""


class Progress(NamedTuple):
    label: str = Message("Working")
    done: int = 0
    total: int = 0


class Task(Generic[T]):
    def __init__(self) -> None:
        self.future: Future[T] = Future()
        self.progress = Progress()
        self.waiting: dict[Hashable, float] = {}
        """Who wants the result, and until when."""

    @property
    def is_wanted(self) -> bool:
        return max(self.waiting.values(), default=0) >= time.monotonic()


class Tasks:
    def __init__(self) -> None:
        self._tasks: dict[Hashable, Task[Any]] = {}
        self._lock = threading.Lock()

    def poll(
        self, key: Hashable, work: Callable[[], T], asker: Hashable, patience: float
    ) -> T | Progress:
        """The result if it comes in time. Whatever this asker wanted before, it wants no more."""
        task = self._start_or_join(key, work, asker, time.monotonic() + patience + LEASE)
        wait([task.future], patience)
        if not task.future.done() or isinstance(task.future.exception(), Cancelled):
            return task.progress
        return task.future.result()

    def finish(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result, however long it takes."""
        return self._start_or_join(key, work, object(), float("inf")).future.result()

    def forget(self, key: Hashable) -> None:
        """Let go of a result that has been handed over, and may be large."""
        with self._lock:
            if key in self._tasks and self._tasks[key].future.done():
                del self._tasks[key]

    def cancel(self, asker: Hashable) -> None:
        """Its work stops at the next report of progress, unless another waits for it too."""
        with self._lock:
            for task in self._tasks.values():
                task.waiting.pop(asker, None)

    def cancel_all(self) -> None:
        with self._lock:
            for task in self._tasks.values():
                task.waiting.clear()

    def _start_or_join(
        self, key: Hashable, work: Callable[[], T], asker: Hashable, until: float
    ) -> Task[T]:
        with self._lock:
            for other in self._tasks.values():
                other.waiting.pop(asker, None)
            task = self._tasks.pop(key, None)
            if task is None:
                task = Task()
                self._start(key, task, work)
            if not task.future.done():
                task.waiting[asker] = until
            finished = [old for old, other in self._tasks.items() if other.future.done()]
            for old in finished[:-KEPT]:
                del self._tasks[old]
            self._tasks[key] = task
        return task

    def _start(self, key: Hashable, task: Task[T], work: Callable[[], T]) -> None:
        threading.Thread(target=self._run, args=(key, task, work), daemon=True).start()

    def _pause(self, task: Task[Any]) -> None:
        """Called at each report of progress. Threads have no need of it."""

    def _drop(self, key: Hashable, task: Task[Any]) -> None:
        if self._tasks.get(key) is task:
            del self._tasks[key]

    def _run(self, key: Hashable, task: Task[T], work: Callable[[], T]) -> None:
        def watch(label: str, done: int, total: int) -> None:
            # A full bar would stand still through whatever comes next.
            task.progress = Progress(label, done, total) if done < total else Progress()
            self._pause(task)
            with self._lock:
                if not task.is_wanted:
                    self._drop(key, task)
                    raise Cancelled

        try:
            with report.watching(watch):
                task.future.set_result(work())
        except BaseException as error:
            if not isinstance(error, DeckgenError):
                # Unlike a refusal, it may not happen again.
                with self._lock:
                    self._drop(key, task)
            task.future.set_exception(error)
