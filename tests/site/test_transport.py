"""The transport with a pretended page, and routes of the test's own beside the studio's."""

import json

import pytest
from flask import request

from deckgen import report
from deckgen.errors import InputError
from deckgen.site import turns
from deckgen.site.transport import Transport
from deckgen.studio.tasks import Progress


class Page:
    def __init__(self, folder):
        self.sent, self.bodies, self.answers = [], {}, {}
        self.transport = Transport(self, folder)
        self.app, self.tasks = self.transport.app, self.transport._turns

    def send(self, address, method="GET", body=b"", is_new_page=False, **headers):
        id = len(self.bodies)
        self.bodies[id] = body
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        head = {"id": id, "method": method, "root": "/a/tab/1", "address": address}
        self.sent.append(head | {"headers": headers, "is_new_page": is_new_page})
        return id

    def get(self, *args, **named):
        id = self.send(*args, **named)
        self.transport.serve()
        return self.answers[id]

    def ask(self, verb, values, data=b""):
        if verb == "body":
            return None, self.bodies[values["id"]]
        sent, self.sent = self.sent, []
        return sent, b""

    def tell(self, values, data):
        self.answers[values["id"]] = (values["status"], data)


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.setattr(turns, "_PAUSE_EVERY", 0)
    return Page(tmp_path)


def job(page, name, work, patience=0):
    def view():
        made = page.tasks.poll(name, work, request.args.get("asker", name), patience)
        return json.dumps(made._asdict() if isinstance(made, Progress) else made)

    page.app.add_url_rule(f"/{name}", name, view)


def test_any_method_with_any_body(page):
    page.app.add_url_rule(
        "/echo/<word>",
        view_func=lambda word: f"{word} {request.args['q']} ".encode() + request.get_data(),
        methods=["PUT"],
    )
    answer = page.get("echo/%C3%A9?q=a%26b", "PUT", b"\0\xff", origin="https://example.org")
    assert answer == (200, "é a&b ".encode() + b"\0\xff")


def test_the_studios_pages_lead_to_addresses_under_the_tab(page):
    status, html = page.get("check")
    assert status == 200 and b'href="/a/tab/1/static/base.css"' in html


def test_a_quick_job_is_answered_with_its_result(page):
    job(page, "quick", lambda: sum(report.track(range(4), "Adding")), patience=60)
    assert page.get("quick") == (200, b"6")


def test_a_long_job_tells_its_progress_and_lets_another_cut_in(page):
    asked = []

    def long():
        notes = []
        with report.collecting(notes):
            for step in report.track(range(3), "Counting"):
                if step == 0:
                    asked.extend((page.send("long"), page.send("short")))
        return [page.answers[asked[1]][1].decode(), notes]

    job(page, "long", long)
    job(page, "short", lambda: report.note("Short's own.") or 7, patience=60)
    page.get("long")
    assert json.loads(page.answers[asked[0]][1]) == {"label": "Counting", "done": 1, "total": 3}
    assert json.loads(page.get("long")[1]) == ["7", []]


@pytest.mark.parametrize(
    "next",
    [
        {"address": "short?asker=long"},
        {"address": "stop", "method": "POST"},
        {"address": "check", "is_new_page": True},
    ],
)
def test_a_job_ends_when_it_is_replaced_cancelled_or_left(page, next):
    steps = []

    def long():
        for step in report.track(range(100), "Counting"):
            steps.append(step)
            if step == 2:
                page.send(**next)

    job(page, "long", long, patience=60 * (next["address"] != "short?asker=long"))
    job(page, "short", lambda: 7, patience=60)
    page.app.add_url_rule(
        "/stop", "stop", lambda: page.tasks.cancel("long") or "", methods=["POST"]
    )
    page.get("long")
    assert steps == [0, 1, 2] and len(page.answers) == 2


@pytest.mark.parametrize(("error", "status"), [(InputError("Go online."), 400), (KeyError(), 500)])
def test_a_failure_is_told_once_and_then_tried_again(page, error, status):
    errors = [error]

    def work():
        if errors:
            raise errors.pop()
        return 1

    job(page, "flaky", work, patience=60)
    assert page.get("flaky")[0] == status
    assert page.get("flaky") == (200, b"1")
