import subprocess
import sys
from io import BytesIO
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import deckgen
from deckgen import LimitError, OutputError
from deckgen.output import writers
from deckgen.output.writers import postscript
from deckgen.scene import Group, Page, Path, Picture, Printout, Symbol
from deckgen.scene.geometry import Box, circle, placing, polyline, rectangle
from deckgen.text.lines import Style, line
from tests.support import cairosvg, pdf_pixels, pdf_texts, png_pixels, program, svg_pixels

TEXT = "<b>Zoë</b> & Я (č) \\"


def document():
    picture = BytesIO()
    Image.fromarray(
        np.repeat([[[0, 0, 255]] * 40, [[0, 255, 0]] * 40], 20, 0).astype("uint8")
    ).save(picture, "PNG")
    veil = Symbol([Path(rectangle(0, 0, 10, 5), "#ff0000", opacity=0.5)])
    items = [
        Symbol([veil.at(turn=90)]).at(10, 5),
        Group([Path(rectangle(-20, -20, 40, 40), "#000000")], placing(30, 10), circle(0, 0, 5)),
        Path(circle(50, 10, 6) + circle(50, 10, 3), "#000000", even_odd=True),
        Path(polyline((0, 20), (60, 20)), stroke="#000000", width=1, dash=(5, 5), sharp=True),
        Picture(picture.getvalue(), Box(5, 25, 10, 10)),
        line(TEXT, 20, 32, Style(10)),
    ]
    return Printout([Page(60, 40, items)], TEXT, dpi=254)


def pixels_of(format):
    if format == "eps":
        cairosvg()
    data = writers.write(document(), format)
    if format == "eps":
        command = [program("gs"), "-q", "-dEPSCrop", "-r254", "-sDEVICE=png16m", "-o", "-", "-"]
        return png_pixels(
            subprocess.run(command, input=data, capture_output=True, check=True).stdout
        )
    if format == "svg":
        return svg_pixels(data, 600, 400)
    return pdf_pixels(data, 254) if format == "pdf" else png_pixels(data)


@pytest.mark.parametrize("format", ["pdf", "svg", "png", "eps"])
def test_every_format_shows_the_scene(format):
    pixels = pixels_of(format)
    white, black = (255, 255, 255), (0, 0, 0)
    expected = {
        (7.5, 12): (255, 128, 128),
        (12, 7): white,
        (30, 10): black,
        (34.7, 14.7): white,
        (50, 10): white,
        (54.5, 10): black,
        (2.5, 20): black,
        (7.5, 20): white,
        (10, 26): (0, 0, 255),
        (10, 34): (0, 255, 0),
    }
    for (x, y), color in expected.items():
        assert np.abs(pixels[int(y * 10), int(x * 10)] - np.array(color)).max() < 6, (x, y)
    inked = np.flatnonzero((pixels[280:340, 180:] < 128).any(axis=(0, 2))) / 10 + 18
    assert inked[-1] - inked[0] == pytest.approx(line(TEXT, 0, 0, Style(10)).width, abs=0.5)


@pytest.mark.parametrize("format", writers.FORMATS)
def test_the_same_scene_gives_the_same_bytes(format):
    if "ps" in format:
        cairosvg()
    assert writers.write(document(), format) == writers.write(document(), format)


def test_text_stays_text():
    assert pdf_texts(writers.write(document(), "pdf")) == [TEXT]
    svg = ElementTree.fromstring(writers.write(document(), "svg"))
    assert TEXT in [element.get("aria-label") for element in svg.iter()]
    assert not [element for element in svg.iter() if element.tag.endswith(("}text", "}b"))]


def test_figures_and_single_cards_are_in_a_pdf_version_that_pdflatex_takes():
    for result in (deckgen.show(["000000"]), deckgen.deck("socks", each=True, only=["red"])):
        assert [data[:9] for data in result.files("x.pdf").values()] == [b"%PDF-1.4\n"]


def test_a_png_has_its_size_and_resolution():
    image = Image.open(BytesIO(writers.write(Printout([Page(63.5, 88.9, [])]), "png")))
    assert image.size == (750, 1050)
    assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)


def test_a_png_too_large_is_refused():
    with pytest.raises(LimitError, match="--dpi 2400"):
        writers.write(Printout([Page(297, 420, [])], dpi=2400), "png")


@pytest.mark.parametrize(
    ("system", "machine", "advice"),
    [
        ("linux", "x86_64", "apt install libcairo2"),
        ("darwin", "x86_64", r"'brew install cairo'\. Or"),
        ("darwin", "arm64", "brew install cairo.*DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib"),
        ("win32", "AMD64", "GTK runtime"),
    ],
)
def test_without_libcairo_only_postscript_is_refused(monkeypatch, system, machine, advice):
    class NoCairo:
        def find_spec(self, name, *rest):
            if name == "cairosvg":
                raise OSError("no library called cairo was found")

    monkeypatch.delitem(sys.modules, "cairosvg", raising=False)
    monkeypatch.setattr(sys, "meta_path", [NoCairo(), *sys.meta_path])
    monkeypatch.setattr(postscript, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(postscript, "platform", SimpleNamespace(machine=lambda: machine))
    with pytest.raises(OutputError, match=advice):
        writers.write(document(), "eps")
    assert all(writers.write(document(), format) for format in ("pdf", "svg", "png"))
