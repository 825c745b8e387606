"""Faces are read back from written files, by their pixels alone."""

import colorsys
from functools import cache
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw

import deckgen
from deckgen import units
from deckgen.art.faces import faces
from deckgen.art.themes import THEMES
from deckgen.decks.catalog import ATTRIBUTE_DECKS, attribute_deck
from deckgen.output import writers
from deckgen.scene import Page, Printout
from tests.support import pdf_pixels, svg_pixels

HUES = {"red": 0, "yellow": 50, "green": 160, "blue": 215, "purple": 272, "pink": 330}


@cache
def written(name, format="pdf"):
    """Each card's own file, by its code."""
    files = deckgen.deck(name, each=True).files(f"x.{format}")
    return {file[len("x-001-") : -4]: data for file, data in files.items()}


@cache
def pictures(name):
    return {code: pdf_pixels(data, 100) for code, data in written(name).items()}


def ink_of(pixels):
    return pixels.min(axis=2) < 225


def spans(flags):
    edges = np.flatnonzero(np.diff([0, *flags.astype(int), 0]))
    return list(zip(edges[::2], edges[1::2], strict=True))


def symbols_of(pixels):
    """The pieces that white rows, and then white columns, part."""
    rows = (pixels[top:bottom] for top, bottom in spans(ink_of(pixels).any(axis=1)))
    return [row[:, left:right] for row in rows for left, right in spans(ink_of(row).any(axis=0))]


def color_of(pixels):
    vivid = pixels[np.ptp(pixels, axis=2) > 60]
    hue = colorsys.rgb_to_hsv(*np.median(vivid, axis=0))[0] * 360
    return min(HUES, key=lambda name: abs((HUES[name] - hue + 180) % 360 - 180))


def silhouette(pixels):
    image = Image.fromarray(np.pad(ink_of(pixels), 1).astype(np.uint8)).copy()
    ImageDraw.floodfill(image, (0, 0), 2)
    return np.array(image)[1:-1, 1:-1] != 2


