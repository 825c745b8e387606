"""Gaps, sizes and cover, measured on rendered pixels with none of the packer's geometry."""

import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from itertools import combinations

import numpy as np
import pypdfium2
import pytest

from deckgen import OptionError, report
from deckgen.art import packing
from deckgen.art.faces import DEFAULT_SEED, faces
from deckgen.art.spot_faces import credit, symbol_art
from deckgen.art.themes import CLASSIC, THEMES
from deckgen.art.word_art import ambiguous
from deckgen.decks.own_symbols import own_symbols
from deckgen.decks.spot import own_deck, spot_deck
from deckgen.output.writers import write
from deckgen.readers.pictures.collection import read_pictures
from deckgen.rng import Rng
from deckgen.scene import Page, Printout
from deckgen.units import CardShape, card_size
from tests.support import DATA

ROUND = card_size("round")
PIXEL = 0.125  # mm


def inks(pages, pixel=PIXEL, below=240):
    """For each page, the pixels that have any channel under `below`."""
    with pypdfium2.PdfDocument(write(Printout(pages), "pdf")) as pdf:
        for page in pdf:
            rgb = page.render(scale=25.4 / 72 / pixel).to_numpy()
            yield np.minimum(np.minimum(rgb[..., 0], rgb[..., 1]), rgb[..., 2]) < below


def shore(ink, shape):
    """The middles of the outermost pixels of some ink, as x + iy from the card's center."""
    inner = np.zeros_like(ink)
    inner[1:-1, 1:-1] = ink[:-2, 1:-1] & ink[2:, 1:-1] & ink[1:-1, :-2] & ink[1:-1, 2:]
    y, x = np.divmod(np.flatnonzero(ink & ~inner), ink.shape[1])
    x, y = (x + 0.5) / ink.shape[1] - 0.5, (y + 0.5) / ink.shape[0] - 0.5
    return (x * shape.width + 1j * y * shape.height).astype(np.complex64)


def gap(a, b):
    """The least distance, if it is under 2 mm."""

    def near(points, other):
        across = (points.real > other.real.min() - 2) & (points.real < other.real.max() + 2)
        down = (points.imag > other.imag.min() - 2) & (points.imag < other.imag.max() + 2)
        return points[across & down]

    return abs(near(a, b)[:, None] - near(b, a)).min(initial=2)


def to_rim(points, shape):
    corner = shape.width / 2 if shape.round else shape.corner
    x = abs(points.real) - (shape.width / 2 - corner)
    y = abs(points.imag) - (shape.height / 2 - corner)
    return corner - (np.hypot(x.clip(0), y.clip(0)) + np.maximum(x, y).clip(max=0)).max()


def measured(deck, cards, shape):
    """Checks gaps and rim. Returns each card's cover, and the long sides of its symbols."""
    covers, sizes = [], []
    area = shape.width * shape.height * (np.pi / 4 if shape.round else 1)
    for face in faces(deck, cards, shape, CLASSIC).values():
        drawn = [face.at(), *face.items]
        whole, *parts = inks([Page(shape.width, shape.height, [item]) for item in drawn])
        assert len(parts) == deck.order + 1
        assert sum(part.sum() for part in parts) == pytest.approx(whole.sum(), rel=1e-3)
        shores = [shore(part, shape) for part in parts]
        assert min(gap(a, b) for a, b in combinations(shores, 2)) >= 1.5
        assert min(to_rim(points, shape) for points in shores) >= shape.safe
        covers.append(whole.mean() * shape.width * shape.height / area)
        turns = [complex(*use.transform[:2]) for use in face.items]
        level = [points * abs(turn) / turn for points, turn in zip(shores, turns, strict=True)]
        sizes.append([max(np.ptp(points.real), np.ptp(points.imag)) for points in level])
    return np.array(covers), np.array(sizes)


def word_deck(words, **options):
    return own_deck(own_symbols([], [], words), **options)


def layouts(deck, cards, seed=DEFAULT_SEED):
    """Packed afresh: a copy of a deck shares no cache with it."""
    found = faces(replace(deck), cards, ROUND, CLASSIC, seed)
    return {card: [use.transform for use in face.items] for card, face in found.items()}


