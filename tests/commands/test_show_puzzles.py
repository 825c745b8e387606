"""Puzzles, rings, blanks and the clear ground of `show`."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

import deckgen
from deckgen.engine import registry
from tests import copier
from tests.support import DATA, cairosvg, pdf_texts

CODE = "A26GC-AAXSE-R54Y"
THREE = ["1-red-square", "2-yellow-circle", "3-green-square"]
TASKS = [(kind.name, task) for kind in registry.kinds() for task in kind.task_names or [None]]


def file(format, *cards, **options):
    return deckgen.show(*cards, dpi=100, **options).files(f"x.{format}")[f"x.{format}"]


def pixels(*cards, **options):
    return np.array(Image.open(BytesIO(file("png", *cards, **options))))


def stretches(flags):
    edges = np.flatnonzero(np.diff([0, *flags.astype(int), 0]))
    return list(zip(edges[::2], edges[1::2], strict=True))


def ringed(image):
    """The places, in a row of cards, of those that are taller than the others."""
    solid = image[..., 3] > 128
    tops = [
        solid[:, left:right].any(axis=1).argmax() for left, right in stretches(solid.any(axis=0))
    ]
    return [place for place, top in enumerate(tops) if top < max(tops) - 1]


@pytest.mark.parametrize(("kind", "task"), TASKS)
def test_every_puzzle_and_its_answer_make_a_tight_figure(kind, task):
    puzzle = deckgen.puzzle(kind, task=task, seed=1).puzzles[0]
    assert deckgen.show(puzzle).cards == puzzle.cards
    asked, solved = pixels(puzzle), pixels(puzzle.code, solution=True)
    assert not np.array_equal(asked, solved)
    for image in (asked, solved):
        rows, columns = np.nonzero(image[..., 3])
        far = (len(image) - 1 - rows.max(), image.shape[1] - 1 - columns.max())
        assert all(0 < margin < 55 for margin in (rows.min(), columns.min(), *far))


def test_the_answer_is_the_keys_and_the_puzzle_does_not_tell_it():
    assert pdf_texts(file("pdf", CODE)) == ["A B C D E F G H I"]
    (text,) = pdf_texts(file("pdf", CODE, solution=True))
    assert all(" ".join(answer) in text for answer in deckgen.check(CODE).puzzle.answers)


@pytest.mark.parametrize("typed", [CODE.lower(), CODE.split("-"), CODE.replace("-", "")])
def test_a_code_may_be_typed_loosely(typed):
    assert file("pdf", typed) == file("pdf", CODE)


def test_a_puzzle_on_an_own_deck_needs_that_deck():
    deck = DATA / "format-1" / "deck.toml"
    puzzle = deckgen.puzzle("complete", deck=deck, seed=1).puzzles[0]
    assert deckgen.show(puzzle, deck=deck).cards == puzzle.cards
    with pytest.raises(deckgen.DeckgenError, match="--deck"):
        deckgen.show(puzzle)


def test_highlight_rings_cards_by_letter_or_code():
    assert ringed(pixels(THREE)) == []
    assert ringed(pixels(THREE, highlight=["a", "3 green squares"])) == [0, 2]
    assert ringed(pixels(CODE, highlight="B,F,H")) == [1, 5, 7]


def test_a_large_ring_is_not_clipped():
    alpha = pixels(THREE, highlight="A,C", card_width="90mm")[..., 3]
    assert not alpha[0].any() and not alpha[:, 0].any() and not alpha[:, -1].any()


def test_a_question_mark_is_a_blank_card():
    image = pixels([*THREE, "?", "?"])
    cards = [image[15:-15, left + 5 : right - 5] for left, right in stretches(image[40, :, 3] > 0)]
    assert [(card == 255).all() for card in cards] == [False, False, False, True, True]


@pytest.mark.parametrize("format", ["png", "svg"])
def test_cards_are_opaque_on_a_clear_ground(format):
    data = file(format, THREE)
    if format == "svg":
        data = cairosvg().svg2png(bytestring=data, dpi=100)
    alpha = np.array(Image.open(BytesIO(data)))[..., 3]
    cards = stretches(alpha[40] > 0)
    assert len(cards) == 3 and not alpha[0].any()
    assert all((alpha[15:-15, left + 3 : right - 3] == 255).all() for left, right in cards)


def test_a_figure_scaled_down_keeps_its_edges_on_a_copier():
    copy = copier.copied(file("pdf", THREE[0], theme="mono", card_width="9mm"))
    assert copier.enclosed(copy)[16:-16, 16:-16].all()


@pytest.mark.parametrize(
    ("cards", "options", "option", "words"),
    [
        (CODE[:-1] + "Z", {}, "cards", "a character is wrong"),
        (CODE, {"layout": "grid"}, "layout", "has its own layout"),
        (CODE, {"highlight": "Z"}, "highlight", "labels A, B, C"),
        (THREE, {"highlight": "4-red-square"}, "highlight", "not in the figure"),
        (THREE, {"solution": True}, "solution", "for a puzzle's code"),
        ([*THREE, "?"], {"layout": "grid"}, "cards", "no place on the grid"),
    ],
)
def test_refusals(cards, options, option, words):
    with pytest.raises(deckgen.DeckgenError, match=words) as refusal:
        deckgen.show(cards, **options)
    assert refusal.value.option == option
