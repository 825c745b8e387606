"""Reading written files back, and the rules as they are worded. Shares no code with deckgen."""

import ctypes
import json
import os
import shutil
from collections import Counter
from io import BytesIO
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

DATA = Path(__file__).parent / "data"
FACTS = json.loads((DATA / "facts.json").read_text("utf-8"))
MM = 72 / 25.4


def need(present, what):
    """Skip with a notice where something optional is missing. CI must have it all."""
    if not present:
        if os.environ.get("DECKGEN_REQUIRE_ALL"):
            pytest.fail(f"{what} is missing")
        pytest.skip(f"{what} is not installed")


def needs_font(code):
    from deckgen import languages
    from deckgen.text.fallback import font_for

    need(font_for(languages.NAMES[code][1][-1], "regular", None), f"a font for {code}")


def program(name):
    need(shutil.which(name), name)
    return shutil.which(name)


def cairosvg():
    try:
        import cairosvg
    except OSError:
        need(False, "libcairo")
    return cairosvg


def pdf_pixels(source, dpi=100, page=0):
    """One page of a PDF (bytes or a path) as rows of RGB."""
    with pypdfium2.PdfDocument(source) as pdf:
        return np.array(pdf[page].render(scale=dpi / 72).to_pil().convert("RGB"))


def svg_pixels(data, width, height):
    png = cairosvg().svg2png(bytestring=data, output_width=width, output_height=height)
    return png_pixels(png)


def png_pixels(data):
    """As it looks on white paper."""
    image = Image.open(BytesIO(data)).convert("RGBA")
    return np.array(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image))[..., :3]


def pdf_texts(source):
    """Each page's text, with white space folded."""
    with pypdfium2.PdfDocument(source) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def pdf_text_boxes(source):
    """For each page its size and its lines of text as (left, top, right, bottom), in mm."""
    pages = []
    with pypdfium2.PdfDocument(source) as pdf:
        for page in pdf:
            (width, height), text = page.get_size(), page.get_textpage()
            lines = {}
            for i in range(text.count_chars()):
                if not chr(pypdfium2.raw.FPDFText_GetUnicode(text, i)).isspace():
                    owner = pypdfium2.raw.FPDFText_GetTextObject(text, i)
                    key = ctypes.cast(owner, ctypes.c_void_p).value
                    lines.setdefault(key, []).append(text.get_charbox(i))
            boxes = []
            for letters in lines.values():
                left, bottom, right, top = zip(*letters, strict=True)
                box = (min(left), height - max(top), max(right), height - min(bottom))
                boxes.append(tuple(side / MM for side in box))
            pages.append(((width / MM, height / MM), boxes))
    return pages


def assert_text_is_tidy(source, margin=5, kerning=0):
    """No line of text runs into another or into the margin."""
    for number, ((width, height), boxes) in enumerate(pdf_text_boxes(source), 1):
        for i, (left, top, right, bottom) in enumerate(boxes):
            assert min(left, top, width - right, height - bottom) >= margin, (number, boxes[i])
            for other in boxes[:i]:
                across = min(right, other[2]) - max(left, other[0])
                down = min(bottom, other[3]) - max(top, other[1])
                assert across < 0.1 + kerning or down < 0.1, (
                    f"page {number}: {boxes[i]} overlaps {other}"
                )


def _tallies(cards):
    return [sorted(Counter(card[name] for card in cards).values()) for name in cards[0]]


def is_quad(cards):
    """Cards are the `attributes` of the JSON: all the same, half and half, or all different."""
    return len(cards) == 4 and all(t in ([4], [2, 2], [1, 1, 1, 1]) for t in _tallies(cards))


def is_set(cards):
    return len(cards) == 3 and all(t in ([3], [1, 1, 1]) for t in _tallies(cards))


def is_match(cards):
    return all(sum(card[sock] for card in cards) % 2 == 0 for sock in cards[0])
