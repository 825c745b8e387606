import re

import numpy as np
import pytest

import deckgen
from tests.measuring import blank_edges, ink, line_places, words
from tests.support import assert_text_is_tidy, pdf_texts


def read_against_a_light(data, flip, shift):
    """The X and Y that a user reads, from a printer that moves its second side by `shift`."""
    front = flip(ink(data, 0, 20))
    back = np.roll(ink(data, 1, 20), (round(shift[1] * 20), round(shift[0] * 20)), (0, 1))
    labels = [
        (float(text.replace("−", "-")), np.add((x, y), shift))
        for text, x, y in words(data, 1)
        if re.fullmatch(r"[+−]?[0-9.]+", text)
    ]
    readings = []
    for axis, (lines, dashes) in enumerate(((front, back), (front.T, back.T))):
        middle = lines.shape[1] // 2
        strip = slice(middle - 100, middle + 100)
        misses = []
        for value, place in labels:
            if abs(place[axis] - middle / 20) < 16:
                row = round(place[1 - axis] * 20)
                ours, theirs = (line_places(side[row, strip], 20) for side in (dashes, lines))
                misses += [(abs(a - b), value) for a in ours for b in theirs]
        readings.append(min(misses)[1])
    return readings


@pytest.mark.parametrize(
    ("paper", "duplex", "flip", "tried"),
    [("a4", "long", np.fliplr, None), ("letter", "short", np.flipud, "0.5,0.25")],
)
def test_the_offset_that_one_reads_undoes_the_printers_shift(paper, duplex, flip, tried):
    data = deckgen.calibrate(paper=paper, duplex=duplex, back_offset=tried).files()["calibrate.pdf"]
    assert read_against_a_light(data, flip, (1.25, -2)) == [-1.25, 2]
    assert f"/DuplexFlip{duplex.title()}Edge".encode() in data
    assert_text_is_tidy(data, 10)


def test_the_rulers_are_true_both_ways():
    dark = ink(deckgen.calibrate(paper="a4").files()["calibrate.pdf"], 0, 20)
    assert blank_edges(dark, 20).min() > 10
    for pixels in (dark, np.rot90(dark)):
        found = (line_places(row, 20) for row in pixels[len(pixels) * 3 // 4 :: 10])
        ticks = next(places for places in found if len(places) == 151)
        assert ticks[-1] - ticks[0] == pytest.approx(150, abs=0.05)


def test_manual_feeding_gets_two_files(cli, tmp_path):
    ran = cli("calibrate", "--duplex", "manual", "-o", "c.pdf")
    (front,), (back,) = (pdf_texts(tmp_path / name) for name in ("c.pdf", "c-backs.pdf"))
    assert "feed" in ran.out and "feed the sheet again" in front and "the back" in back
