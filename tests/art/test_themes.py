import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from deckgen.art.themes import CLASSIC, THEMES
from deckgen.decks.catalog import ATTRIBUTE_DECKS, attribute_deck
from deckgen.wording import built_in

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "protanopia": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deuteranopia": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
    "tritanopia": [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.303900],
    ],
}
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
VERMILION, GREEN, YELLOW, BLUE = "#d55e00", "#009e73", "#f0e442", "#0072b2"
REDDISH_PURPLE, SKY = "#cc79a7", "#56b4e9"
# Okabe-Ito has no plain purple: for SET the better of its two stand-ins counts.
DECKS = {
    "EvenQuads": ("red green yellow blue", [[VERMILION, GREEN, YELLOW, BLUE]]),
    "SET": ("red green purple", [[VERMILION, GREEN, REDDISH_PURPLE], [VERMILION, GREEN, BLUE]]),
    "Socks": (" ".join(CLASSIC.colors), [[VERMILION, GREEN, YELLOW, BLUE, REDDISH_PURPLE, SKY]]),
}


def seen(color, vision):
    rgb = np.array(list(bytes.fromhex(color[1:]))) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    xyz = XYZ @ np.clip(np.array(VISIONS[vision]) @ linear, 0, 1) / XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def closest(colors, vision):
    return min(
        np.linalg.norm(seen(a, vision) - seen(b, vision)) for a, b in combinations(colors, 2)
    )


@pytest.mark.parametrize("deck", DECKS)
def test_classic_is_as_safe_as_okabe_ito_and_the_manual_has_the_figures(deck):
    names, references = DECKS[deck]
    cells = []
    for vision in VISIONS:
        ours = closest([CLASSIC.colors[name] for name in names.split()], vision)
        theirs = max(closest(colors, vision) for colors in references)
        assert ours >= theirs
        cells.append(f"{ours:.0f} ({theirs:.0f})")
    manual = (Path(__file__).parents[2] / "docs" / "decks.md").read_text("utf-8")
    assert f"| {deck} | {' | '.join(cells)} |" in manual


def said(theme, name):
    deck = THEMES[theme].applied_to(attribute_deck(name))
    phrases = [*map(deck.spoken, deck.cards), deck.reason(deck.cards[:: len(deck.cards) // 4][:4])]
    return " ".join(map(built_in().say, phrases))


@pytest.mark.parametrize("name", ATTRIBUTE_DECKS)
def test_mono_names_no_color_and_keeps_the_codes(name):
    assert not re.search(r"\b(red|green|yellow|blue|pink|purple|colors?)\b", said("mono", name))
    plain, mono = attribute_deck(name), THEMES["mono"].applied_to(attribute_deck(name))
    assert list(map(mono.data, mono.cards)) == list(map(plain.data, plain.cards))


def test_monos_words_for_color_are_not_words_for_shading():
    _, color, shading, _ = THEMES["mono"].applied_to(attribute_deck("set")).attributes
    assert len({value.word for value in color.values + shading.values}) == 6


def test_pink_takes_reds_place_except_beside_a_pink_sock():
    assert "2 pink circles" in said("pink", "evenquads")
    assert "red" not in said("pink", "evenquads").split()
    assert said("pink", "socks") == said("classic", "socks")
    red_sock = THEMES["pink"].applied_to(attribute_deck("socks")).attributes[0].values[1]
    assert red_sock.look == ("sock", CLASSIC.colors["red"])
