"""Flags and scans as people bring them, drawn for the tests."""

import io

import numpy as np
import pillow_heif
from PIL import Image, ImageDraw, ImageFilter

from deckgen.art.photos import photo_symbol
from deckgen.output.writers import write
from deckgen.scene import Page, Printout
from tests.support import pdf_pixels

PAGE = (850, 1100)
HOUSE = (300, 350, 560, 700)
"""Where the drawing is on the page."""


def encoded(image, format="PNG", **settings):
    file = io.BytesIO()
    if format == "HEIF":
        pillow_heif.register_heif_opener()
    image.save(file, format, **settings)
    return file.getvalue()


def on_card(photo):
    """As it prints on white, 400 pixels across."""
    page = Page(25.4, 25.4, [photo_symbol(photo).at(12.7, 12.7, 25.4)])
    return pdf_pixels(write(Printout([page]), "pdf"), 400).astype(int)


def scenery(seed, width=400, height=300):
    blots = np.random.default_rng(seed).integers(30, 220, (6, 8, 3), np.uint8)
    return Image.fromarray(blots).resize((width, height), Image.Resampling.BICUBIC)


def flag(*stripes, upright=False, emblem=None, cross=None, border=None):
    image = Image.new("RGB", (600, 400))
    pen = ImageDraw.Draw(image)
    for i, color in enumerate(stripes):
        start = i / len(stripes)
        pen.rectangle((600 * start, 0, 600, 400) if upright else (0, 400 * start, 600, 400), color)
    if cross:
        pen.rectangle((170, 0, 270, 400), cross)
        pen.rectangle((0, 150, 600, 250), cross)
    if border:
        pen.rectangle((0, 0, 599, 399), outline=border, width=40)
    if emblem:
        pen.ellipse((245, 145, 355, 255), emblem)
    return image


FLAGS = {
    "stripes": flag("#a11", "#fc0", "#fc0", "#a11", emblem="#833"),
    "upright": flag("#d00", "white", "white", "#d00", upright=True, emblem="#d00"),
    "five": flag("#a13", "white", "#225", "#225", "white", "#a13"),
    "black bars": flag("black", "#0a4", "#0a4", "black", emblem="#fc0"),
    "narrow stripes": flag("#04c", *["white"] * 7, "#04c", emblem="#04c"),
    "border": flag("#073", border="#d13", emblem="white"),
    "white outside": flag("white", "#d13", "white"),
    "white outside, emblem": flag("white", "#03b", *["white"] * 4, "#03b", "white", emblem="#03b"),
    "cross on white": flag("white", cross="#038"),
    "white half": flag("white", "#d13"),
    "white middle": flag("#024", "white", "#e23", upright=True),
}


def scan(paper="#f6f5f1", pen="#202020", rules=None, squared=False, shadow=None, slant=0, grain=2):
    """A house on a page. `rules` is their color, and `shadow` one of SHADOWS."""
    page = Image.new("RGB", PAGE, paper)
    draw = ImageDraw.Draw(page)
    if rules:
        for y in range(20 if squared else 120, PAGE[1], 21 if squared else 31):
            draw.line((0, y, PAGE[0], y), rules, 1 if squared else 2)
        for x in range(10, PAGE[0], 21) if squared else ():
            draw.line((x, 0, x, PAGE[1]), rules)
        if not squared:
            draw.line((115, 0, 115, PAGE[1]), "#e88890", 2)
            for y in (150, 550, 950):
                draw.ellipse((30, y - 14, 58, y + 14), "#555")
    left, top, right, bottom = HOUSE
    draw.rectangle((left + 20, 500, right - 20, bottom), outline=pen, width=4)
    draw.polygon([(left, 500), (430, top), (right, 500)], "#e05030", pen, 4)
    draw.rectangle((400, 600, 460, bottom), "#f5dc50", pen, 3)
    page = page.rotate(slant, Image.Resampling.BICUBIC, fillcolor=paper)
    levels = np.asarray(page.filter(ImageFilter.GaussianBlur(0.6)), float)
    if shadow:
        y, x = np.mgrid[0 : 1 : PAGE[1] * 1j, 0 : 1 : PAGE[0] * 1j]
        levels = levels * SHADOWS[shadow](x, y)[..., None]
    levels += np.random.default_rng(0).normal(0, grain, levels.shape[:2])[..., None]
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


SHADOWS = {
    "band": lambda x, y: np.where((x > 0.96) | (y > 0.93), 0.2, 1),
    "fading": lambda x, y: 1 - 0.75 * np.exp(-x / 0.04),
    "wide": lambda x, y: 1 - 0.4 * np.exp(-(1 - y) / 0.2),
    "wedge": lambda x, y: np.where(x < 0.06 * y - 0.01, 0.3, 1),
    "corner": lambda x, y: 1 - 0.8 * np.exp(-(x + y) / 0.05),
    "page edge": lambda x, y: np.where(abs(y - 0.94) < 0.003, 0.5, 1),
    "desk": lambda x, y: np.where((abs(x - 0.5) > 0.44) | (abs(y - 0.5) > 0.46), 0.35, 1),
    "lamp": lambda x, y: 0.92 - 0.12 * x - 0.3 * (y - 0.4) ** 2,
}
SCANS = {
    **{f"shadow: {name}": {"shadow": name} for name in SHADOWS},
    "white, band": {"paper": "white", "shadow": "band", "grain": 0},
    "cream": {"paper": "#f5ecd0"},
    "manila, pencil": {"paper": "#eedcaa", "pen": "#777"},
    "grainy": {"paper": "#e4e2dc", "grain": 6},
    "ruled": {"rules": "#9bbce0"},
    "ruled, white": {"paper": "white", "rules": "#9bbce0", "grain": 0},
    "ruled, crooked": {"rules": "#9bbce0", "slant": 1.3},
    "ruled in gray, pencil": {"rules": "#aaa", "pen": "#666"},
    "ruled, blue pen": {"rules": "#8ab0e0", "pen": "#2030a0", "slant": -0.5},
    "squared": {"rules": "#90a8c8", "squared": True},
    "squared, crooked, lamp": {"rules": "#90a8c8", "squared": True, "slant": -2, "shadow": "lamp"},
    "ruled, cream, shadow": {"paper": "#f7efc8", "rules": "#8fb4c8", "shadow": "fading"},
}
