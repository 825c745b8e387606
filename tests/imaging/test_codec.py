"""Decks are made where there is no Pillow, and no thread or process can start."""

import io
import pickle
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageColor

import deckgen
from deckgen.art.colors import web_colors
from deckgen.imaging.png import write_png
from tests.readers.picture_forms import FLAGS, encoded, scan, scenery
from tests.support import DATA, pdf_pixels

ALONE = """
import _thread, os, subprocess, sys, threading

def refuse(error):
    def refusing(*arguments, **named):
        raise error
    return refusing

threading.Thread.start = _thread.start_new_thread = refuse(RuntimeError("can't start new thread"))
subprocess.Popen.__init__ = refuse(OSError("no processes here"))
os.cpu_count = lambda: 4
"""
BARE = """
class Missing:
    def __init__(self, finder):
        self.finder = finder

    def find_spec(self, name, *rest):
        if name.partition(".")[0] not in ("PIL", "pillow_heif", "resvg_py", "psutil", "cairocffi"):
            return self.finder.find_spec(name, *rest)

sys.meta_path[:] = map(Missing, sys.meta_path)
"""
OWN_CODEC = """
import pickle, numpy as np
from deckgen.imaging import Decoded, use_codec

class Plain:
    def measure(self, file):
        return 0

    def decode(self, data, wanted):
        return Decoded(pickle.loads(data), False)

    def scale(self, pixels, width, height):
        rows = np.arange(height) * len(pixels) // height
        return pixels[rows][:, np.arange(width) * pixels.shape[1] // width]

    def jpeg(self, pixels, quality):
        return open("stored.jpg", "rb").read()

use_codec(Plain())
"""


def run(folder, *parts):
    done = subprocess.run([sys.executable, "-c", "\n".join(parts)], cwd=folder, capture_output=True)
    assert not done.returncode, done.stderr.decode()
    return done.stdout.decode()


def test_built_in_and_word_decks_have_the_same_bytes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text(
        "\n".join(["one", "two", "red", "dog", "cat", "sun", "día"]), "utf-8"
    )
    (tmp_path / "theme.toml").write_text('[colors]\nred = "tomato"\n')
    jobs = """
import deckgen
deckgen.deck("spot-it", order=8, paper="a4").save(f"{name}/spot.pdf")
deckgen.deck("spot-it", words="words.txt", paper="a4").save(f"{name}/words.pdf")
deckgen.deck("spot-it", words="words.txt", paper="a4").save(f"{name}/words.svg")
deckgen.deck("baby-set", theme="theme.toml", paper="a4").save(f"{name}/set.pdf")
"""
    run(tmp_path, ALONE, BARE, "name = 'bare'", jobs, "assert 'PIL' not in sys.modules")
    exec(jobs, {"name": "usual"})
    usual, bare = (
        {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()}
        for name in ("usual", "bare")
    )
    assert len(usual) >= 4
    assert usual == bare


def test_pictures_go_through_a_codec_that_is_not_pillow(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "stored.jpg").write_bytes(encoded(Image.new("RGB", (8, 8), "teal"), "JPEG"))
    images = [*list(FLAGS.values())[:5], scenery(1, 900, 700), scan(rules="#9bbce0")]
    for number, image in enumerate(images):
        (tmp_path / f"in/{number}.png").write_bytes(pickle.dumps(np.asarray(image)))
    job = """
import deckgen
from deckgen.readers.pictures.collection import read_pictures
deckgen.deck("spot-it", pictures="in").save("deck.pdf")
print([(photo.cutout, round(photo.width, -1)) for photo in read_pictures("in").used[-2:]])
"""
    assert run(tmp_path, ALONE, BARE, OWN_CODEC, job).strip() == "[(False, 600), (True, 260)]"
    page = pdf_pixels(tmp_path / "deck.pdf").astype(int)
    for color in ((0, 128, 128), (0xFF, 0xCC, 0)):
        assert (np.abs(page - color).max(axis=2) < 6).sum() > 2000


def test_the_desktop_codec_needs_no_thread_or_process(tmp_path):
    folder = DATA / "samples/pictures"
    job = f"import deckgen; deckgen.deck('spot-it', pictures={str(folder)!r}).save('alone.pdf')"
    run(tmp_path, ALONE, job)
    deckgen.deck("spot-it", pictures=folder).save(tmp_path / "usual.pdf")
    assert (tmp_path / "alone.pdf").read_bytes() == (tmp_path / "usual.pdf").read_bytes()


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_pillow_reads_the_png_back(channels):
    pixels = np.random.default_rng(channels).integers(0, 256, (9, 14, channels), np.uint8)[1:, 2:]
    read = np.asarray(Image.open(io.BytesIO(write_png(pixels))))
    assert (read.reshape(pixels.shape) == pixels).all()


def test_the_names_of_colors_are_those_of_css():
    assert web_colors() == {
        name: "#" + bytes(ImageColor.getrgb(name)).hex() for name in ImageColor.colormap
    }
