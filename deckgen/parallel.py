"""Work that numpy and Pillow do outside the interpreter's lock, on threads if any can start."""

import os
import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from deckgen import report

T = TypeVar("T")
R = TypeVar("R")

PDFIUM = threading.Lock()  # pdfium is not thread-safe, even across documents.
_PATIENCE = 0.1  # seconds; on Windows, Ctrl-C cannot break into a wait that has no end


class _Abandoned(BaseException):
    """Ends a thread's work, at its next report of progress, when nobody waits for it."""


def side_by_side(work: Callable[[T], R], items: Sequence[T], label: str, most: int) -> list[R]:
    """Each item's result, in order, from at most this many threads."""
    count = min(os.cpu_count() or 1, most, len(items))
    results = _on_threads(work, items, label, count) if count > 1 else None
    return [work(item) for item in report.track(items, label)] if results is None else results


def _on_threads(
    work: Callable[[T], R], items: Sequence[T], label: str, count: int
) -> list[R] | None:
    from concurrent.futures import ThreadPoolExecutor, wait

    pool, is_over = ThreadPoolExecutor(count), False

    def check(*_: object) -> None:
        if is_over:
            raise _Abandoned

    def watched(item: T) -> R:
        with report.watching(check):
            return work(item)

    try:
        try:
            jobs = [pool.submit(watched, item) for item in items]
        except RuntimeError:  # No thread can start here.
            return None
        for done, job in enumerate(report.track(jobs, label)):
            while wait([job], _PATIENCE).not_done:
                report.progress(label, done, len(jobs))
            job.result()  # A refusal need not wait for the rest.
        return [job.result() for job in jobs]
    finally:
        is_over = True
        pool.shutdown(cancel_futures=True)
