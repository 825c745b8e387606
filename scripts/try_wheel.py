"""Builds the wheel from the sdist, and runs the README's jobs from it, outside the checkout.

Its dependencies are not pinned, as a user's are not. Give the Pythons to try, such as 3.13;
by default they are the oldest and the newest that deckgen supports.
"""

import os
import shlex
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from scripts.manual import examples
from scripts.pythons import ROOT, interpreter, run, supported

FURTHER_JOBS = """
    deckgen deck socks -o socks.svg
    deckgen deck set --paper a4
    deckgen deck baby-spot-it -o baby.png
    deckgen puzzle find --cards 14 --answers 77 -o stored.json
    deckgen puzzle find -o play.html
    deckgen puzzle missing --deck evenquads-32
    deckgen puzzle noquad --task extend
    deckgen book starter --variants 2
    deckgen facts socks -o facts.pdf
"""
STUDIO = """
from http.client import HTTPConnection
from deckgen.studio.server import serving
with serving(0) as address:
    connection = HTTPConnection(address.split("/")[2])
    connection.request("GET", "/")
    assert connection.getresponse().status == 200
"""
SHIPPED = """
import sys
from importlib.resources import files
lost = [n for n in sys.argv[1:] if not files("deckgen").joinpath(n).is_file()]
sys.exit(f"Not in the wheel: {lost}" if lost else 0)
"""


def _package_files() -> list[str]:
    folders = {"deckgen": "", "templates": "templates/", "puzzles": "recipes/"}
    return [
        start + path.relative_to(ROOT / folder).as_posix()
        for folder, start in folders.items()
        for path in sorted((ROOT / folder).rglob("*.*"))
        if path.suffix != ".pyc" and not path.name.startswith(".")
    ]


def built_wheel(scratch: Path) -> Path:
    run(sys.executable, "-m", "build", "--outdir", "dist", ROOT, cwd=scratch)
    (wheel,) = (scratch / "dist").glob("*.whl")
    return wheel


def run_jobs(python: Sequence[str | Path], deckgen: Sequence[str | Path], folder: Path) -> int:
    """Run them in a new folder that holds the manual's sample files, and count them."""
    shutil.copytree(ROOT / "docs" / "examples", folder)
    run(*python, "-c", SHIPPED, *_package_files(), cwd=folder)
    jobs = [*examples(ROOT / "README.md"), ("python", STUDIO)]
    jobs += [("sh", line) for line in FURTHER_JOBS.strip().splitlines()]
    for language, text in jobs:
        if language == "python":
            run(*python, "-c", text, cwd=folder)
        else:
            run(*deckgen, *shlex.split(text, comments=True)[1:], cwd=folder)
    return len(jobs)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        wheel = built_wheel(scratch)
        for version in sys.argv[1:] or (supported()[0], supported()[-1]):
            run(interpreter(version), "-m", "venv", scratch / version)
            programs = scratch / version / ("Scripts" if os.name == "nt" else "bin")
            run(programs / "python", "-m", "pip", "install", "--only-binary", ":all:", wheel)
            count = run_jobs(
                [programs / "python"], [programs / "deckgen"], programs.parent / "jobs"
            )
            print(f"{wheel.name} does {count} jobs on Python {version}.")


if __name__ == "__main__":
    main()
