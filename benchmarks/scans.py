"""How well and how fast simulated paper is read. The reader was tuned on seeds below 3,000."""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.measure import measure

_FIRST_SEED = 3001
_PUZZLES = {"scans": 10_000, "photos": 2_000}
_TARGETS = {"scans": (1, 0, 0.01, 1), "photos": (0.99, 1 / 2000, 0.03, 2)}
"""Pages identified, puzzles misread, clean puzzles flagged, and floors a page."""
_PAGES = {"scans": 1008, "photos": 84}


def _verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def accuracy(way: str, folder: Path) -> None:
    from tests.scan_trials import trial

    total, seed = Counter[str](), _FIRST_SEED
    while total["puzzles"] < _PUZZLES[way]:
        total += trial(way, seed, folder)[0]
        seed += 1
    identified, misread, flagged, _ = _TARGETS[way]
    for what, count, among, target in (
        ("pages identified", "identified", "pages", identified),
        ("puzzles misread without a doubt", "misread", "puzzles", misread),
        ("clean puzzles in doubt", "flagged", "clean", flagged),
    ):
        share = total[count] / total[among]
        verdict = _verdict(share >= target if count == "identified" else share <= target)
        result = f"{total[count]:,} of {total[among]:,}; {100 * target:g}%: {verdict}"
        print(f"| {way}: {what} | | | | | {result} |")
    if total["faint"]:
        lost = f"{total['lost']:,} of {total['faint']:,}"
        print(f"| {way}: faint marks lost in black and white | | | | | {lost} |")


def long_pile(way: str, folder: Path) -> None:
    """One quiz's piles over and over, the scans as a single PDF."""
    import pypdfium2

    from tests.scan_trials import PILE, QUIZZES

    piles = [
        path
        for path in folder.glob(f"{way}-*")
        if int(path.name[len(way) + 1 :]) % len(QUIZZES) == 0
    ]
    chosen = [piles[n % len(piles)] for n in range(_PAGES[way] // PILE)]
    (folder / "long").mkdir()
    with pypdfium2.PdfDocument.new() as whole:
        for number, pile in enumerate(chosen):
            for path in pile.iterdir():
                if path.suffix == ".pdf":
                    with pypdfium2.PdfDocument(path) as part:
                        whole.import_pages(part)
                else:
                    (folder / "long" / f"{number}-{path.name}").hardlink_to(path)
        if len(whole):
            whole.save(folder / "long" / "scans.pdf")


def rows(way: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # In another process, as a child's peak memory counts that of the one which starts it.
        subprocess.run([sys.executable, "-m", "benchmarks.scans", way, folder], check=True)
        files = (str(Path(folder, name)) for name in ("quiz-0-marking.json", "long"))
        result = measure([sys.executable, "-m", "deckgen", "mark", *files, "-o", "marks.json"])
    each, most = result.floors / _PAGES[way], _TARGETS[way][-1]
    verdict = _verdict(each <= most and result.mebibytes <= 300)
    target = f"{each:.2f}x a page, of {most}x; 300 MiB: {verdict}"
    figures = f"{result.seconds:.2f} | {result.floors:.1f} | {result.mebibytes:.0f}"
    print(f"| {way}: marking {_PAGES[way]:,} pages | {figures} | | {target} |", flush=True)


if __name__ == "__main__":
    accuracy(sys.argv[1], Path(sys.argv[2]))
    long_pile(sys.argv[1], Path(sys.argv[2]))
