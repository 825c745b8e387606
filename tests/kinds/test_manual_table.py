from deckgen.decks.catalog import ATTRIBUTE_DECKS, NAMES, attribute_deck
from deckgen.decks.spot import spot_deck
from deckgen.engine import registry
from tests.kinds.support import EXAMPLES

PAGE = EXAMPLES.parent / "puzzles.md"


def cell(kind, task, name):
    if name in ATTRIBUTE_DECKS:
        decks = [attribute_deck(name, rule) for rule in ATTRIBUTE_DECKS[name]]
    else:
        decks = [spot_deck(name, kind.spot_orders.get("medium") if name == "spot-it" else None)]
    for other_rule, deck in enumerate(decks):
        if levels := registry.levels(kind, deck, task):
            return "".join(level[0].upper() for level in levels) + "†" * other_rule
    return ""


def table():
    rows = [["kind", *(name.replace("evenquads-", "") for name in NAMES)]]
    rows.append(["---"] * len(rows[0]))
    for kind in registry.kinds():
        for task in kind.task_names or [None]:
            title = f"`{kind.name}` {task or ''}".strip()
            rows.append([title, *(cell(kind, task, name) for name in NAMES)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def test_the_manual_shows_the_true_table_of_kinds_and_decks():
    assert table() in PAGE.read_text("utf-8"), table()


def test_the_manual_shows_every_kind():
    text = PAGE.read_text("utf-8")
    assert [name for name in registry.names() if f"deckgen puzzle {name} " not in text] == []
