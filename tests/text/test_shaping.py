"""The fonts here are built from bars, each glyph of its own height, so order can be read off."""

import subprocess

import bidi
import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection
from hypothesis import given
from hypothesis import strategies as st

from deckgen.errors import InputError
from deckgen.output.writers import write
from deckgen.scene import Page, Printout
from deckgen.scene.geometry import box_of
from deckgen.text import fallback, lines, shaping
from deckgen.text.breaks import clusters, unbreakable
from deckgen.text.direction import levels, visual_order
from deckgen.text.lines import Style, line, width, wrap
from deckgen.text.shaping import check_font, shape
from tests.support import MM, need, pdf_pixels, pdf_texts, program

CHARACTERS = "אבגبकि日本語。「」𠮷"
FORMS = ["init", "medi", "fina"]
JOINING = "languagesystem arab dflt;" + "".join(
    f"feature {form} {{ sub u{ord('ب'):X} by {form}; }} {form};" for form in FORMS
)


def built(characters=CHARACTERS, cff=False):
    names = [".notdef", "space", *(f"u{ord(c):X}" for c in characters), *FORMS]
    builder = FontBuilder(1000, isTTF=not cff)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({32: "space"} | {ord(c): f"u{ord(c):X}" for c in characters})
    glyphs = {}
    for place, name in enumerate(names):
        pen = T2CharStringPen(500, None) if cff else TTGlyphPen(None)
        if name not in ("space", "u1F600"):
            pen.moveTo((0, 0))
            for point in ((0, 10 * place), (400, 10 * place), (400, 0)):
                pen.lineTo(point)
            pen.closePath()
        glyphs[name] = pen.getCharString() if cff else pen.glyph()
    if cff:
        builder.setupCFF("Bars", {}, glyphs, {})
    else:
        builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(names, (500, 0)))
    builder.setupHorizontalHeader()
    if "ب" in characters:
        builder.addOpenTypeFeatures(JOINING)
    return builder.font


def seen(text, font):
    """The glyphs of a built font, from left to right."""
    bars, outline = [], shape(text, "regular", font)[0]
    while outline:
        end = outline.index(("Z", ())) + 1
        bars.append(box_of(outline[:end]))
        outline = outline[end:]
    return [[*CHARACTERS, *FORMS][round(bar.height * 100) - 2] for bar in sorted(bars)]


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """An empty folder that stands for all of the computer's fonts."""
    folder = tmp_path / "fonts"
    folder.mkdir()
    monkeypatch.setattr(fallback, "font_folders", lambda: (str(folder),))
    # Outside tests a computer's fonts do not change, so text that was set once is kept.
    kept = (lines._measured, lines.wrap, shaping._word)
    for cached in kept:
        cached.cache_clear()
    yield folder
    for cached in kept:
        cached.cache_clear()


@pytest.fixture
def font(tmp_path, installed):
    built().save(tmp_path / "bars.ttf")
    return str(tmp_path / "bars.ttf")


@pytest.mark.parametrize(
    ("text", "glyphs"),
    [
        ("אב ג", ["ג", "ב", "א"]),
        ("日 אב 本", ["日", "ב", "א", "本"]),
        ("א 日本 ב", ["ב", "日", "本", "א"]),
        ("\u2067אב\u2069", ["ב", "א"]),
        ("ببب", ["fina", "medi", "init"]),
        ("ب\u200cب ب", ["ب", "ب", "ب"]),
        ("कि", ["ि", "क"]),
    ],
)
def test_direction_joining_and_reordering(font, text, glyphs):
    assert seen(text, font) == glyphs


@given(st.lists(st.sampled_from(["ab", "אב", "ب", "12", " ", ", ", "-", "(c)", "(ג)"]), max_size=8))
def test_order_agrees_with_another_implementation(parts):
    text = "".join(parts).strip()
    assert "".join(text[place] for place in visual_order(levels(text))) == bidi.get_display(text)


@pytest.mark.parametrize("weight", ["regular", "bold"])
def test_an_accent_with_no_composed_form_sits_on_its_letter(installed, weight):
    outline, advance = shape("nnọ\u0301n", weight)
    assert advance == pytest.approx(shape("nnon", weight)[1], abs=0.01)
    start, end = shape("nn", weight)[1], shape("nno", weight)[1]
    points = [values[-2:] for _, values in outline if values]
    above, below = [x for x, y in points if y < -0.55], [x for x, y in points if y > 0.05]
    for mark in (above, below):
        assert start < min(mark) < max(mark) < end


def test_cff_fonts_and_collections(tmp_path, installed):
    built(cff=True).save(tmp_path / "a.otf")
    collection = TTCollection()
    collection.fonts = [built("語"), built()]
    collection.save(tmp_path / "a.ttc")
    for name in ("a.otf", "a.ttc"):
        check_font(str(tmp_path / name))
        assert seen("日本", str(tmp_path / name)) == ["日", "本"]


