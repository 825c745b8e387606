"""The studio's tasks on one thread: a job gives way to requests whenever it reports progress."""

import time
from collections.abc import Callable, Hashable
from contextvars import Context
from functools import partial
from typing import Any, TypeVar

from deckgen.studio.tasks import LEASE, Cancelled, Progress, Task, Tasks

T = TypeVar("T")

_PAUSE_EVERY = 0.15
_MOST_AT_ONCE = 2
"""A preview may cut in on a download. Each that does so deepens the browser's small stack."""


class NotYet(BaseException):
    """Where a thread would wait, the request is put aside, to be made again from its start."""


class Turns(Tasks):
    def __init__(self, attend: Callable[[], None]) -> None:
        """`attend` answers the requests that have come in, or were put aside."""
        super().__init__()
        self.waited = 0.0
        """For how many seconds the request in hand has been put aside."""
        self._attend = attend
        self._queue: list[tuple[Hashable, Task[Any], Callable[[], None]]] = []
        self._running = 0
        self._next_pause = 0.0
        self._told: dict[Hashable, Task[Any]] = {}

    def poll(
        self, key: Hashable, work: Callable[[], T], asker: Hashable, patience: float
    ) -> T | Progress:
        task = self._start_or_join(key, work, asker, time.monotonic() + LEASE)
        if task.future.done():
            return self._result(key, task)
        if self.waited < patience:
            raise NotYet
        return task.progress

    def finish(self, key: Hashable, work: Callable[[], T]) -> T:
        task = self._start_or_join(key, work, ("finish", key), time.monotonic() + LEASE)
        if task.future.done():
            return self._result(key, task)
        raise NotYet

    def run_queued(self) -> None:
        while self._queue and self._running < _MOST_AT_ONCE:
            key, task, run = self._queue.pop(0)
            if not task.is_wanted:
                self._drop(key, task)
                continue
            self._running += 1
            self._next_pause = time.monotonic() + _PAUSE_EVERY
            try:
                Context().run(run)  # Like a thread, it has no part in another job's notes.
            finally:
                self._running -= 1
            if not isinstance(task.future.exception(), Cancelled | None):
                # A thread's fault reaches the request that waits for it. Here none does yet.
                self._tasks[key] = task
            self._attend()

    def forget_failures(self) -> None:
        """Those that were told. One for want of a network would otherwise outlast its cause."""
        while self._told:
            self._drop(*self._told.popitem())

    def _result(self, key: Hashable, task: Task[T]) -> T:
        if task.future.exception():
            self._told[key] = task
        return task.future.result()

    def _start(self, key: Hashable, task: Task[T], work: Callable[[], T]) -> None:
        self._queue.append((key, task, partial(self._run, key, task, work)))

    def _pause(self, task: Task[Any]) -> None:
        if time.monotonic() >= self._next_pause:
            self._attend()
            if task.is_wanted:
                self.run_queued()
            self._next_pause = time.monotonic() + _PAUSE_EVERY
