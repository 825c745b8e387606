"""A simulated school copier: it blurs by 0.1 mm, and prints black what is darker than 59% gray."""

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter

DPI = 150
PER_MM = DPI / 25.4
_FINER = 4
"""The original is drawn this much finer, or the renderer would widen its thinnest lines."""


def copied(pdf, page=0):
    """One page of a PDF (bytes or a path) as rows of pixels, True where the copy is black."""
    with pypdfium2.PdfDocument(pdf) as document:
        original = document[page].render(scale=_FINER * DPI / 72, grayscale=True).to_pil()
    blurred = original.filter(ImageFilter.GaussianBlur(0.1 * _FINER * PER_MM))
    return np.array(blurred.reduce(_FINER)) < 0.59 * 255


def picture(copy):
    """The copy as an image, to save and look at."""
    return Image.fromarray(~copy).convert("L")


def enclosed(copy):
    """The ink, and the paper that cannot be reached from the edge without crossing ink."""
    ink = np.pad(copy, 1)
    outside = np.pad(np.zeros_like(copy), 1, constant_values=True)
    reached = 0
    while reached < (reached := outside.sum()):
        for _ in ("rows", "columns"):
            # Each stretch of paper between two inked pixels has its own number.
            stretches = np.cumsum(ink).reshape(ink.shape)
            outside = (np.isin(stretches, stretches[outside]) & ~ink).T
            ink = ink.T
    return ~outside[1:-1, 1:-1]


def difference(copy, other):
    """The share of a symbol's pixels in which two copies of it differ."""
    return (copy ^ other).sum() / enclosed(copy | other).sum()
