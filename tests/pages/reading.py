"""Finding the cards and words on a written PDF, and telling which cards they are."""

import ctypes
from dataclasses import dataclass
from functools import cache
from io import BytesIO

import numpy as np
import pypdfium2
from PIL import Image

import deckgen
from tests.support import MM, pdf_pixels

_DPI = 300
_THUMBNAIL = (30, 42)


@dataclass(frozen=True)
class Thing:
    """A line of text, or with no text a drawing that the file stores once. Sides are in mm."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    is_card: bool

    @property
    def middle(self):
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def width(self):
        return self.right - self.left


def things(source):
    """For each page, what is on it, in the order drawn."""
    pages = []
    with pypdfium2.PdfDocument(source) as pdf:
        for page in pdf:
            height, words, found = page.get_height(), page.get_textpage(), []
            for item in page.get_objects(max_depth=1):
                if item.type in (pypdfium2.raw.FPDF_PAGEOBJ_TEXT, pypdfium2.raw.FPDF_PAGEOBJ_FORM):
                    rim = _rim(page, item)
                    left, bottom, right, top = rim or item.get_bounds()
                    sides = [side / MM for side in (left, height - top, right, height - bottom)]
                    found.append(Thing(_text(item, words), *sides, bool(rim)))
            pages.append(found)
    return pages


def _rim(page, item):
    """The bounds of a card's edge. A card is a form of two parts: that edge, and a face."""
    if item.type != pypdfium2.raw.FPDF_PAGEOBJ_FORM:
        return None
    parts = list(page.get_objects(max_depth=1, form=item))
    if [part.type for part in parts] != [pypdfium2.raw.FPDF_PAGEOBJ_PATH, item.type]:
        return None
    return item.get_matrix().on_rect(*parts[0].get_bounds())


def _text(item, words):
    buffer = (ctypes.c_ushort * 1000)()
    size = pypdfium2.raw.FPDFTextObj_GetText(item, words, buffer, 2000)
    return bytes(buffer)[: max(0, size - 2)].decode("utf-16-le").strip()


def label_under(card, page):
    below = [t for t in page if t.text and 0 < t.middle[1] - card.bottom < 4]
    return next((t.text for t in below if abs(t.middle[0] - card.middle[0]) < 1), "")


def _thumbnail(picture):
    return np.array(picture.convert("RGB").resize(_THUMBNAIL, Image.Resampling.BOX), float)[
        2:-2, 2:-2
    ]


@cache
def _printed_faces(deck, theme):
    if theme == "mono":  # Small cards have coarser patterns than those of a deck to cut out.
        figure = deckgen.show(deck=deck, theme=theme, card_width=20)
        (page,) = _card_pictures(figure.files("deck.pdf")["deck.pdf"])
        return {card.code: seen for card, (*_, seen) in zip(figure.cards, page, strict=True)}
    files = deckgen.deck(deck, theme=theme, each=True, dpi=80).files("card.png")
    return {
        name.removesuffix(".png").split("-", 2)[2]: _thumbnail(Image.open(BytesIO(data)))
        for name, data in files.items()
    }


def _card_pictures(source):
    for number, page in enumerate(things(source)):
        pixels, found = Image.fromarray(pdf_pixels(source, _DPI, number)), []
        for card in (thing for thing in page if thing.is_card):
            # The bounds reach past the card's edge by the width of its rim.
            rim = card.width * 0.0115
            sides = (card.left + rim, card.top + rim, card.right - rim, card.bottom - rim)
            seen = _thumbnail(pixels.crop([round(side * _DPI / 25.4) for side in sides]))
            found.append((card, label_under(card, page), seen))
        yield found


def read_cards(source, deck, theme="classic"):
    """Each page's cards as (place, label, code): the code of the printed card most like it."""
    faces = _printed_faces(deck, theme)

    def likest(seen):
        return min(faces, key=lambda code: np.square(faces[code] - seen).sum())

    pages = _card_pictures(source)
    return [[(card, label, likest(seen)) for card, label, seen in page] for page in pages]
