"""Runs the README's jobs, and the tests of what differs by system, on Windows' Python in Wine."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts.pythons import KEPT, ROOT, UV, from_conda_forge, run
from scripts.try_wheel import built_wheel, run_jobs

VERSION = "3.12"
TESTS = ("output/test_saving.py", "output/test_users_work.py", "test_windows.py")


def _install(python: Path, wheel: Path, packages: Path) -> None:
    target = ("--python-version", VERSION, "--python-platform", "x86_64-pc-windows-msvc")
    wanted = ("--only-binary", ":all:", wheel, "pytest", "hypothesis")
    run(*UV, "pip", "install", "--target", packages, *target, *wanted)
    # Wine 8 lacks the part of Windows that this module asks, and a part of the C library that
    # numpy needs, which Python's own copy has.
    (python / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
    os.environ["WINEDLLOVERRIDES"] = "ucrtbase=n,b;mscoree=;mshtml="
    os.environ |= {"WINEPREFIX": str(KEPT / "wine"), "WINEDEBUG": "-all"}
    os.environ["WINEPATH"] = f"Z:{python / 'Library' / 'bin'}"
    os.environ["PYTHONPATH"] = f"Z:{packages}"


@contextmanager
def _wine_running() -> Iterator[None]:
    """Left to itself, Wine would boot and shut down for each command."""
    Path(os.environ["WINEPREFIX"]).mkdir(exist_ok=True)
    # Its services outlive these commands, and would hold a pipe open.
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", "--persistent"], check=False, **quiet)
    try:
        subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, **quiet)
        yield
    finally:
        subprocess.run(["wineserver", "--kill"], check=False, **quiet)  # Only this prefix's.


def main() -> None:
    if not shutil.which("wine"):
        sys.exit("This needs Wine. On Debian: apt install wine wine64")
    folder = from_conda_forge(KEPT / f"windows-{VERSION}", VERSION, "--platform", "win-64")
    python = ("wine", folder / "python.exe")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        wheel = built_wheel(scratch)
        _install(folder, wheel, scratch / "packages")
        with _wine_running():
            count = run_jobs(python, (*python, "-m", "deckgen"), scratch / "jobs")
            print(f"{wheel.name} does {count} jobs on Windows' Python {VERSION}, in Wine.")
            # A copy, so that the tests find the wheel's deckgen and not the checkout's.
            shutil.copytree(ROOT / "tests", scratch / "tests")
            tests = (f"tests/{test}" for test in TESTS)
            print(
                run(*python, "-m", "pytest", "-q", "--import-mode=importlib", *tests, cwd=scratch)
            )


if __name__ == "__main__":
    main()
