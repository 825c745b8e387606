"""An SVG is drawn where it can do no harm."""

import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from deckgen import limits, report
from deckgen.errors import InputError
from deckgen.readers.pictures.collection import read_picture, read_pictures
from tests.support import DATA

COSTLY = DATA / "samples/picture-faults/costly"
DISC = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{}<circle r="40" {}/></svg>'


def drawing_processes(parent):
    found = []
    for child in parent.children(recursive=True):
        with suppress(psutil.Error):
            found += [child] * ("svg_child" in " ".join(child.cmdline()))
    return found


def test_costly_drawings_are_skipped_and_named(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SVG_SECONDS", limits.Limit(1, "seconds"))
    shutil.copytree(COSTLY, tmp_path, copy_function=shutil.copyfile, dirs_exist_ok=True)
    (tmp_path / "disc.svg").write_text(DISC.format("", ""))
    found = read_pictures(tmp_path)
    costly = [remark.what for remark in found.skipped if "too costly to draw" in remark.why]
    assert found.used[0].name == "disc"
    # The tile asks for gigabytes and touches few of them, which only Linux holds against it.
    assert costly == ["noise.svg", "tile.svg"] or (
        sys.platform != "linux" and "noise.svg" in costly
    )
    assert not drawing_processes(psutil.Process())


def test_memory_is_watched_from_outside(tmp_path, monkeypatch):
    """The system's own limit, which macOS and Windows lack, is kept out of it."""
    monkeypatch.setattr(limits, "SVG_SECONDS", limits.Limit(10, "seconds"))
    huge = psutil.Process().memory_info()._replace(rss=limits.SVG_MEMORY.most + 1)
    monkeypatch.setattr(psutil.Process, "memory_info", lambda self: huge)
    looks = []
    with report.watching(lambda *step: looks.append(step)), pytest.raises(InputError, match="cost"):
        read_picture(COSTLY / "noise.svg")
    assert len(looks) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_ctrl_c_ends_the_run_and_its_drawings(tmp_path):
    for name in "ab":
        shutil.copy(COSTLY / "noise.svg", tmp_path / f"{name}.svg")
    patient = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from deckgen import cli, limits; limits.SVG_SECONDS = limits.Limit(600, ''); cli.main()"
    )
    command = [sys.executable, "-c", patient, "deck", "spot-it", "--pictures", "."]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as run:
        while not (children := drawing_processes(psutil.Process(run.pid))):
            assert run.poll() is None
            time.sleep(0.1)
        run.send_signal(signal.SIGINT)
        assert b"Traceback" not in run.communicate(timeout=30)[1]
    assert run.returncode
    assert not any(child.is_running() for child in children)
