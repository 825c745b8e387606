"""How well simulated paper is read: whole piles, from files, by `read_pile`."""

from collections import Counter
from contextlib import suppress
from functools import lru_cache

import deckgen
from deckgen.readers.marking_record import read_record
from deckgen.readers.scans.pile import read_pile
from tests import paper

QUIZZES = (
    {"kind": "find"},
    {"kind": "complete", "theme": "mono"},
    {"kind": "judge", "paper": "letter"},
    {"kind": "complete", "deck": "socks"},
    {"kind": "noquad", "task": "extend", "theme": "mono"},
    {"kind": "fano", "paper": "letter"},
    {"kind": "complete", "deck": "set"},
)
MISHAPS = ("slip", "erased", "crossed out", "faint")
PILE = 12


def deeds_for(puzzle, hand, rng):
    """Any answer, now and then none or with a mark too few or many. One in four has a mishap."""
    deeds = {}
    counts = [puzzle.per_row or rng.integers(1, len(row)) for row in puzzle.rows]
    counts[rng.integers(len(counts))] += rng.choice([0, -1, 1], p=[0.98, 0.01, 0.01])
    is_skipped = rng.random() < 0.04
    for row, count in zip(puzzle.rows, counts, strict=True):
        if not is_skipped and (puzzle.form != "rows" or rng.random() > 0.1):
            deeds |= {row[i]: "mark" for i in rng.choice(len(row), count, replace=False)}
    if rng.random() < 0.25:
        mishap = MISHAPS[rng.integers(4)]
        mishap = "crossed out" if mishap == "erased" and not hand.is_pencil else mishap
        among = [bubble for bubble in puzzle.bubbles if (bubble in deeds) == (mishap == "faint")]
        if among:
            deeds[among[rng.integers(len(among))]] = mishap
    return deeds


def captured(page, way, rng):
    if way == "photos":
        return paper.photographed(page, rng, rng.choice([2, 3, 5, 12], p=[0.5, 0.3, 0.15, 0.05]))
    dpi = rng.choice([150, 200, 300], p=[0.4, 0.35, 0.25])
    return paper.scanned(page, rng, dpi, rng.random() < 0.5)


@lru_cache(maxsize=len(QUIZZES))
def quiz(place, folder):
    path = folder / f"quiz-{place}.pdf"
    options = QUIZZES[place] | {"variants": PILE, "one_sided": True, "bubbles": True, "seed": 1}
    for count in (10, 8, 6, 5, 4, 3, 2):  # As many as a page holds, with cards at their smallest.
        with suppress(deckgen.OptionError):
            deckgen.puzzle(**options, count=count, per_page=count).save(path)
            break
    return path.read_bytes(), read_record(folder / f"quiz-{place}-marking.json")


def trial(way, seed, folder, pages=PILE):
    """A pile of 'scans' or 'photos' of one of the quizzes. Gives its counts, and its faults."""
    pdf, record = quiz(seed % len(QUIZZES), folder)
    pile, done, pictures = folder / f"{way}-{seed}", [], []
    pile.mkdir(exist_ok=True)
    for number, sheet in enumerate(record.sheets[:pages]):
        rng = paper.chance(seed, number, way == "photos")
        hand = paper.some_hand(rng)
        done.append([deeds_for(puzzle, hand, rng) for puzzle in sheet.puzzles])
        deeds = {bubble: deed for own in done[-1] for bubble, deed in own.items()}
        page = paper.written(paper.printed(pdf, sheet.pages[0].page), deeds, hand, rng)
        pictures.append(captured(page, way, rng))
        if way == "photos":
            (pile / f"{number}.jpg").write_bytes(paper.jpeg(pictures.pop(), 80))
    if pictures:
        paper.save_pdf(pile / "scans.pdf", pictures)
    return judged(read_pile(record, [pile]), done, [picture.mode == "1" for picture in pictures])


def judged(pile, done, two_tones):
    counts, faults = Counter(pages=len(done), identified=len(pile.pages)), []
    for page in pile.pages:
        for place, deeds in enumerate(done[page.sheet]):
            reading = pile.reading(page.sheet, place)
            mishaps = set(deeds.values()) - {"mark"}
            is_misread = not reading.doubts and reading.marked != paper.meant(deeds)
            if "faint" in mishaps and two_tones and two_tones[page.sheet]:
                # Black and white can leave nothing at all of such a mark.
                counts.update(faint=1, lost=int(is_misread))
                continue
            is_bothering = bool(reading.doubts) and not mishaps
            counts.update(puzzles=1, misread=int(is_misread))
            counts.update(clean=int(not mishaps), flagged=int(is_bothering))
            if is_misread or is_bothering:
                faults.append((page, place, deeds, reading))
    return counts, faults
