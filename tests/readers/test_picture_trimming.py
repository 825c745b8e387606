"""What is cut away from a picture, and what must stay."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from deckgen.readers.pictures.collection import read_picture, read_pictures
from tests.readers.picture_forms import FLAGS, HOUSE, SCANS, encoded, flag, on_card, scan, scenery
from tests.support import DATA

FAULTS = DATA / "samples/picture-faults"


def pixels(photo):
    return np.asarray(Image.open(io.BytesIO(photo.data)).convert("RGB"), int)


@pytest.mark.parametrize("crop", [None, "none"])
def test_the_sample_flags_are_whole(crop):
    spain, argentina = read_pictures(FAULTS / "stripes", crop=crop).used
    assert (spain.width, spain.height, argentina.width, argentina.height) == (600, 400, 600, 450)
    assert pixels(spain)[[5, -5], 300].tolist() == [[0xAA, 0x11, 0x11]] * 2


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
@pytest.mark.parametrize("name", FLAGS)
def test_a_flag_is_whole(saved, name, format):
    photo = read_picture(saved(encoded(FLAGS[name], format)))
    assert (photo.width, photo.height, photo.cutout) == (600, 400, False)


def test_the_seams_between_a_drawings_stripes_do_not_make_it_a_cut_out(saved):
    stripes = '<path d="M0 0h9v2.0075H0z" fill="red"/><path d="M0 2.0075h9V6H0z" fill="blue"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 6.0">{stripes}</svg>'
    photo = read_picture(saved(svg))
    assert (photo.cutout, photo.crop) == (False, "rounded")


def test_a_disc_on_white_is_a_flag_only_among_flags(saved, tmp_path):
    japan = saved(encoded(flag("white", emblem="#c02")), "japan.png")
    assert read_pictures(tmp_path).used[0].size == pytest.approx((1, 1), abs=0.02)
    for name in ("five", "stripes", "upright"):
        saved(encoded(FLAGS[name]), f"{name}.png")
    (photo,) = (p for p in read_pictures(tmp_path).used if p.source == japan.name)
    assert (photo.width, photo.height, photo.pale_edge) == (600, 400, True)


@pytest.mark.parametrize(
    "image",
    [ImageOps.expand(scenery(1), 50, "black"), ImageOps.expand(scenery(1), 50, "white"), scan()],
    ids=["frame", "margin", "scan"],
)
def test_crop_none_trims_nothing(saved, image):
    photo = read_picture(saved(encoded(image, "JPEG")), 1100, "none")
    assert (photo.width, photo.height) == image.size


@pytest.mark.parametrize("crop", [None, "none", "circle"])
def test_a_hairline_shows_a_white_half(crop):
    red_top, white_top = map(on_card, read_pictures(FAULTS / "white-edge", crop=crop).used)
    for column in (white_top[:, 200], red_top[::-1, 200]):
        line, red = np.flatnonzero(column[:, 0] < 160), np.flatnonzero(column[:, 1] < 60)
        assert line[0] == pytest.approx(400 - red[-1], abs=5)
        assert (column[line[0] + 6 : 195] == 255).all()


def test_only_a_pale_edge_gets_a_hairline(saved):
    assert not read_picture(saved(encoded(FLAGS["stripes"]))).pale_edge
    assert not read_picture(saved(encoded(scenery(1)))).pale_edge
    assert not read_picture(saved(encoded(FLAGS["white half"])), trim=False).pale_edge


def test_a_white_edge_on_a_clear_ground_shows_too(saved):
    ball, padded = Image.new("RGBA", (500, 500)), Image.new("RGBA", (700, 700))
    ImageDraw.Draw(ball).ellipse((50, 50, 450, 450), "white")
    ImageDraw.Draw(ball).pieslice((50, 50, 450, 450), 0, 180, "red")
    padded.paste(flag("white", emblem="red"), (50, 150))
    for image, top in ((ball, 0), (padded, 67)):
        column = on_card(read_picture(saved(encoded(image))))[:, 200]
        assert np.flatnonzero(column[:, 0] < 200)[0] == pytest.approx(top, abs=3)


def test_the_sample_with_a_lid_shadow_is_trimmed_like_the_clean_one():
    clean, shadowed = read_pictures(FAULTS / "scan").used
    assert shadowed.cutout
    assert (shadowed.width, shadowed.height) == (clean.width, clean.height)
    assert clean.width < 240


@pytest.mark.parametrize("name", SCANS)
def test_a_scan_is_trimmed_to_its_drawing_on_white(saved, name):
    photo = read_picture(saved(encoded(scan(**SCANS[name]), "JPEG", quality=85)))
    left, top, right, bottom = HOUSE
    assert photo.cutout
    assert (photo.width, photo.height) == pytest.approx((right - left, bottom - top), rel=0.08)
    house = np.asarray(Image.open(io.BytesIO(photo.data)).resize((260, 350)), int)
    wall, roof = house[185:235, 50:210], house[90:135, 105:155]
    assert (wall.min(axis=2) > 240).mean() > 0.98, "the paper or its rules still show"
    assert roof[..., 2].max() < 130, "the drawing has gaps"


@pytest.mark.parametrize(
    ("ground", "color"), [("#ccc", "white"), ("#f0e0b8", "white"), ("#bbb", "red")]
)
def test_a_pale_background_that_is_no_paper_stays(saved, ground, color):
    image = Image.new("RGB", (600, 400), ground)
    ImageDraw.Draw(image).ellipse((220, 120, 380, 280), color)
    ImageDraw.Draw(image).ellipse((280, 180, 300, 200), "black")
    photo = read_picture(saved(encoded(image)))
    assert (pixels(photo) == np.asarray(image)).all()


def test_a_cream_page_on_a_larger_white_lid(saved):
    lid = Image.new("RGB", (930, 1200), "white")
    lid.paste(scan("#f5ecd0"))
    photo = read_picture(saved(encoded(lid, "JPEG")))
    assert (photo.width, photo.height) == pytest.approx((260, 350), rel=0.08)


def test_a_closely_cropped_logo_keeps_the_line_under_it(saved):
    logo = Image.new("RGB", (500, 400), "white")
    ImageDraw.Draw(logo).polygon([(250, 0), (400, 320), (100, 320)], "teal")
    ImageDraw.Draw(logo).rectangle((0, 370, 499, 399), "#222")
    assert read_picture(saved(encoded(logo))).size == pytest.approx((1, 0.8), abs=0.01)


def test_a_portrait_against_a_cream_wall_is_no_scan(saved):
    portrait = Image.new("RGB", (450, 600), "#e8dcc8")
    ImageDraw.Draw(portrait).ellipse((150, 150, 300, 340), "#b07850")
    ImageDraw.Draw(portrait).ellipse((75, 340, 375, 800), "#345")
    photo = read_picture(saved(encoded(portrait, "JPEG")))
    assert (photo.width, photo.height, photo.cutout) == (450, 600, False)
