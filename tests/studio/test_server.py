import os
import signal
import socket
import stat
import subprocess
import sys
import tempfile
import webbrowser
from http.client import HTTPConnection
from threading import Event
from urllib.parse import urlsplit

import pytest

from deckgen.cli import serve
from deckgen.studio import server


def status(address, **headers):
    connection = HTTPConnection(urlsplit(address).netloc)
    connection.request("GET", "/static/logo.svg", headers=headers)
    with connection.getresponse() as response:
        return response.status


@pytest.fixture
def busy():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


def test_it_listens_on_loopback_only(monkeypatch):
    bound, create = [], socket.create_server

    def noted(address):
        bound.append((made := create(address)).getsockname())
        return made

    monkeypatch.setattr(socket, "create_server", noted)
    with server.serving(0) as address:
        assert bound == [("127.0.0.1", urlsplit(address).port)]
        assert status(address) == 200
        assert status(address, Host="school.example") == 403
        assert status(address, Origin="https://school.example") == 403


def test_a_busy_port_gets_a_later_one(busy, monkeypatch):
    monkeypatch.setattr(server, "USUAL_PORT", busy)
    with server.serving() as address:
        assert urlsplit(address).port > busy
        assert status(address) == 200


def test_a_busy_port_that_was_asked_for_is_refused(busy, cli):
    ran = cli("serve", "--port", busy)
    assert (ran.status, ran.out) == (2, "")
    assert f"Port {busy} is in use" in ran.err


@pytest.mark.parametrize("flags", [[], ["--no-browser"]])
def test_the_browser_opens_unless_told_not_to(cli, monkeypatch, flags):
    opened, done = [], Event()
    monkeypatch.setattr(server, "USUAL_PORT", 0)
    monkeypatch.setattr(webbrowser, "open", lambda address: (opened.append(address), done.set()))
    monkeypatch.setattr(serve, "_wait", lambda: flags or done.wait(60))
    ran = cli("serve", *flags)
    assert ran.status == 0
    assert ran.out.startswith("http://127.0.0.1:")
    assert opened == ([] if flags else ran.out.split())


def test_what_killed_studios_left_goes_when_one_starts(tmp_path, monkeypatch):
    upload = "upload-0123456789abcdef/class.csv"
    gone = ["deckgen-00000000000000aa/in-use", f"deckgen-old_1000/{upload}"]
    staying = ["deckgen-examples/class.csv", f"deckgen-new_1000/{upload}"]
    for name in (*gone, *staying):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text("1")
    for name in ("deckgen-old_1000", "deckgen-examples"):
        os.utime(tmp_path / name, (0, 0))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with server.serving(0), server.serving(0):
        assert len(list(tmp_path.glob("*/in-use"))) == 2
    assert {path.name for path in tmp_path.iterdir()} == {name.split("/")[0] for name in staying}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals or modes")
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
def test_uploads_are_private_and_go_when_it_stops(tmp_path, stop):
    command = [sys.executable, "-m", "deckgen", "serve", "--no-browser"]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    if signal.getsignal(getattr(signal, stop)) is signal.SIG_IGN:
        pytest.skip(f"{stop} is ignored here, as under nohup")
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as studio:
        try:
            connection = HTTPConnection(urlsplit(studio.stdout.readline().strip()).netloc)
            part = "--x\r\nContent-Disposition: form-data; name="
            body = (
                f'{part}"kind"\r\n\r\ntable\r\n{part}"file"; filename="a.txt"\r\n\r\nAda\r\n--x--'
            )
            headers = {"Content-Type": "multipart/form-data; boundary=x"}
            connection.request("POST", "/uploads", body, headers)
            assert connection.getresponse().status == 201
            (folder,) = tmp_path.iterdir()
            assert stat.S_IMODE(folder.stat().st_mode) == 0o700
            assert [path.read_text() for path in folder.rglob("a.txt")] == ["Ada"]
        finally:
            studio.send_signal(getattr(signal, stop))
    assert studio.returncode == 0
    assert not list(tmp_path.iterdir())
