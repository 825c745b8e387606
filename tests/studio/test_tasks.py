from threading import Event

import pytest

from deckgen import report
from deckgen.errors import OptionError
from deckgen.studio import tasks as module
from deckgen.studio.tasks import Progress, Tasks


class Slow:
    """Work that reports, waits to be let go, and reports again."""

    def __init__(self):
        self.begun, self.go, self.ended = Event(), Event(), Event()
        self.finished = 0

    def __call__(self):
        try:
            report.progress("Drawing", 1, 4)
            self.begun.set()
            assert self.go.wait(60)
            report.progress("Drawing", 2, 4)
            self.finished += 1
            return "slow"
        finally:
            self.ended.set()

    def start(self, tasks, *askers):
        for asker in askers:
            tasks.poll("slow", self, asker, 0)
        assert self.begun.wait(60)

    def finishes(self):
        self.go.set()
        assert self.ended.wait(60)
        return self.finished == 1


def test_a_long_job_shows_progress_and_blocks_no_other():
    tasks, slow = Tasks(), Slow()
    slow.start(tasks, "download")
    assert tasks.poll("slow", slow, "download", 0) == Progress("Drawing", 1, 4)
    assert tasks.poll("quick", lambda: "quick", "preview", 60) == "quick"
    assert slow.finishes()
    assert tasks.finish("slow", slow) == "slow"
    assert slow.finished == 1


def test_an_outdated_job_stops_and_can_be_asked_for_again():
    tasks, slow = Tasks(), Slow()
    slow.start(tasks, "tab")
    tasks.poll("quick", lambda: "quick", "tab", 60)
    assert not slow.finishes()
    assert tasks.finish("slow", slow) == "slow"


def test_a_job_goes_on_while_another_tab_wants_it():
    tasks, slow = Tasks(), Slow()
    slow.start(tasks, "tab", "other")
    tasks.poll("quick", lambda: "quick", "tab", 60)
    assert slow.finishes()


def test_a_closed_tab_stops_its_job(monkeypatch):
    tasks, slow = Tasks(), Slow()
    slow.start(tasks, "tab")
    monkeypatch.setattr(module, "LEASE", -1)
    tasks.poll("slow", slow, "tab", 0)
    assert not slow.finishes()


def test_only_the_latest_results_are_kept():
    tasks, runs = Tasks(), []
    for key in [*range(20), 19, 0]:
        tasks.finish(key, lambda key=key: runs.append(key))
    assert runs == [*range(20), 0]


def test_a_fault_is_not_kept():
    tasks = Tasks()
    with pytest.raises(ZeroDivisionError):
        tasks.finish("key", lambda: 1 / 0)
    assert tasks.finish("key", lambda: "mended") == "mended"


def test_a_refusal_reaches_the_asker():
    def refuse():
        raise OptionError("No.", "cards")

    with pytest.raises(OptionError, match="No"):
        Tasks().poll("key", refuse, "tab", 60)


def test_cancelling_stops_the_work_at_its_next_report():
    tasks, go_on, ended = Tasks(), Event(), Event()
    steps = []

    def work():
        try:
            go_on.wait(10)
            steps.extend(report.track(range(3), "Counting"))
        finally:
            ended.set()

    tasks.poll("job", work, "tab", 0)
    tasks.cancel("tab")
    go_on.set()
    assert ended.wait(10) and steps == []
