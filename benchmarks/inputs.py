"""Makes the benchmark's inputs: `python -m benchmarks.inputs FOLDER ready` for the rosters and
photos, or with `on-white-57` for the drawings."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image

from deckgen.art.spot_faces import symbol_art
from deckgen.art.themes import CLASSIC
from deckgen.decks.spot import spot_deck
from deckgen.output.writers import write
from deckgen.scene import Page, Printout

PHOTOS = (57, 553)
"""Orders 7 and 23: about ten times as many."""


def _photo(path: Path, number: int, grain: Image.Image) -> None:
    """Twelve megapixels with detail at every scale, so that it is as hard to pack as a photo."""
    random = np.random.default_rng(number)
    layers = [random.integers(0, 256, (3 * n, 4 * n, 3), dtype=np.uint8) for n in (2, 12, 80)]
    coarse, middle, fine = (
        Image.fromarray(layer).resize((1000, 750), Image.Resampling.BICUBIC) for layer in layers
    )
    scene = Image.blend(Image.blend(coarse, middle, 0.3), fine, 0.2)
    scene = scene.resize(grain.size, Image.Resampling.BILINEAR)
    Image.blend(scene, grain, 0.08).save(path, quality=90)


def make(folder: Path) -> None:
    for count in (100, 1000):
        rows = "".join(f"Student {n},{n:05}\n" for n in range(1, count + 1))
        (folder / f"roster-{count}.csv").write_text("name,id\n" + rows, "utf-8")
    few, many = (folder / f"photos-{count}" for count in PHOTOS)
    few.mkdir(exist_ok=True)
    many.mkdir(exist_ok=True)
    grain = Image.fromarray(np.random.default_rng(0).integers(0, 256, (3000, 4000, 3), np.uint8))
    paths = [many / f"IMG_{number:04}.JPG" for number in range(PHOTOS[1])]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda pair: _photo(pair[1], pair[0], grain), enumerate(paths)))
    for path in paths[: PHOTOS[0]]:
        (few / path.name).unlink(missing_ok=True)
        os.link(path, few / path.name)
    (folder / "ready").touch()


def make_drawings(folder: Path) -> None:
    """The usual deck's 57 pictures as clip art: PNGs of 800 pixels, on white."""
    deck, unfinished = spot_deck(), folder.with_suffix(".part")
    unfinished.mkdir(exist_ok=True)
    for symbol in deck.symbols:
        page = Page(25.4, 25.4, [symbol_art(deck, symbol, CLASSIC).at(12.7, 12.7, 22)])
        (unfinished / f"{symbol.name}.png").write_bytes(write(Printout([page], dpi=800), "png"))
    unfinished.rename(folder)


if __name__ == "__main__":
    if sys.argv[2] == "ready":
        make(Path(sys.argv[1]))
    else:
        make_drawings(Path(*sys.argv[1:]))
