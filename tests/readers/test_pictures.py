import base64
import io
import struct
import zipfile
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageDraw, ImageOps

from deckgen import limits, report
from deckgen.art.photos import photo_symbol
from deckgen.errors import DeckgenError, InputError, LimitError
from deckgen.output.writers import write
from deckgen.readers.pictures.collection import read_picture, read_pictures
from deckgen.scene import Page, Path, Printout
from deckgen.scene.geometry import polygon, rectangle
from tests.readers.picture_forms import encoded, scenery
from tests.support import DATA, pdf_pixels

pytestmark = pytest.mark.filterwarnings("ignore:::PIL.*")

SAMPLES = DATA / "samples/pictures"
QUARTERS = [(200, 40, 40), (40, 160, 60), (40, 60, 200), (220, 200, 40)]


def quartered(width=240, height=160):
    colors = np.array(QUARTERS, np.uint8).reshape(2, 2, 3)
    return Image.fromarray(colors).resize((width, height), Image.Resampling.NEAREST)


def quarters(photo):
    image = Image.open(io.BytesIO(photo.data)).convert("RGB")
    at = [(image.width * x // 4, image.height * y // 4) for y in (1, 3) for x in (1, 3)]
    return np.array([image.getpixel(point) for point in at], int)


def printed(*items):
    """100 pixels a side, about the origin, on magenta."""
    ground = Path(rectangle(0, 0, 25.4, 25.4), fill="#ff00ff")
    page = Page(25.4, 25.4, [ground, *items])
    return pdf_pixels(write(Printout([page]), "pdf"), 100).astype(int)


def on_page(photo):
    return printed(photo_symbol(photo).at(12.7, 12.7, 25.4))


def is_ground(pixels):
    return np.abs(pixels - (255, 0, 255)).max(axis=-1) < 30


def svg(body, size='viewBox="0 0 10 10"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {size}>{body}</svg>"


def zipped(entries):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return file.getvalue()


def test_the_samples(notes):
    before = {path: path.read_bytes() for path in SAMPLES.iterdir()}
    found = read_pictures(SAMPLES)
    photos = {photo.name: photo for photo in found.used}
    assert list(photos) == ["cutout", "gray", "phone", "Sideways", "tiny", "vector", "wide"]
    assert {remark.what: remark.why for remark in found.skipped} == {
        "._cutout.png": "a system file",
        "notes.txt": "not a picture",
        "wide copy.png": "a duplicate of wide.png",
    }
    assert "wide copy.png" in notes[0]
    assert "'tiny.png' (only 32 pixels across: it will print blurred)" in notes[1]
    assert photos["wide"].size == (1, 0.2)
    assert photos["Sideways"].size == (0.75, 1)
    assert b"Exif" not in photos["Sideways"].data
    assert not Image.open(io.BytesIO(photos["Sideways"].data)).getexif()
    triangle, disc = on_page(photos["cutout"]), on_page(photos["vector"])
    assert is_ground(triangle[20, 15])
    assert not is_ground(triangle[85, 50])
    assert np.abs(disc[25, 25] - (0, 128, 128)).max() < 4
    assert before == {path: path.read_bytes() for path in SAMPLES.iterdir()}


@pytest.mark.parametrize(
    ("format", "mode"),
    [
        *[("JPEG", mode) for mode in ("RGB", "CMYK")],
        *[("PNG", mode) for mode in ("RGB", "RGBA", "P")],
        *[("TIFF", mode) for mode in ("RGB", "CMYK", "YCbCr", "LAB", "PA")],
        *[(format, "RGB") for format in ("WEBP", "GIF", "BMP", "HEIF", "AVIF")],
    ],
)
def test_color_formats_and_modes(saved, format, mode):
    image = quartered().quantize(4) if mode[0] == "P" else quartered()
    photo = read_picture(saved(encoded(image.convert(mode), format), "A.JPG"))
    assert (photo.width, photo.height, photo.cutout) == (240, 160, False)
    assert np.abs(quarters(photo) - QUARTERS).max() < 10


@pytest.mark.parametrize(
    ("format", "kind", "scale"),
    [
        ("JPEG", "u1", 1),
        ("PNG", "u2", 257),
        ("TIFF", ">u2", 257),
        ("TIFF", "i4", 257),
        ("TIFF", "f4", 1 / 255),
    ],
)
def test_gray_at_any_depth(saved, format, kind, scale):
    levels = np.kron([[20, 90], [140, 200]], np.ones((40, 60)))
    photo = read_picture(saved(encoded(Image.fromarray((levels * scale).astype(kind)), format)))
    assert np.abs(quarters(photo)[:, 0] - (20, 90, 140, 200)).max() < 3


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF"])
@pytest.mark.parametrize("orientation", range(2, 9))
def test_turning(saved, format, orientation):
    image = quartered()
    image.getexif()[0x0112] = orientation
    upright = ImageOps.exif_transpose(image)
    photo = read_picture(saved(encoded(image, format, exif=image.getexif().tobytes())))
    assert (photo.width, photo.height) == upright.size
    expected = np.array(upright.resize((2, 2), Image.Resampling.NEAREST)).reshape(4, 3)
    assert np.abs(quarters(photo) - expected).max() < 8


def test_a_color_profile_is_applied_and_left_out(saved):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"****").replace(b"bXYZ", b"rXYZ").replace(b"****", b"bXYZ")
    photo = read_picture(saved(encoded(quartered(), icc_profile=swapped)))
    assert np.abs(quarters(photo) - np.array(QUARTERS)[:, ::-1]).max() < 4
    assert not Image.open(io.BytesIO(photo.data)).info
    broken = read_picture(saved(encoded(quartered(), icc_profile=b"nonsense")))
    assert np.abs(quarters(broken) - QUARTERS).max() < 4


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
@pytest.mark.parametrize("color", ["white", "black", "#3060c0"])
@pytest.mark.parametrize("border", [(50, 30, 90, 70), (0, 80, 0, 80)])
def test_a_plain_frame_round_a_photo_is_trimmed(saved, format, color, border):
    framed = ImageOps.expand(scenery(1), border, color)
    photo = read_picture(saved(encoded(framed, format, quality=90)))
    assert (photo.width, photo.height) == pytest.approx((400, 300), abs=6)
    assert (photo.crop, photo.cutout) == ("rounded", False)


def test_a_colored_background_is_part_of_the_picture(saved):
    night = Image.new("RGB", (400, 300))
    ImageDraw.Draw(night).ellipse((150, 100, 250, 200), "white")
    assert read_picture(saved(encoded(night))).size == (1, 0.75)


def test_a_small_drawing_on_a_dusty_scan_is_found_and_stays_sharp(saved):
    scan = Image.new("L", (2400, 3200), 244)
    pen = ImageDraw.Draw(scan)
    pen.polygon([(1200, 1000), (1600, 1400), (1200, 1800), (800, 1400)], outline=0, width=9)
    pen.ellipse((200, 200, 205, 205), 90)
    photo = read_picture(saved(encoded(scan, "JPEG")), crop="circle")
    assert (photo.cutout, photo.crop) == (True, "none")
    assert (photo.width, photo.height) == pytest.approx((600, 600), abs=8)
    assert is_ground(on_page(photo)[10, 10])
    assert on_page(photo)[50, 50].min() >= 253


@pytest.mark.parametrize(("format", "mode"), [("PNG", "LA"), ("GIF", "RGBA"), ("WEBP", "RGBA")])
def test_transparency(saved, format, mode):
    ring = Image.new("RGBA", (400, 400))
    ImageDraw.Draw(ring).ellipse((50, 50, 349, 349), outline="#404040", width=60)
    photo = read_picture(saved(encoded(ring.convert(mode), format)))
    assert (photo.width, photo.height) == (300, 300)
    pixels = on_page(photo)
    assert is_ground(pixels[50, 50])
    assert np.abs(pixels[50, 10] - 64).max() < 6


@pytest.mark.parametrize(
    ("crop", "area"), [("none", 0.75), ("rounded", 0.743), (None, 0.743), ("circle", 0.785)]
)
def test_crops(saved, crop, area):
    pixels = on_page(read_picture(saved(encoded(quartered(400, 300))), crop=crop))
    assert 1 - is_ground(pixels).mean() == pytest.approx(area, abs=0.025)
    assert is_ground(pixels[13, 0]) == (crop != "none")


@pytest.mark.parametrize("crop", ["none", "rounded", "circle"])
def test_the_hull_just_holds_what_prints(crop):
    for photo in read_pictures(SAMPLES, 200, crop).used:
        hull = polygon(*[(12.7 + 25.4 * x, 12.7 + 25.4 * y) for x, y in photo.hull])
        within = ~is_ground(printed(Path(hull, fill="#000000")))
        assert (within ^ ~is_ground(on_page(photo))).mean() < 0.025, photo.name


def test_cut_out_photos_and_noise_stay_small_in_a_pdf(saved):
    noise = np.random.default_rng(0).integers(0, 256, (600, 600, 3), np.uint8)
    grainy = Image.blend(scenery(2, 600, 600), Image.fromarray(noise), 0.08)
    grainy.putalpha(Image.radial_gradient("L").resize((600, 600)).point(lambda v: 255 * (v < 170)))
    for image in (grainy, Image.fromarray(noise)):
        symbol = photo_symbol(read_picture(saved(encoded(image))))
        blank = len(write(Printout([Page(50, 50, [])]), "pdf"))
        pages = [Page(50, 50, [symbol.at(25, 25, 40)])] * 3
        assert len(write(Printout(pages), "pdf")) - blank < 150_000


def test_gray_symbols_keep_their_shape():
    pixels = printed(photo_symbol(read_picture(SAMPLES / "cutout.png"), True).at(12.7, 12.7, 25.4))
    assert np.ptp(pixels[85, 50]) == 0
    assert is_ground(pixels[20, 15])


def test_the_size_wanted_and_no_trimming(saved):
    path = saved(encoded(ImageOps.expand(scenery(3, 2000, 1000), 500, "white"), "JPEG"))
    photo = read_picture(path, 1200, "none", trim=False)
    assert (photo.width, photo.height) == (1200, 800)


def test_a_200_megapixel_photo(saved):
    data = encoded(Image.new("L", (16320, 12240), 90), "JPEG")
    assert read_picture(saved(data)).size == (1, 0.75)


def test_svg_sizes_text_and_inner_links(saved):
    body = '<defs><rect id="r" width="999" height="999" fill="red"/></defs><use x:href="#r"/>'
    assert read_picture(saved(svg(body, 'width="1in" height="144pt"'))).size == (0.5, 1)
    assert read_picture(saved(svg('<text y="8" font-size="5">Hi</text>'))).cutout
    inline = base64.b64encode(encoded(quartered(99, 99))).decode()
    photo = read_picture(
        saved(svg(f'<image width="10" height="10" href="data:;base64,{inline}"/>'))
    )
    assert np.abs(quarters(photo) - QUARTERS).max() < 8


def test_an_svg_reads_no_other_file(saved, tmp_path, monkeypatch):
    other = saved(encoded(quartered()), "other.png")
    monkeypatch.chdir(tmp_path)
    box = 'width="10" height="10"'
    inner = base64.b64encode(svg(f'<image {box} href="{other}"/>').encode()).decode()
    for link in (
        f'<image {box} href="other.png"/>',
        f'<image {box} x:href="{other}"/>',
        f'<image {box} href="#a" x:href="{other}"/>',
        f'<filter id="f"><feImage href="{other}"/></filter><rect {box} filter="url(#f)"/>',
        f'<image {box} href="data:image/svg+xml;base64,{inner}"/>',
    ):
        with pytest.raises(InputError, match="blank"):
            read_picture(saved(svg(link), "a.svg"))


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    size = chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + size + chunk(b"IDAT")


REUSE = "".join(f'<g id="g{i + 1}">' + f'<use href="#g{i}"/>' * 10 + "</g>" for i in range(9))


@pytest.mark.parametrize(
    ("content", "what"),
    [
        (png_header(17_000, 17_000), "pixels"),
        (png_header(90_000, 90_000), "pixels"),
        (svg(REUSE), "elements"),
        (svg("<g>" * 5000 + "</g>" * 5000), "levels"),
    ],
    ids=["large", "huge", "reuse", "nesting"],
)
def test_pictures_past_a_limit(saved, content, what):
    with pytest.raises(LimitError, match=f"z.png: the limit is .* {what}"):
        read_pictures(saved(content, "z.png").parent)


def test_folders_and_zips_past_a_limit(saved, monkeypatch):
    archive = saved(zipped({f"{i}.png": bytes(1000) for i in range(4)}), "a.zip")
    monkeypatch.setattr(limits, "UNPACKED", limits.Limit(3999, "bytes"))
    with pytest.raises(LimitError, match="3,999 bytes"):
        read_pictures(archive)
    monkeypatch.setattr(limits, "FOLDER_FILES", limits.Limit(3, "files"))
    for source in (archive, SAMPLES):
        with pytest.raises(LimitError, match="3 files"):
            read_pictures(source)


def test_a_zip_gives_what_its_folder_gives_and_unpacks_nothing(saved, tmp_path):
    entries = {f"Family/{path.name}": path.read_bytes() for path in SAMPLES.iterdir()}
    strays = ("../up.png", "/root.png", "__MACOSX/Family/a.png", "Family\\Thumbs.db")
    archive = saved(zipped(entries | dict.fromkeys(strays, encoded(quartered()))), "in/a.zip")
    found, expected = read_pictures(archive).used, read_pictures(SAMPLES).used
    assert [(p.name, p.data) for p in found] == [(p.name, p.data) for p in expected]
    assert sorted(tmp_path.rglob("*")) == [archive.parent, archive]


def test_a_messy_folder(saved, tmp_path, notes):
    good = encoded(scenery(1), "JPEG")
    files = {
        "10.jpg": good,
        "2.jpg": encoded(scenery(2), "JPEG"),
        "more/2.PNG": encoded(scenery(3)),
        "no ending": encoded(scenery(4)),
        "smaller.jpg": encoded(scenery(1, 300, 225), "JPEG"),
        "cut short.jpg": good[:2000],
        "empty.png": b"",
        "white.png": encoded(Image.new("RGB", (300, 300), "white")),
        "raw.DNG": encoded(scenery(5), "TIFF"),
        ".git/a.png": good,
    }
    for name, content in files.items():
        saved(content, name)
    steps = []
    with report.watching(lambda *step: steps.append(step)):
        found = read_pictures(tmp_path)
    assert [photo.name for photo in found.used] == ["2", "10", "2 2", "no ending"]
    for remark in ("'cut short.jpg', 'empty.png' (damaged", "(blank)", "(export it"):
        assert remark in notes[0]
    assert "'smaller.jpg' (looks like a duplicate of 10.jpg)" in notes[0]
    assert steps[-1][1] == steps[-1][2] > 0
    assert read_pictures(tmp_path, most=3).used == found.used[:3]


def test_of_two_copies_of_a_photo_only_the_sharper_is_used(saved, tmp_path):
    saved(encoded(scenery(1, 300, 225), "JPEG", quality=60), "a message.jpg")
    saved(encoded(scenery(1, 800, 600), "JPEG"), "b.jpg")
    saved(encoded(scenery(1, 800, 600), "WEBP"), "b.webp")
    other = scenery(1, 800, 600)
    ImageDraw.Draw(other).ellipse((380, 280, 420, 320), "black")
    saved(encoded(other, "JPEG"), "c.jpg")
    found = read_pictures(tmp_path)
    assert [photo.source for photo in found.used] == ["b.jpg", "c.jpg"]
    assert {remark.what: remark.why for remark in found.skipped} == dict.fromkeys(
        ("a message.jpg", "b.webp"), "looks like a duplicate of b.jpg"
    )


def test_no_pictures(saved, tmp_path):
    with pytest.raises(InputError, match=r"holds no JPEG.*'a\.jpg' \(damaged"):
        read_pictures(saved(b"\xff\xd8", "a.jpg").parent)
    with pytest.raises(InputError, match="not a folder or a whole ZIP"):
        read_pictures(tmp_path / "a.jpg")
    with pytest.raises(InputError, match=r"a\.jpg is damaged"):
        read_picture(tmp_path / "a.jpg")


WHOLE = [
    *(encoded(quartered(24, 16), format) for format in ("JPEG", "PNG", "GIF", "TIFF", "WEBP")),
    svg('<circle cx="5" cy="5" r="4" fill="teal"/>').encode(),
    zipped({"a.png": encoded(quartered(24, 16))}),
]


@given(st.sampled_from(WHOLE), st.integers(0, 9999), st.binary(min_size=1, max_size=2))
def test_any_damage_gives_a_picture_or_a_refusal(saved, whole, at, put):
    at %= len(whole)
    path = saved(whole[:at] + put + whole[at + len(put) :], "a.png")
    try:
        photo = read_pictures(path, 60).used[0] if whole is WHOLE[-1] else read_picture(path, 60)
    except DeckgenError as error:
        assert "a.png" in str(error)
    else:
        assert Image.open(io.BytesIO(photo.data)).size == (photo.width, photo.height)


@given(
    st.tuples(st.integers(1, 900), st.integers(1, 9)),
    st.lists(st.sampled_from([0, 9, 240, 255]), min_size=36, max_size=36),
    st.sampled_from(["RGB", "RGBA"]),
    st.sampled_from([None, "circle", "none"]),
)
def test_any_pixels_give_a_hull_within_the_picture_or_are_blank(saved, size, values, mode, crop):
    image = Image.frombytes("RGBA", (3, 3), bytes(values)).convert(mode).resize(size, 0)
    try:
        photo = read_picture(saved(encoded(image)), 60, crop)
    except InputError as error:
        assert "blank" in str(error)
    else:
        assert len(photo.hull) >= 3
        assert (np.abs(photo.hull) <= np.array(photo.size) / 2 + 1e-6).all()
