import json

import pytest

import deckgen


@pytest.fixture(scope="module")
def listed():
    return deckgen.list()


def test_every_name_is_in_the_text_and_the_json(cli, listed):
    text, data = cli("list").out, json.loads(cli("list", "--json").out)
    assert list(data) == ["format", "decks", "puzzles", "games", "books", "themes", "languages"]
    assert [len(data[topic]) for topic in ("decks", "games", "books")] == [13, 20, 8]
    for topic in list(data)[1:]:
        assert data[topic] == listed[topic]
        assert all(f"\n  {row['name']} " in text and row["summary"] for row in data[topic])
    assert max(map(len, text.splitlines())) <= 100


def test_card_counts_are_those_of_the_decks(listed):
    for row in listed["decks"]:
        assert len(deckgen.deck(row["name"]).cards) == row["cards"]


def test_the_table_of_puzzles_says_what_works(cli, listed):
    decks = [row["name"] for row in listed["decks"]]
    lines = [line.split() for line in cli("list", "puzzles").out.splitlines()]
    for kind, task in (("fano", None), ("noquad", "extend"), ("missing", None)):
        start = [kind, "--task", task] if task else [kind]
        cells = next(x for x in reversed(lines) if x[: -len(decks)] == start)[-len(decks) :]
        for deck, cell in zip(decks, cells, strict=True):
            if cell == "." or cell.endswith("*"):
                with pytest.raises(deckgen.OptionError):
                    deckgen.puzzle(kind, task=task, deck=deck)
            else:
                level = {"E": "easy", "M": "medium"}[cell[0]]
                assert deckgen.puzzle(kind, task=task, deck=deck, difficulty=level, seed=1).puzzles


def test_an_unknown_topic_gets_the_nearest(cli):
    ran = cli("list", "puzzle")
    assert (ran.status, "Did you mean 'puzzles'" in ran.err) == (2, True)