def test_the_usual_deck_is_well_packed():
    deck = spot_deck()
    covers, sizes = measured(deck, deck.cards, ROUND)
    assert covers.mean() >= 0.53 and covers.min() >= 0.45
    assert sizes.min() >= 11
    assert (sizes.max(axis=1) >= 1.5 * sizes.min(axis=1)).all()
    of_symbol = defaultdict(list)
    for card, row in enumerate(sizes):
        for point, size in zip(deck.points(card), row, strict=True):
            of_symbol[point].append(size)
    assert all(max(row) >= 1.5 * min(row) for row in of_symbol.values())


def test_even_sizes_differ_only_by_how_slim_a_symbol_is():
    covers, sizes = measured(replace(spot_deck(order=5), even_sizes=True), range(6), ROUND)
    assert covers.mean() > 0.48
    assert sizes.min() > 24
    assert (sizes.max(axis=1) / sizes.min(axis=1)).mean() < 1.4


@pytest.mark.parametrize(
    ("order", "shape"),
    [
        (7, card_size("poker")),
        (7, card_size("square")),
        (5, card_size("tarot")),
        (7, CardShape(70, 100, corner=18, safe=6)),
        (2, ROUND),
        (13, ROUND),
        (31, card_size("120mm")),
    ],
)
def test_other_cards_keep_their_gaps(order, shape):
    covers, _ = measured(spot_deck(order=order), range(2 if order > 7 else 4), shape)
    assert covers.mean() > 0.38


def test_own_symbols_and_socks_keep_their_gaps():
    words = (DATA / "samples/words/mixed.txt").read_text("utf-8-sig").splitlines()[:6]
    photos = read_pictures(DATA / "samples/pictures").used
    deck = own_deck(own_symbols([], photos, words))
    measured(deck, deck.cards[:7], ROUND)
    measured(replace(deck, upright=True), deck.cards[7:], ROUND)
    measured(spot_deck("baby-spot-it"), range(3), ROUND)


def test_long_phrases_do_not_tangle():
    rng = Rng("phrases")
    words = ["".join(rng.choice("abdeghimnoprstu") for _ in range(14 + i)) for i in range(57)]
    _, sizes = measured(word_deck(words), range(6), ROUND)
    assert sizes.min() > 12


def test_a_card_is_the_same_alone_or_among_others_but_changes_with_the_seed():
    for deck in (spot_deck(), spot_deck(order=13)):
        together = layouts(deck, range(20))
        assert layouts(deck, [11]) == {11: together[11]}
        assert layouts(deck, [19, 3, 19]) == {19: together[19], 3: together[3]}
        assert layouts(deck, [11], "other")[11] != together[11]


def test_two_cores_give_what_one_does(monkeypatch):
    deck, steps = spot_deck(order=13), []
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    on_one = layouts(deck, deck.cards)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr(packing, "_BATCH", 1)
    with report.watching(lambda *step: steps.append(step)):
        assert layouts(deck, deck.cards) == on_one
    assert steps[-1] == ("Packing cards", 3, 3)


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    script = "print('start'); import deckgen; deckgen.deck('spot-it', order=8).save('a.pdf')"
    (tmp_path / "make.py").write_text(script)
    printed = subprocess.check_output([sys.executable, "make.py"], cwd=tmp_path, text=True)
    assert printed == "start\n" and (tmp_path / "a.pdf").exists()


def test_upright_symbols_are_level_and_others_point_every_way():
    def turns(deck):
        return np.angle([complex(*m[:2]) for row in layouts(deck, range(8)).values() for m in row])

    assert not turns(spot_deck(upright=True)).any()
    assert np.histogram(turns(spot_deck()), 4, (-np.pi, np.pi))[0].min() >= 5


