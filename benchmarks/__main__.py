"""Prints one table of every speed target. Words given as arguments pick the rows to run."""

import compileall
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import deckgen
from benchmarks import scans
from benchmarks.measure import FLOOR, Measured, measure
from deckgen import languages
from deckgen.engine import registry

PEERS = Path(__file__).parent / "peers"
WORDS = Path(__file__).parent / "words"
INPUTS = Path(tempfile.gettempdir(), f"deckgen-bench-inputs-{os.getuid()}")


@dataclass(frozen=True)
class Case:
    """A deckgen command and the most that it may take. `@` stands for INPUTS, and `%` for WORDS."""

    command: str
    floors: float | None = None
    mebibytes: float | None = None
    kilobytes: float | None = None
    ten_times: str | None = None
    """The command that does a tenth of this one's work."""
    processor_floors: float | None = None


def cases() -> Iterator[Case]:
    yield Case("--help", 1)
    yield Case("deck set", 3, 60, 100)
    yield Case("deck spot-it", 10, 150, 300)
    yield Case("deck spot-it --illustrate --words %/spanish-57.txt", 10)
    yield Case("deck spot-it --order 31", 120, 500, 6000)
    for kind in ("find", "missing", "noquad"):
        yield Case(f"puzzle {kind}", 4)
    for code in languages.CODES[1:]:
        yield Case(f"puzzle find --count 6 --lang {code}", 5)
    yield Case("book puzzle-book --lang zh", kilobytes=1000)
    for kind in registry.kinds():
        for task in kind.task_names or [None]:
            yield Case(
                f"puzzle {kind.name}{f' --task {task}' if task else ''} --difficulty hard", 6
            )
    yield Case("puzzle missing --deck spot-it --difficulty hard", 6)
    yield Case("book starter")
    yield Case("book starter --slides", 8)
    yield Case("puzzle find --count 31 --as-cards")
    yield Case("book puzzle-book --paperback", 20, 150)
    for pattern, few, many, limits in (
        ("puzzle find --count {}", 100, 1000, (60,)),
        ("deck set --back --copies {}", 30, 300, ()),
        ("puzzle find --count 6 --roster @/roster-{}.csv", 100, 1000, (200, 500)),
    ):
        yield Case(pattern.format(few))
        yield Case(pattern.format(many), *limits, ten_times=pattern.format(few))
    yield Case("deck spot-it --pictures @/on-white-57", 12, processor_floors=18)
    yield Case("deck spot-it --pictures @/photos-57", 60, 500, 10_000)
    yield Case(
        "deck spot-it --pictures @/photos-553", ten_times="deck spot-it --pictures @/photos-57"
    )


def row(name: str, result: Measured, target: str = "") -> None:
    size = f"{result.kilobytes:,.0f}" if result.kilobytes else ""
    cells = (name, f"{result.seconds:.2f}", f"{result.floors:.1f}", f"{result.mebibytes:.0f}", size)
    print(f"| {' | '.join(cells)} | {target} |", flush=True)


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def run(case: Case, done: dict[str, Measured]) -> None:
    if "@" in case.command:
        which = "on-white-57" if "on-white" in case.command else "ready"
        if not (INPUTS / which).exists():
            print(f"Making inputs in {INPUTS}, once.", file=sys.stderr)
            INPUTS.mkdir(exist_ok=True)
            subprocess.run([sys.executable, "-m", "benchmarks.inputs", INPUTS, which], check=True)
    words = [
        word.replace("@", str(INPUTS)).replace("%/", f"{WORDS}/") for word in case.command.split()
    ]
    result = done[case.command] = measure([str(Path(sys.executable).with_name("deckgen")), *words])
    targets = [
        (f"{most:,}{unit}", getattr(result, name) <= most)
        for name, unit in (("floors", "x"), ("mebibytes", " MiB"), ("kilobytes", " KB"))
        if (most := getattr(case, name))
    ]
    if most := case.processor_floors:
        used = result.processor_floors
        targets.append((f"{used:.1f}x in processor time, of {most}x", used <= most))
    if tenth := done.get(case.ten_times or ""):
        time, memory = result.seconds / tenth.seconds, result.mebibytes / tenth.mebibytes
        growth = f"ten times the work in {time:.1f}x the time, {memory:.1f}x the memory"
        targets.append((growth, max(time, memory) <= 12))
    summary = (
        targets and f"{', '.join(t for t, _ in targets)}: {verdict(all(m for _, m in targets))}"
    )
    row(f"`{case.command.replace('@/', '').replace('%/', '')}`", result, summary or "")


