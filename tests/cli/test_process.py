"""deckgen as a real process, in the unkind surroundings that people have."""

import os
import signal
import subprocess
import sys

import pytest

import deckgen
from deckgen.commands import COMMANDS

DECKGEN = [sys.executable, "-m", "deckgen"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


def run(folder, *arguments, **variables):
    environment = os.environ | variables
    return subprocess.run([*DECKGEN, *arguments], cwd=folder, env=environment, capture_output=True)


def test_version(cli):
    assert cli("--version").out == f"deckgen {deckgen.__version__}\n"


@pytest.mark.parametrize("command", [*COMMANDS, "serve"])
def test_help_has_examples(cli, command):
    assert f"  {command} " in cli("--help").out
    assert f"    deckgen {command}" in cli(command, "--help").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("dekc", "Did you mean 'deck'"),
        ("deck evenquods", "Did you mean 'evenquads'"),
        ("deck --papr a4", "--paper"),
        ("puzzle fnid", "Did you mean 'find'"),
        ("solve 2-yelow-circle", "Did you mean '2-yellow-circle'"),
        ("solve 2-y-c 011010", "twice"),
        ("deck spot-it --order 6", "exist"),
        ("deck spot-it --order 12", "known"),
        ("deck --card-size 300x400mm", "A4"),
        ("puzzle find --cards 8 --answers 4", "14"),
        ("deck -o deck.docx", ".pdf"),
        ("deck -o -", "no file name"),
        ("deck -o .pdf", "no file name"),
        ("list decs", "no topic 'decs'"),
    ],
)
def test_a_refusal_is_short_exits_2_and_writes_nothing(cli, tmp_path, arguments, message):
    ran = cli(*arguments.split(), *["--paper", "a4"] * ("--card-size" in arguments))
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
    assert len(ran.err) < 450
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("start", [["--from", "1-r-sq"], ["--from=1-r-sq"]])
def test_a_list_option_takes_the_words_that_follow_it(cli, tmp_path, start):
    assert cli("puzzle", "complete", *start, "2-r-sq", "3-r-sq", "-o", "x.json").status == 0
    assert "4-red-square" in (tmp_path / "x.json").read_text()


@posix
def test_a_pipe_is_not_replaced_by_a_file(cli, tmp_path):
    os.mkfifo(tmp_path / "x.pdf")
    assert "a device or a pipe" in cli("deck", "-o", "x.pdf").err
    assert (tmp_path / "x.pdf").is_fifo()


def test_help_and_import_load_nothing_heavy(tmp_path):
    loaded = run(tmp_path, "--help", PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    assert "click" in loaded
    assert not [name for name in ("reportlab", "jinja2", "numpy", "flask") if name in loaded]


def test_an_ascii_terminal_and_a_path_with_spaces_and_accents(tmp_path):
    ascii_only = {"PYTHONIOENCODING": "ascii", "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0"}
    ran = run(tmp_path, "puzzle", "--title", "Été", "-o", "mes défis/n° 1.pdf", **ascii_only)
    assert ran.returncode == 0, ran.stderr
    assert (tmp_path / "mes défis" / "n° 1-key.pdf").exists()
    for arguments in (["facts", "socks"], ["solve", "ä"], ["show", "--help"], ["list"]):
        assert b"Traceback" not in run(tmp_path, *arguments, **ascii_only).stderr


@posix
@pytest.mark.parametrize("arguments", ["list", "--help", "deck baby-set"])
def test_a_closed_pipe_is_no_fault(tmp_path, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*DECKGEN, *arguments.split()]
    ran = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (0, b"")


@posix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_stopping_a_run_leaves_the_earlier_files(tmp_path, stop):
    (tmp_path / "x-001-1-red-square.png").write_text("earlier")
    command = [*DECKGEN, "deck", "--each", "--dpi", "1200", "-o", "x.png"]
    process = subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(getattr(signal, stop), signal.SIG_DFL),
    )
    while process.poll() is None and not list(tmp_path.glob(".deckgen-*/new/*")):
        pass
    process.send_signal(getattr(signal, stop))
    assert process.communicate()[1].strip().endswith(b"Stopped.")
    assert process.returncode == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("deckgen pu", "puzzle"),
        ("deckgen deck baby-q", "baby-quads"),
        ("deckgen deck --theme m", "mono"),
    ],
)
def test_shell_completion(tmp_path, typed, offered):
    words = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    ran = run(tmp_path, _DECKGEN_COMPLETE="bash_complete", **words)
    assert ran.stdout.decode().split() == [f"plain,{offered}"]
