import errno
import signal
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from deckgen import OutputError
from deckgen.output import names
from deckgen.output.results import Printable
from deckgen.scene import Page, Printout
from deckgen.text.lines import Style, line
from tests.support import pdf_texts

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}


class Run(Printable):
    companions = ("-key", "-hints")
    stem = "run"

    def __init__(self, word, pages=1, parts=("", "-key")):
        self.pages = [Page(50, 50, [line(word, 5, 20, Style())])] * pages
        self.parts = parts

    def documents(self):
        return ((part, Printout(self.pages)) for part in self.parts)


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def test_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Run("a").save() == [Path("output/run.pdf"), Path("output/run-key.pdf")]
    assert Run("a").save("new/")[0] == Path("new/run.pdf")
    assert Run("a").save("new")[0] == Path("new/run.pdf")
    assert Run("a").save("plain")[0] == Path("plain.pdf")
    assert Run("a").save("Été 2/ma feuille.PDF")[1].read_bytes().startswith(b"%PDF")
    assert list(Run("a", 2).files("x.svg")) == [
        "x-01.svg",
        "x-02.svg",
        "x-key-01.svg",
        "x-key-02.svg",
    ]
    with pytest.raises(OutputError, match=r"'x.docx'. End it in .pdf, .svg"):
        Run("a").save("x.docx")


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
def test_a_fault_while_writing_leaves_the_earlier_files(tmp_path, monkeypatch, fault):
    Run("old").save(tmp_path / "x.pdf")
    before, opened = contents(tmp_path), Path.open

    def failing(path, mode="r", *rest, **named):
        file = opened(path, mode, *rest, **named)
        if "r" not in mode and "key" in path.name:
            file.close()
            raise fault
        return file

    monkeypatch.setattr(Path, "open", failing)
    for target in ("x.pdf", "new/deeper/x.pdf"):
        with pytest.raises((OutputError, KeyboardInterrupt)) as caught:
            Run("new").save(tmp_path / target)
        assert caught.type is KeyboardInterrupt or "disk is full" in str(caught.value)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("failing_step", range(4))
def test_a_file_that_cannot_be_replaced_undoes_the_rest(tmp_path, monkeypatch, failing_step):
    Run("old").save(tmp_path / "x.pdf")
    before, replace, steps = contents(tmp_path), Path.replace, iter(range(99))

    def failing(source, target):
        if next(steps) == failing_step:
            raise PermissionError(errno.EACCES, "Permission denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    locked = ("x.pdf", "x-key.pdf")[failing_step % 2]
    with pytest.raises(OutputError, match=f"{locked}. Permission denied. Close it if it is open"):
        Run("new").save(tmp_path / "x.pdf")
    assert contents(tmp_path) == before


def test_ctrl_c_in_the_middle_of_the_swap_waits_for_its_end(tmp_path, monkeypatch):
    Run("old").save(tmp_path / "x.pdf")
    replace = Path.replace
    monkeypatch.setattr(
        Path, "replace", lambda *a: (replace(*a), signal.raise_signal(signal.SIGINT))
    )
    with pytest.raises(KeyboardInterrupt):
        Run("new").save(tmp_path / "x.pdf")
    assert [pdf_texts(data) for data in contents(tmp_path).values()] == [["new"], ["new"]]


def test_a_fault_while_drawing_is_not_blamed_on_the_disk(tmp_path):
    class Unreadable(Run):
        def documents(self):
            raise FileNotFoundError(errno.ENOENT, "No such file", "font.ttf")

    with pytest.raises(FileNotFoundError, match=r"font.ttf"):
        Unreadable("a").save(tmp_path / "new" / "x.pdf")
    assert contents(tmp_path) == {}


def test_what_a_killed_run_left_goes_and_a_running_one_is_left_alone(tmp_path):
    script = (
        "import pathlib; from deckgen.output.scratch import scratch_folder\n"
        "with scratch_folder(pathlib.Path(), '.deckgen-') as folder: input(folder.name + '\\n')"
    )
    (tmp_path / ".deckgen-notes").mkdir()
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, **PIPES) as other:
        stage = other.stdout.readline().strip()
        Run("a").save(tmp_path / "x.pdf")
        assert (tmp_path / stage / "in-use").exists()
        other.kill()
    assert stage in contents(tmp_path)
    Run("a").save(tmp_path / "x.pdf")
    assert sorted(contents(tmp_path)) == [".deckgen-notes", "x-key.pdf", "x.pdf"]


@pytest.mark.parametrize("name", ["con.pdf", "NUL", "out/Aux .svg", "com1/x.pdf", "what?.pdf"])
def test_names_that_windows_does_not_allow(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(names, "sys", SimpleNamespace(platform="win32"))
    with pytest.raises(OutputError, match=r"Windows (keeps the name|allows no) '"):
        Run("a").save(name)
    assert contents(tmp_path) == {}
    assert Run("a").save("console.pdf")[0].exists()


def test_something_in_the_way(tmp_path):
    (tmp_path / "file").write_text("mine")
    (tmp_path / "x-key.pdf").mkdir()
    with pytest.raises(OutputError, match="A file is in the way"):
        Run("a").save(tmp_path / "file" / "x.pdf")
    with pytest.raises(OutputError, match=r"x-key.pdf. A folder has that name"):
        Run("a").save(tmp_path / "x.pdf")
    assert contents(tmp_path) == {"file": b"mine", "x-key.pdf": False}


def test_runs_into_one_folder_never_mix_their_sheets_and_keys(tmp_path, monkeypatch):
    replace, folder = Path.replace, tmp_path / "out"

    def dawdling(source, target):
        threading.Event().wait(0.002 * (threading.get_native_id() % 5))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", dawdling)
    saved = []
    for _ in range(3):
        runs = [Run(f"run {n}") for n in range(6)]
        threads = [
            threading.Thread(target=lambda r=r: saved.append(r.save(folder / "x.pdf")))
            for r in runs
        ]
        for step in (threading.Thread.start, threading.Thread.join):
            list(map(step, threads))
        sheet, key = map(pdf_texts, contents(folder).values())
        assert sheet == key
    assert len(saved) == 18


@pytest.mark.parametrize("format", ["svg", "png"])
def test_a_shorter_rerun_removes_its_own_old_pages_and_nothing_else(tmp_path, format):
    Run("old", 3, ("", "-key", "-hints")).save(tmp_path / f"x.{format}")
    Run("apart", parts=("",)).save(tmp_path / f"x-07.{format}")
    (tmp_path / f"x-08.{format}").write_text("mine")
    rerun = Run("new")
    rerun.save(tmp_path / f"x.{format}")
    assert sorted(contents(tmp_path)) == [f"x{end}.{format}" for end in ("-07", "-08", "-key", "")]
    assert f"left as found: x-07.{format} and x-08.{format}" in rerun.notes[0]
    assert f"Removed x-01.{format}" in rerun.notes[1]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
def test_a_real_failed_write_leaves_nothing(tmp_path):
    def small_files_only():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    command = [sys.executable, "-B", "-m", "deckgen", "deck", "set"]
    ran = subprocess.run(
        command, cwd=tmp_path, preexec_fn=small_files_only, capture_output=True, text=True
    )
    assert (ran.returncode, contents(tmp_path)) == (2, {})
    assert ran.stderr.startswith("Error: Cannot write output/set.pdf")
