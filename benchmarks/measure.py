"""Timing a whole process. Needs Linux or macOS, which report a child's peak memory."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

FLOOR = [sys.executable, str(Path(__file__).parent / "peers" / "floor.py")]


@dataclass(frozen=True)
class Measured:
    seconds: float
    floors: float
    mebibytes: float
    kilobytes: float
    """All the files that it wrote."""
    processor_floors: float
    """Its processor time on all cores, as a multiple of the floor's."""


def _once(command: Sequence[str]) -> tuple[float, float, float, float]:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{log.read().decode(errors='replace')}")
        size = sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file())
    memory = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return seconds, memory, size / 1000, usage.ru_utime + usage.ru_stime


def measure(command: Sequence[str]) -> Measured:
    """Medians. The floor runs between the command's runs, so that both meet the same load."""
    runs = [_once(command)]
    count = 7 if runs[0][0] < 1.5 else 3
    floors = []
    while len(runs) < count:
        floors += [_once(FLOOR) for _ in range(9 // count)]
        runs.append(_once(command))
    floor, _, _, floors_work = map(statistics.median, zip(*floors, strict=True))
    seconds, memory, size, work = map(statistics.median, zip(*runs, strict=True))
    return Measured(seconds, seconds / floor, memory, size, work / floors_work)
