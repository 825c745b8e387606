"""The Pythons that deckgen supports, and a way to get each one."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
KEPT = Path(sys.prefix if sys.prefix != sys.base_prefix else ROOT / ".venv")
"""Downloaded interpreters stay here for the next time."""
UV = (sys.executable, "-m", "uv", "--quiet")


def supported() -> list[str]:
    """From pyproject.toml's classifiers, the oldest first."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return re.findall(r"Python :: (3\.[0-9]+)", " ".join(project["classifiers"]))


def interpreter(version: str) -> Path:
    """This one, the one on PATH, or else conda-forge's."""
    for program in filter(None, (sys.executable, shutil.which(f"python{version}"))):
        # pyenv puts a name on PATH even for a version that it will not start.
        said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
        if said.startswith(f"Python {version}."):
            return Path(program)
    folder = from_conda_forge(KEPT / f"python-{version}", version)
    return folder / ("python.exe" if sys.platform == "win32" else "bin/python")


def from_conda_forge(folder: Path, version: str, *options: str) -> Path:
    if not (folder / "complete").exists():
        if not shutil.which("micromamba"):
            sys.exit(f"This needs Python {version}. Install micromamba, which can fetch it.")
        shutil.rmtree(folder, ignore_errors=True)
        create = ("micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge")
        run(*create, "--prefix", folder, *options, f"python={version}")
        (folder / "complete").touch()
    return folder


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    """What the command prints. If it fails, so does the script, with all that it said."""
    ran = subprocess.run(
        command,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if ran.returncode:
        sys.exit(f"{' '.join(map(str, command))[:300]} failed:\n{ran.stdout}{ran.stderr}")
    return ran.stdout