def test_the_given_font_comes_before_installed_ones_and_plain_before_italic(installed, font):
    built("本").save(installed / "A-Italic.ttf")
    built("語本").save(installed / "B.TTF")
    built("語日本").save(installed / "B-Bold.ttf")
    (installed / "A-broken.ttf").write_bytes(b"no font")
    assert seen("本", font) == ["本"]
    assert box_of(shape("本")[0]).height == pytest.approx(0.03)
    assert box_of(shape("本", "bold")[0]).height == pytest.approx(0.04)


def test_a_missing_glyph_is_refused_with_a_way_out(installed):
    with pytest.raises(InputError, match=r"'Al 王'.*'王' \(U\+738B.*--font") as refusal:
        shape("Al 王")
    assert refusal.value.option == "font"


def test_an_emoji_with_no_outline_counts_as_missing(installed):
    built("😀").save(installed / "Color.ttf")
    with pytest.raises(InputError, match="GRINNING FACE"):
        shape("😀")


@pytest.mark.parametrize("content", [None, b"", b"wOF2" + bytes(99), b"ttcf" + b"\xff" * 99])
def test_what_is_no_font_is_refused(tmp_path, content):
    if content is not None:
        (tmp_path / "a.ttf").write_bytes(content)
    with pytest.raises(InputError, match=r"a\.ttf"):
        check_font(str(tmp_path / "a.ttf"))


@given(st.text(st.sampled_from(CHARACTERS + "a1( )\u0301\u200d\u202e\u2066") | st.characters()))
def test_any_text_is_set_or_refused(font, text):
    try:
        set_line = line(text, 0, 0, Style(font=font))
    except InputError as error:
        assert "U+" in str(error)
    else:
        assert set_line.width >= 0
        assert write(Printout([Page(99, 99, [set_line])]), "pdf").startswith(b"%PDF")


def test_japanese_breaks_between_characters_but_not_before_punctuation(font):
    style = Style(font=font)
    room = width("日本語", style)
    assert wrap("日本語。日「本」語", style, room) == ("日本", "語。日", "「本」", "語")


def test_a_long_word_is_never_cut_within_a_letter():
    assert clusters("क्षत्रिय") == ["क्ष", "त्रि", "य"]
    assert wrap("ọ\u0301" * 3, Style(), 0.1) == ("ọ\u0301",) * 3


@pytest.mark.parametrize(
    "letter",
    [
        "🇫🇷",
        "👨\u200d👩\u200d👧",
        "👍🏽",
        "1\ufe0f\u20e3",
        "🏳\ufe0f\u200d🌈",
        "\u1112\u1161\u11ab",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    ],
)
def test_flags_families_and_spelled_out_letters_stay_whole(letter):
    assert clusters(f"a{letter * 3}b") == ["a", letter, letter, letter, "b"]
    assert set(unbreakable(letter * 3)) <= {letter, letter * 3}


def test_a_line_may_end_at_a_hyphen_unless_it_must_be_typed():
    room = width("Saint-Exupéry", Style())
    assert wrap("Marie-Antoinette-Louise", Style(), room) == ("Marie-", "Antoinette-", "Louise")
    for whole in [
        "T-shirt",
        "-ing",
        "9-3",
        "--per-student",
        "AA6A6N-BZ3RX",
        "ABCD-EFGH",
        "my-key.pdf",
    ]:
        assert unbreakable(whole) == [whole]


def sheet(name, font):
    """The name shares its line with other text, as on a worksheet."""
    style = Style(14, font=font)
    items = [
        line("Quiz for", 10, 20, style),
        line(name, 40, 20, style),
        line("May", 150, 20, style),
    ]
    return write(Printout([Page(200, 40, items)]), "pdf")


NAMES = ["אב גא", "ببب بب", "日本語", "कि Al"]


@pytest.mark.parametrize("name", NAMES)
def test_pdfium_finds_a_shaped_name_where_it_is(font, name):
    with pypdfium2.PdfDocument(sheet(name, font)) as pdf:
        text = pdf[0].get_textpage()
        start, count = text.search(name).get_next()
        boxes = [text.get_charbox(i, loose=True) for i in range(start, start + count)]
    ends = min(box[0] for box in boxes) / MM, max(box[2] for box in boxes) / MM
    assert ends == pytest.approx((40, 40 + width(name, Style(14, font=font))), abs=0.5)


@pytest.mark.parametrize("name", [*NAMES, "𠮷本"])
def test_poppler_reads_a_shaped_name(font, name):
    command = [program("pdftotext"), "-enc", "UTF-8", "-", "-"]
    read = subprocess.run(command, input=sheet(name, font), capture_output=True, check=True)
    assert name in read.stdout.decode()
    assert not read.stderr


def test_the_searchable_copy_does_not_print(font):
    pixels = pdf_pixels(sheet("אב", font), 254)
    assert pixels[140:195, 400:500].min() == 255  # above the low bars
    assert pixels[195:205, 400:500].min() < 255


@pytest.mark.parametrize(
    "name", ["محمد عبد الله", "שרה כהן", "प्रिया शर्मा", "สมชาย", "王小明", "김민준"]
)
def test_installed_fonts(name):
    need(fallback.font_for(name, "regular", None), f"a font for {name}")
    assert name in pdf_texts(sheet(name, None))[0]
