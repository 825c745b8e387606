"""One job for each kind of page that deckgen prints."""

import deckgen
from deckgen.engine import registry
from deckgen.games.catalog import GAMES
from deckgen.inputs.lessons import LESSONS


def _puzzle(kind, **options):
    options = {"count": 2, "seed": 1, "hints": True} | options
    return lambda **shared: deckgen.puzzle(kind, **options, **shared)


def _job(function, *arguments, **options):
    return lambda **shared: function(*arguments, **options, **shared)


def _kinds():
    """Each task, on one deck of each family and rule."""
    for kind in registry.kinds():
        for task in kind.task_names or (None,):
            decks = {
                (d.family, d.rule_name): d for d in reversed(registry.suited_decks(kind, task))
            }
            for deck in decks.values():
                if not registry.other_rule(deck) and deck.name not in ("q-set", "s-quads"):
                    name = "-".join(filter(None, (kind.name, task, deck.name)))
                    yield name, _puzzle(kind.name, task=task, deck=deck.name)


PUZZLES = dict(_kinds()) | {
    "mono": _puzzle("complete", theme="mono", deck="evenquads-256"),
    "mono-set": _puzzle("complete", theme="mono", deck="set"),
    "algebra": _puzzle("find", explain="algebra"),
    "origin-matches": _puzzle("origin", match_size=4),
    "large-print": _puzzle("judge", large_print=True),
    "slips": _puzzle("complete", slips=4),
    "task-cards": _puzzle("judge", as_cards=True, hints=False),
    "class": _puzzle("find", variants=2, points=2),
    "bubbles": _puzzle("judge", variants=2, bubbles=True),
    "bubbles-cards": _puzzle("complete", variants=2, bubbles=True, deck="set"),
}
RULES = {f"rules-{game}": _job(deckgen.rules, game) for game in GAMES} | {
    "rules-cards": _job(deckgen.rules, "quad-hands", as_cards=True),
    "rules-pick": _job(deckgen.rules, "set", deck="baby-set"),
}
BOOKS = {n: _job(deckgen.book, n, seed=1) for n in LESSONS if n != "puzzle-book"} | {
    "booklet": _job(deckgen.book, "little-ones", seed=1, booklet=True),
}
OTHERS = {
    "cut-sheets": _job(deckgen.deck, "baby-set", back=True),
    "legend": _job(deckgen.deck, "spot-it", order=3, legend=True),
    "baby-legend": _job(deckgen.deck, "baby-spot-it", legend=True),
    "box": _job(deckgen.box, "socks"),
    "calibrate": _job(deckgen.calibrate),
    **{f"facts-{d}": _job(deckgen.facts, d) for d in ("evenquads", "set", "socks", "spot-it")},
}
ON_PAPER = PUZZLES | RULES | BOOKS | OTHERS
OWN_SIZE = {
    "slides": _job(deckgen.book, "starter", seed=1, slides=True),
    "paperback": _job(deckgen.book, "puzzle-book", seed=1, paperback=True, author="A. B."),
}


def printed(job, folder, **shared):
    """The PDFs that a job writes."""
    return [path for path in job(**shared).save(folder / "it.pdf") if path.suffix == ".pdf"]
