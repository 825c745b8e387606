"""What only Windows does. `make windows` runs these in Wine."""

import ctypes
import os
import stat
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from deckgen import units

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="this is not Windows")

QUIZ = ("puzzle", "complete", "--variants", 2, "-o", "quiz.pdf")
# Windows tells a process that its console closes by running CtrlRoutine(2) in a new thread.
STUDIO = """
import ctypes, os, threading, time
from deckgen.cli import main

def close_when_told():
    while not os.path.exists("close"):
        time.sleep(0.05)
    ctypes.windll.kernel32.CreateThread(None, 0, ctypes.windll.kernelbase.CtrlRoutine, 2, 0, None)

threading.Thread(target=close_when_told, daemon=True).start()
main()
"""


def found():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_a_file_that_is_open_elsewhere_is_named_and_nothing_changes(cli):
    cli(*QUIZ)
    before = found()
    with Path("quiz-key.csv").open("a"):
        ran = cli(*QUIZ)
    assert (ran.status, found()) == (2, before)
    assert "Cannot write quiz-key.csv. It is open in another program." in ran.err


def test_a_read_only_file_stays_so_and_leaves_no_folder_behind(cli):
    cli(*QUIZ)
    Path("quiz-key.pdf").chmod(stat.S_IREAD)
    assert cli(*QUIZ).status == 0
    assert sorted(found()) == ["quiz-key.csv", "quiz-key.pdf", "quiz.pdf"]
    assert Path("quiz-key.pdf").stat().st_file_attributes & stat.FILE_ATTRIBUTE_READONLY


@pytest.mark.parametrize(
    "arguments",
    [
        "deck set -o con.pdf",
        "deck set -o a:b.pdf/c|d.pdf",
        "book starter --save-recipe aux.toml",
        "book starter --save-templates prn",
        "book nul.toml",
        "puzzle find --roster con",
        "deck set --back nul",
        "deck spot-it --pictures aux",
        "deck set --font con.ttf",
        "deck set --templates nul",
    ],
)
def test_a_device_is_refused_wherever_a_file_is_asked_for(cli, arguments):
    assert (cli(*arguments.split()).status, found()) == (2, {})


@pytest.mark.parametrize(
    ("language", "paper"),
    {"es-CL": "Letter", "es-CO": "Letter", "en-PH": "Letter", "es-ES": "A4"}.items(),
)
def test_the_paper_follows_the_users_region(monkeypatch, language, paper):
    for variable in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    windows = ctypes.windll.kernel32
    ask, region = windows.GetLocaleInfoW, windows.LocaleNameToLCID(language, 0)
    monkeypatch.setattr(windows, "GetLocaleInfoW", lambda user, *rest: ask(region, *rest))
    assert units.paper(None).name == paper


def test_uploads_go_when_the_console_closes(tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    with subprocess.Popen(
        [sys.executable, "-c", STUDIO, "serve", "--no-browser"],
        env=os.environ | {"TMPDIR": str(temporary)},
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        text=True,
    ) as studio:
        try:
            connection = HTTPConnection(urlsplit(studio.stdout.readline().strip()).netloc)
            part = "--x\r\nContent-Disposition: form-data; name="
            body = (
                f'{part}"kind"\r\n\r\ntable\r\n{part}"file"; filename="con.txt"\r\n\r\nAda\r\n--x--'
            )
            headers = {"Content-Type": "multipart/form-data; boundary=x"}
            connection.request("POST", "/uploads", body, headers)
            assert connection.getresponse().status == 201
            assert [path.read_text() for path in tmp_path.rglob("*.txt")] == ["Ada"]
            (tmp_path / "close").touch()
            studio.wait(20)
        finally:
            studio.kill()
    assert not list(temporary.iterdir())
