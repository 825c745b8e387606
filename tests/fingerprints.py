"""Prints digests of seeded puzzles and files, to compare between interpreters and hash seeds."""

import hashlib
import json
import sys
from pathlib import Path

import deckgen
from deckgen.engine import registry


def digest(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def codes(result):
    return [puzzle.code for puzzle in result.puzzles]


def puzzles():
    found = {}
    for kind in registry.kinds():
        for task in kind.task_names or [None]:
            decks = [name for name in registry.decks_for(kind, task) if " " not in name]
            runs = (deckgen.puzzle(kind.name, task=task, deck=d, count=2, seed=7) for d in decks)
            found[" ".join(filter(None, (kind.name, task)))] = digest(*map(codes, runs))
    found["annealed"] = digest(codes(deckgen.puzzle(cards=12, answers=20, count=2, seed=7)))
    found["book"] = digest(codes(deckgen.book("challenge", variants=2, seed=7)))
    return found


def files():
    results = {
        "deck.pdf": deckgen.deck("set", back=True, paper="a4"),
        "spot.pdf": deckgen.deck("spot-it", order=3, paper="a4"),
        "sheet.svg": deckgen.puzzle("missing", hints=True, seed=7, paper="a4"),
        "play.html": deckgen.puzzle("find", seed=7, paper="a4"),
        "book.pdf": deckgen.book("starter", variants=2, seed=7, paper="a4"),
        "facts.json": deckgen.facts("socks"),
    }
    return {name: digest(result.files(name)) for name, result in results.items()}


if __name__ == "__main__":
    if "--pin" in sys.argv:
        pinned = Path(__file__).parent / "data" / "seeded.json"
        pinned.write_text(json.dumps(puzzles(), indent=1) + "\n", "utf-8")
    else:
        print(json.dumps({"puzzles": puzzles(), "files": files()}, indent=1))
