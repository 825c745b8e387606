"""Lines in a language's own script: their order, fonts, breaks and what a file holds of them."""

import re
from dataclasses import replace

import pytest
from fontTools.ttLib import TTCollection, newTable
from hypothesis import given
from hypothesis import strategies as st

from deckgen.layout.flow import paragraph
from deckgen.output.writers import write
from deckgen.scene import Page, Printout
from deckgen.text import fallback
from deckgen.text.direction import levels, visual_order
from deckgen.text.lines import Style, line, width, wrap
from deckgen.text.scripts import script_for
from tests.support import cairosvg, need, pdf_pixels, pdf_texts, svg_pixels
from tests.text.test_shaping import built, installed  # noqa: F401

ARABIC, CHINESE = script_for("ar", True), script_for("zh", False)


def seen(text, from_right=True):
    """From left to right, without the invisible marks."""
    shown = "".join(text[place] for place in visual_order(levels(text, from_right)))
    return re.sub("[\u200e\u200f\u2066-\u2069]", "", shown)


def style_of(script):
    need(fallback.font_for(script.sample, "regular", None), f"a font for {script.tag}")
    return Style(script=script)


@pytest.mark.parametrize(
    "formula",
    [
        *("row2+", "col1-", "row2+ col1-", "A B C D", "r3c7", "011 010", "4 × 4 × 4 = 64", "1/64"),
        *(
            "P(n) = P(63 − n)",
            "(63 − ab)/2",
            "1 + (q + 1) × q = q² + q + 1",
            "3–5",
            "0:05",
            "−0.25",
        ),
        *("--back-offset X,Y", "deckgen check", "4A6A6N-BZ3R2", "12.5%", "10,416", "Spot it!"),
    ],
)
def test_a_formula_reads_from_the_left_wherever_it_stands(formula):
    assert seen(f"اب {formula} جد") == f"دج {formula} با"
    assert seen(f"{formula} جد") == f"دج {formula}"
    assert seen(f"اب {formula}.") == f".{formula} با"
    assert seen(f"و{formula}، جد") == f"دج ،{formula}و"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("اب 1: row2+", "row2+ :1 با"),
        ("A، B، C", "C ،B ،A"),
        ("A B. 3 اب", "با 3 .A B"),
        ("EvenQuads · 64 اب", "با 64 · EvenQuads"),
        ("1.", ".1"),
        ("Week 3: Quads", "Week 3: Quads"),
        ("اب · Week 3: Quads", "Week 3: Quads · با"),
        ("第一课：四合组", "第一课：四合组"),
        ("Ann Lee: row2+ اب", "با row2+ :Ann Lee"),
        ("Week two: find the quads.", "Week two: find the quads."),
        ("اب 2\u200f 3", "3 2 با"),
        ("اب x?\u200e جد", "دج x? با"),
        ("اب \u2066a: b.\u2069 جد", "دج a: b. با"),
        ("اب \u2066a \u2067جد 1\u2069 b\u2069", "a 1 دج b با"),
    ],
)
def test_punctuation_and_typed_marks_part_or_join_formulas(text, expected):
    assert seen(text) == expected


def test_a_left_to_right_page_keeps_its_sentences_and_its_names():
    assert seen("اب is on both cards.", False) == "با is on both cards."
    for name in ("اب جد 2", "اب Smith", "اب جد SET هو زح."):
        assert seen(name, False) == seen(name, None)
        assert seen(name, False).endswith("با")


def test_a_formula_is_not_parted_at_the_end_of_a_line():
    style = style_of(ARABIC)
    room = width("لأن المجموع 4 × 4 × 4", style)
    assert wrap("لأن المجموع 4 × 4 × 4 = 64.", style, room) == ("لأن المجموع", "4 × 4 × 4 = 64.")


def test_brackets_face_their_words():
    shown = [glyph.text for glyph in line("(اب)", 0, 0, style_of(ARABIC)).shaped]
    assert shown == ["(", "ب", "ا", ")"]


@pytest.mark.parametrize("script", [ARABIC, CHINESE], ids=["ar", "zh"])
@given(st.data())
def test_a_line_fits_the_width_that_it_measures(script, data):
    own = ["لا", "بطاقة", "،"] if script is ARABIC else ["牌", "“四”", "，"]
    parts = data.draw(st.lists(st.sampled_from([*own, "AV", "(1)", "row2+", " ", "."])))
    style, text = style_of(script), " ".join("".join(parts).split())
    assert len(wrap(text, style, width(text, style))) == 1


def test_chinese_punctuation_is_full_width_and_never_starts_a_line():
    style = style_of(CHINESE)
    for mark in "“”…。":
        assert width(mark, style) == pytest.approx(style.size)
    assert width("it’s", style) == width("it’s", Style())
    rows = wrap("找出四张。 找出“四张”，牌", style, 4 * style.size)
    assert rows == ("找出四", "张。找出", "“四", "张”，牌")


def test_chinese_leaves_no_character_alone_and_no_number_without_its_words():
    style = style_of(CHINESE)
    assert wrap("形状全不同。", style, 4 * style.size) == ("形状全", "不同。")
    assert wrap("牌在第3列里面", style, 4 * style.size) == ("牌在", "第3列", "里面")


def test_a_collection_gives_its_simplified_face_in_the_right_weight(installed):  # noqa: F811
    names = ["Sans JP", "Sans Mono SC", "Sans SC Bold", "Sans SC"]
    collection = TTCollection()
    for place, name in enumerate(names):
        font = built("abc"[:place] + CHINESE.sample)
        font["name"] = built_name(name)
        collection.fonts.append(font)
    collection.save(installed / "Sans.ttc")
    for weight, name in (("regular", "Sans SC"), ("bold", "Sans SC Bold")):
        (glyph,) = line(CHINESE.sample[0], 0, 0, Style(weight=weight, script=CHINESE)).shaped
        assert glyph.box.height == 10 * (2 + names.index(name))


def built_name(name):
    table = newTable("name")
    table.setName(name, 4, 3, 1, 0x409)
    return table


@pytest.mark.parametrize("script", [ARABIC, CHINESE], ids=["ar", "zh"])
def test_a_pdf_has_each_glyph_once_and_its_text_can_be_copied(script):
    words = "اختر أربع بطاقات لا تتشابه" if script is ARABIC else "找出四张牌，写下字母。"

    def written(count):
        block = paragraph("\n".join([words] * count), style_of(script), 90)
        return write(Printout([Page(100, 900, block.items)]), "pdf")

    assert pdf_texts(written(1)) == [words]
    assert len(written(100)) - len(written(1)) < 100 * 40


def test_an_svg_draws_the_same_as_a_pdf():
    cairosvg()
    style = replace(style_of(ARABIC), points=40)
    printout = Printout([Page(127, 25.4, [line("اختر (A B) بطاقةً", 5, 16, style)])])
    pdf, svg = pdf_pixels(write(printout, "pdf")), svg_pixels(write(printout, "svg"), 500, 100)
    dark, differing = (pdf < 100).sum(), (abs(pdf.astype(int) - svg) > 150).sum()
    assert differing < dark / 20