def test_words_are_legible_or_named_in_a_note():
    deck, notes = word_deck([f"Donaudampfschiff{i}" for i in range(57)]), []
    with report.collecting(notes):
        face = faces(deck, [0], ROUND, CLASSIC)[0]
        assert not notes
        faces(deck, [0], card_size("36mm"), CLASSIC)
    assert "under 8 pt" in notes[0] and "'Donaudampfschiff" in notes[0]
    with pypdfium2.PdfDocument(write(Printout([Page(85, 85, [face.at()])]), "pdf")) as pdf:
        assert pdf[0].get_textpage().get_text_range().count("Donaudampfschiff") == 8
    with pytest.raises(OptionError, match="too small to read"):
        faces(word_deck([f"{'word ' * 18}{i}" for i in range(57)]), [0], card_size("20mm"), CLASSIC)


def test_only_words_that_read_as_another_when_turned_are_ambiguous():
    unclear = ["6", "b", "q", "n", "u", "N", "Z", "mom", "wow", "18", "+", "×"]
    assert ambiguous([*unclear, "pod", "sun", "8", "69", "E", "dog"]) == set(unclear)


def test_ambiguous_words_print_with_a_line_under_them():
    deck = word_deck(list("69bqnuA"))
    art = [symbol_art(deck, symbol, CLASSIC) for symbol in deck.symbols]
    rows = [ink.any(axis=1) for ink in inks([Page(20, 20, [a.at(10, 10, 18)]) for a in art])]
    assert [np.diff(row).sum() // 2 for row in rows] == [2, 2, 2, 2, 2, 2, 1]


def test_no_mark_turns_a_sign_into_another():
    """A sign's mark goes all round it, so none of its ink is a bar below."""
    deck = word_deck(list("<>≤≥+×="))
    art = [symbol_art(deck, symbol, CLASSIC) for symbol in deck.symbols]
    rows = [ink.any(axis=1) for ink in inks([Page(20, 20, [a.at(10, 10, 18)]) for a in art])]
    assert [np.diff(row).sum() // 2 for row in rows] == [1, 1, 1, 1, 1, 1, 2]
    assert ambiguous(list("<≤=a")) == {"<", "≤"}


def test_all_symbols_differ_on_a_copier():
    deck = spot_deck(order=32)
    art = [symbol_art(deck, symbol, THEMES["mono"]) for symbol in deck.symbols]
    pages = [Page(12, 12, [symbol.at(6, 6, 11)]) for symbol in art]
    bits = np.array([ink.ravel() for ink in inks(pages, 25.4 / 150, 128)], np.float32)
    black = bits.sum(axis=1)
    assert black.min() > 0.025 * bits.shape[1]
    differing = black[:, None] + black - 2 * bits @ bits.T
    assert differing[np.triu_indices(len(art), 1)].min() > 20


def test_mono_has_no_color_and_ink_saver_has_less():
    def pixels(theme):
        face = faces(spot_deck(order=23), [0], ROUND, THEMES[theme])[0]
        with pypdfium2.PdfDocument(write(Printout([Page(85, 85, [face.at()])]), "pdf")) as pdf:
            return 255 - np.array(pdf[0].render(scale=2).to_pil().convert("RGB"), int)

    assert not np.ptp(pixels("mono"), axis=2).any()
    assert np.ptp(pixels("ink-saver"), axis=2).sum() < 0.5 * np.ptp(pixels("classic"), axis=2).sum()


def test_credit_goes_with_the_pictures():
    assert credit(spot_deck()) and credit(word_deck(["a"], fill=True))
    assert not credit(spot_deck("baby-spot-it")) and not credit(word_deck(list("abcdefg")))


def test_no_sock_on_a_baby_card_is_too_small_to_tell():
    deck = spot_deck("baby-spot-it")
    for face in faces(deck, deck.cards, ROUND, CLASSIC).values():
        for item in face.items:
            data = write(Printout([Page(ROUND.width, ROUND.height, [item])]), "pdf")
            with pypdfium2.PdfDocument(data) as pdf:
                rgb = pdf[0].render(scale=25.4 / 72 / PIXEL, rev_byteorder=True).to_numpy()
            for color in ("red", "green", "blue"):
                ink = list(bytes.fromhex(CLASSIC.colors[color][1:]))
                area = (abs(rgb[..., :3] - np.array(ink)).max(axis=2) < 20).sum() * PIXEL**2
                assert area < 1 or area > 25
