"""pictures.toml, and the names that cameras give."""

import io
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import deckgen
from deckgen.errors import InputError
from deckgen.readers.pictures.camera_names import is_camera_name
from deckgen.readers.pictures.choices import PictureChoice, read_choices, write_choices
from deckgen.readers.pictures.collection import read_picture, read_pictures
from deckgen.readers.pictures.folders import FolderFile
from tests.readers.picture_forms import encoded, scenery
from tests.support import pdf_texts

CHOICES = """
[[picture]]
file = "IMG_4100.JPG"
name = "Oma Jörg"
focus = [0.8, 0.3]
zoom = 3

[[picture]]
file = "img_4101"
leave-out = true
"""


@pytest.fixture
def folder(saved, tmp_path):
    """In the first photo, a white face 400 pixels across lies right of the middle, and high."""
    photo = scenery(1, 3200, 2400)
    ImageDraw.Draw(photo).ellipse((2360, 520, 2760, 920), "white")
    exif = Image.Exif()
    exif[0x0112] = 6
    saved(encoded(photo.rotate(90, expand=True), "JPEG", exif=exif), "family/IMG_4100.JPG")
    for number in (1, 2):
        saved(encoded(scenery(1 + number), "JPEG"), f"family/IMG_410{number}.JPG")
    saved(CHOICES, "family/pictures.toml")
    return tmp_path / "family"


def face(photo):
    """Its middle and its width, as shares of the picture."""
    y, x = np.nonzero(np.asarray(Image.open(io.BytesIO(photo.data))).min(axis=2) > 245)
    return x.mean() / photo.width, y.mean() / photo.height, np.ptp(x) / photo.width


@pytest.mark.parametrize("zipped", [False, True])
def test_name_focus_zoom_and_leaving_out(folder, zipped, notes):
    source = shutil.make_archive(folder, "zip", folder.parent, folder.name) if zipped else folder
    oma, other = read_pictures(source, crop="circle").used
    assert [(p.name, p.unnamed) for p in (oma, other)] == [("Oma Jörg", False), ("IMG_4102", True)]
    assert (oma.width, oma.height) == (600, 600)
    assert face(oma) == pytest.approx((0.5, 0.5, 0.5), abs=0.01)
    assert len(notes) == 1
    assert notes[0].endswith("IMG_4101.JPG' (left out by pictures.toml).")


def test_a_picture_named_in_pairs_is_cropped_alike(folder):
    photo = read_picture(folder / "IMG_4100.JPG")
    assert photo.size == pytest.approx((1, 0.75), abs=0.01)
    assert face(photo) == pytest.approx((0.5, 0.5, 0.375), abs=0.01)


def test_the_crop_stays_inside_the_picture(folder):
    (folder / "pictures.toml").write_text('[[picture]]\nfile = "IMG_4100"\nfocus = "100%, 0%"')
    photo = read_pictures(folder, crop="circle").used[0]
    assert face(photo) == pytest.approx((1760 / 2400, 0.3, 1 / 6), abs=0.01)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_notepad_saves_it(folder, encoding):
    (folder / "pictures.toml").unlink()
    text = CHOICES.replace("\n", "\r\n").replace("leave-out", "Leave_Out")
    (folder / "Pictures.toml.txt").write_bytes(text.encode(encoding))
    assert [photo.name for photo in read_pictures(folder).used] == ["Oma Jörg", "IMG_4102"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("IMG_4100.JPG", "IMG_4l00.JPG", "picture 1, key 'file': .*Did you mean 'IMG_4100.JPG'"),
        ("img_4101", "img_4100", "picture 2, key 'file': 'IMG_4100.JPG' is in picture 1 too"),
        ('file = "img_4101"', "", "picture 2, key 'file': It is missing"),
        ("focus", "fokus", "picture 1: There is no key 'fokus'. Did you mean 'focus'"),
        ("[0.8, 0.3]", "[80, 30]", "picture 1, key 'focus': Give two numbers from 0 to 1"),
        ("[0.8, 0.3]", "0.8", "picture 1, key 'focus'"),
        ("zoom = 3", "zoom = 0.5", "picture 1, key 'zoom': Give a number from 1 to 10"),
        ("zoom = 3", "zoom = nan", "picture 1, key 'zoom'"),
        ("true", '"maybe"', "picture 2, key 'leave-out': Give true or false"),
        ("[[picture]]", "[[pictures]]", ": There is no key 'pictures'. Did you mean 'picture'"),
        ("[[picture]]", '["a.jpg"]', r": There is no key 'a.jpg'. Start each entry with a line \["),
        ('"Oma Jörg"', "Oma", " is not valid TOML: .*line 4"),
    ],
)
def test_a_broken_file_is_refused_with_its_place(saved, tmp_path, old, new, message):
    for name in ("IMG_4100.JPG", "IMG_4101.JPG"):
        saved(b"", name)
    saved(CHOICES.replace(old, new, 1), "pictures.toml")
    with pytest.raises(InputError, match=f"pictures.toml(, )?{message}"):
        read_pictures(tmp_path)


SHARES = st.integers(0, 1000).map(lambda n: n / 1000)


@given(
    st.builds(
        PictureChoice,
        st.sampled_from(["a.jpg", 'trip/"ü" #1.png']),
        st.text("aé😀\"\\'#[]=", min_size=1, max_size=20),
        st.none() | st.tuples(SHARES, SHARES),
        st.none() | st.integers(100, 999).map(lambda n: n / 100),
        st.booleans(),
    )
)
def test_what_is_written_is_read_back(choice):
    data = write_choices([choice, PictureChoice("plain.jpg")]).encode()
    files = [
        FolderFile(name, len(data), lambda: io.BytesIO(data))
        for name in ("pictures.toml", choice.file)
    ]
    assert read_choices(files) == {choice.file: choice}


CAMERAS = """IMG_4100
IMG_E4100|IMG_4100 (1)|IMG_4100 copy|DSC01234|_DSC0042|DSCF0007|P1010023|GOPR0012
PXL_20240101_123456789.PORTRAIT|20240101_123456|IMG-20240101-WA0003|DJI_0001|100_0231|image001
WhatsApp Image 2024-01-01 at 10.11.12|Screenshot 2024-03-02 at 09.15.44|photo_2024-01-01_10-11-12
Bildschirmfoto 2024-03-02 um 09.15.44|3F2504E0-4F89-11D3-9A0C-0305E82C3301|Scan_0004|_MG_2210"""
NAMED = "dog|Sam|Sam 2019|7|1984|1000|123456|IMG_4100 Grandma|photo|image of a cat|Pam 2020|R2D2"


def test_a_cameras_name_is_told_from_a_persons():
    assert [n for n in CAMERAS.replace("\n", "|").split("|") if not is_camera_name(n)] == []
    assert [name for name in NAMED.split("|") if is_camera_name(name)] == []


def test_the_legend_prints_no_cameras_name(saved, tmp_path):
    for number, name in enumerate(["Oma", *(f"IMG_410{n}" for n in range(6))]):
        saved(encoded(scenery(number), "JPEG"), f"{name}.jpg")
    saved('[[picture]]\nfile = "IMG_4103.jpg"\nname = "Rex"', "pictures.toml")
    deck = deckgen.deck("spot-it", pictures=tmp_path, symbol_sizes="even")
    legend = pdf_texts(deck.files("x.pdf")["x.pdf"])[-1]
    assert "Oma" in legend and "Rex" in legend and "IMG" not in legend
    assert any("no caption for 5 pictures" in note for note in deck.notes)