def shape_of(pixels):
    body = silhouette(pixels)
    lopsided = (body != body[:, ::-1]).mean() > 0.1
    if body.shape[1] > 1.6 * body.shape[0]:
        return "squiggle" if lopsided else "diamond" if body.mean() < 0.65 else "oval"
    if lopsided:
        return "spiral"
    if body.mean() > 0.93:
        return "square"
    middle = pixels[len(pixels) // 4 : -len(pixels) // 4, len(pixels) // 4 : -len(pixels) // 4]
    return "icosahedron" if np.ptp(middle, axis=(0, 1)).max() > 40 else "circle"


def shading_of(pixels):
    height, width, _ = pixels.shape
    inked = ink_of(pixels[height * 2 // 5 : height * 3 // 5, width // 3 : width * 2 // 3]).mean()
    return "empty" if inked < 0.05 else "solid" if inked > 0.95 else "striped"


@pytest.mark.parametrize(
    "name", ["evenquads", "evenquads-32", "baby-quads", "s-quads", "set", "baby-set", "q-set"]
)
def test_each_face_shows_what_its_code_says(name):
    for code, pixels in pictures(name).items():
        symbols = symbols_of(pixels)
        for one in symbols:
            shading = [shading_of(one)] if "set" in name else []
            assert "-".join([str(len(symbols)), color_of(one), *shading, shape_of(one)]) == code


def test_each_sock_is_in_its_own_place():
    places = [["red", "blue"], ["green", "pink"], ["purple", "yellow"]]
    for code, pixels in pictures("socks").items():
        seen = []
        for band, colors in zip(np.array_split(pixels[15:-15], 3), places, strict=True):
            for cell, color in zip(np.array_split(band, 2, axis=1), colors, strict=True):
                if ink_of(cell).mean() > 0.05:
                    assert color_of(cell) == color
                    seen.append(color)
        assert "-".join(seen) == code


def background_of(pixels):
    top = pixels[12:50, 40:-40].min(axis=2) < 230
    if not top.any():
        return "plain"
    if not top[20:].any():
        return "framed"
    # A wave runs unbroken from side to side.
    image = Image.fromarray(top[10:].astype(np.uint8)).copy()
    y = np.flatnonzero(top[22:, 80])[0] + 12 if top[22:, 80].any() else 0
    ImageDraw.floodfill(image, (80, y), 2)
    reach = (np.array(image) == 2).any(axis=0).mean()
    return "wavy" if y and reach > 0.9 else "dotted"


def test_backgrounds_show_what_their_codes_say():
    for code, pixels in pictures("evenquads-256").items():
        assert background_of(pixels) == code.rsplit("-", 1)[1]


def least_difference(masks):
    flat = np.array([mask.ravel() for mask in masks], dtype=np.float32)
    shared, sizes = flat @ flat.T, flat.sum(axis=1)
    differing = sizes[:, None] + sizes[None, :] - 2 * shared
    return differing[np.triu_indices(len(flat), 1)].min()


@pytest.mark.parametrize("name", ATTRIBUTE_DECKS)
def test_each_face_differs_from_every_other(name):
    assert len(pictures(name)) == len(attribute_deck(name).cards)
    assert least_difference([pixels[::3, ::3] < 200 for pixels in pictures(name).values()]) > 10


@pytest.mark.parametrize("name", ["evenquads", "evenquads-256", "socks", "set"])
def test_pdf_and_svg_agree(name):
    svgs = written(name, "svg")
    for code, pixels in list(pictures(name).items())[:: 7 if "256" in name else 1]:
        other = svg_pixels(svgs[code], pixels.shape[1], pixels.shape[0])
        a, b = (np.array(Image.fromarray(p).reduce(5), dtype=int) for p in (pixels, other))
        assert np.abs(a - b).max() < 60, code


def drawn(name, theme, shape, scale, dpi):
    deck = attribute_deck(name)
    for face in faces(deck, deck.cards, shape, THEMES[theme]).values():
        page = Page(shape.width * scale, shape.height * scale, [face.at(scale=scale)])
        yield Image.open(BytesIO(writers.write(Printout([page], dpi=dpi), "png")))


@pytest.mark.parametrize("name", ["evenquads", "evenquads-256", "socks", "set"])
def test_mono_faces_differ_plainly_at_worksheet_size_in_one_bit(name):
    shape = units.card_size(attribute_deck(name).size)
    images = [np.array(image) for image in drawn(name, "mono", shape, 18 / shape.width, 150)]
    assert max(np.ptp(pixels, axis=2).max() for pixels in images) == 0
    square_mm = least_difference([pixels[..., 0] < 128 for pixels in images]) / (150 / 25.4) ** 2
    assert square_mm > 1.5


@pytest.mark.parametrize("name", ["evenquads", "socks", "set"])
def test_ink_saver_saves_ink(name):
    def ink(theme):
        images = drawn(name, theme, units.card_size("poker"), 1, 40)
        return sum((255 - np.array(image, dtype=int)).sum() for image in images)

    assert ink("ink-saver") < 0.8 * ink("classic")


@pytest.mark.parametrize("size", ["mini", "square", "tarot", "round", "90x60mm"])
@pytest.mark.parametrize("name", ["evenquads-256", "socks", "set"])
def test_art_stays_inside_the_safe_line(name, size):
    shape = units.card_size(size)
    deck = attribute_deck(name)
    last = faces(deck, deck.cards[-8:], shape, THEMES["classic"]).values()
    page = Page(shape.width, shape.height, [face.at() for face in last])
    pixels = pdf_pixels(writers.write(Printout([page]), "pdf"), 254)
    y, x = np.argwhere(ink_of(pixels)).T / 10
    if shape.round:
        gap = shape.width / 2 - np.hypot(x - shape.width / 2, y - shape.height / 2).max()
    else:
        gap = min(x.min(), y.min(), shape.width - x.max(), shape.height - y.max())
    assert gap > shape.safe - 0.2