def peers(ours: Measured) -> None:
    protograf = Path(sys.prefix, "protograf", "bin", "python")
    has_cairo = not subprocess.run(
        [sys.executable, "-c", "import cairosvg"], capture_output=True
    ).returncode
    for name, python, script, least, lack in (
        (
            "protograf",
            protograf,
            "protograf_set.py",
            4,
            None if protograf.exists() else "make peers",
        ),
        (
            "svgwrite and cairosvg",
            sys.executable,
            "plain_svg.py",
            0,
            None if has_cairo else "libcairo",
        ),
    ):
        if lack:
            print(f"| {name}, 81 cards | | | | | not installed: needs {lack} |")
            continue
        result = measure([str(python), str(PEERS / script)])
        ratio = result.floors / ours.floors
        target = f"; {least} times: {verdict(ratio >= least)}" if least else ""
        row(f"{name}, 81 cards", result, f"`deck set` is {ratio:.1f} times as fast{target}")


def slowest_refusal() -> tuple[float, str]:
    from tests.past_limits import CASES, prepare, run_capped

    times = []
    for name in CASES:
        with tempfile.TemporaryDirectory() as folder:
            arguments = prepare(name, Path(folder))
            start = time.perf_counter()
            run_capped(arguments, folder)
            times.append((time.perf_counter() - start, name))
    return max(times)


def site() -> None:
    from benchmarks.site import site_rows
    from scripts.browser import find_chromium

    if not (find_chromium() and shutil.which("npm")):
        print("| site | | | | | not installed: needs Chromium and npm |")
        return
    for name, seconds, remark, met in site_rows():
        target = remark if met is None else f"{remark}: {verdict(met)}"
        print(f"| {name} | {f'{seconds:.2f}' if seconds else ''} | | | | {target} |", flush=True)


def main() -> None:
    def wanted(name: str) -> bool:
        return all(word in name for word in sys.argv[1:])

    os.environ["LC_ALL"] = "C.UTF-8"  # A4, wherever it runs.
    # An installed deckgen has its bytecode, and a checkout may not.
    compileall.compile_dir(Path(deckgen.__file__).parent, quiet=1)
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{system}, Python {platform.python_version()}\n")
    print("| what | seconds | x floor | peak MiB | files, KB | target |\n|---|--:|--:|--:|--:|---|")
    row("the floor", measure(FLOOR))
    done: dict[str, Measured] = {}
    for case in cases():
        if wanted(case.command):
            run(case, done)
    if "deck set" in done:
        peers(done["deck set"])
    for way in ("scans", "photos"):
        if wanted(f"reading paper {way}"):
            scans.rows(way)
    # These come last: a child's peak memory counts that of the process which starts it.
    if wanted("refusal"):
        seconds, name = slowest_refusal()
        target = f"2 s: {verdict(seconds <= 2)}"
        print(f"| the slowest refusal past a limit ({name}) | {seconds:.2f} | | | | {target} |")
    if wanted("studio"):
        from benchmarks.studio_preview import preview_seconds

        seconds = preview_seconds()
        target = f"0.3 s: {verdict(seconds <= 0.3)}"
        print(f"| studio: a changed option's preview | {seconds:.2f} | | | | {target} |")
    if wanted("site"):
        site()


main()
