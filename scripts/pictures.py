"""Redraws the manual's pictures from its own commands: all pages, or those named."""

import os
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops, ImageOps

from scripts.manual import PAGES, pictures, run_page

_WIDTH = 1500
_TALLEST = 900
_GAP = 14


def _page(folder: Path, source: str) -> Image.Image:
    name, _, number = source.partition("#")
    if name.endswith(".png"):
        picture = Image.open(folder / name).convert("RGBA")
        paper = Image.new("RGBA", picture.size, "white")
        return Image.alpha_composite(paper, picture).convert("RGB")
    with pypdfium2.PdfDocument(folder / name) as pdf:
        page = pdf[int(number or 1) - 1]
        image: Image.Image = page.render(scale=1800 / max(page.get_size())).to_pil()
    return image.convert("RGB")


def _used_height(image: Image.Image) -> int:
    """How far down a page's content goes, not counting its footer."""
    body = image.crop((0, 0, image.width, int(image.height * 0.935)))
    box = ImageChops.invert(body).getbbox()
    used = (box[3] if box else 0) + image.height // 30
    return used if used < image.height * 0.75 else image.height


def side_by_side(pages: list[Image.Image]) -> Image.Image:
    height = max(map(_used_height, pages))
    pages = [page.crop((0, 0, page.width, min(height, page.height))) for page in pages]
    scale = min(_WIDTH / sum(page.width for page in pages), _TALLEST / height, 1)
    sizes = [(round(page.width * scale), round(page.height * scale)) for page in pages]
    whole = (sum(w + 2 + _GAP for w, _ in sizes) + _GAP, max(h for _, h in sizes) + 2 + 2 * _GAP)
    picture, x = Image.new("RGB", whole, "#e9edf1"), _GAP
    for page, size in zip(pages, sizes, strict=True):
        small = page.resize(size, Image.Resampling.LANCZOS)
        picture.paste(ImageOps.expand(small, 1, "#b8c0c9"), (x, _GAP))
        x += size[0] + 2 + _GAP
    return _in_256_colors(picture)


def _in_256_colors(picture: Image.Image) -> Image.Image:
    """A third of the size. The quantizer alone would merge the pale panels with the paper."""
    found = picture.quantize(250, Image.Quantize.FASTOCTREE).getpalette() or []
    colors = [found[i : i + 3] for i in range(0, len(found), 3) if min(found[i : i + 3]) < 225]
    colors += [list(bytes.fromhex(color)) for color in ("ffffff", "f1f4f7", "e9edf1", "e4e4e4")]
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for color in colors for channel in color])
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)


def main() -> None:
    os.environ["LC_ALL"] = "C.UTF-8"  # A4, wherever the pictures are drawn.
    for page in [Path(name).resolve() for name in sys.argv[1:]] or PAGES:
        if wanted := pictures(page):
            with tempfile.TemporaryDirectory() as scratch:
                run_page(page, Path(scratch))
                for path, sources in wanted:
                    path.parent.mkdir(exist_ok=True)
                    pages = [_page(Path(scratch), source) for source in sources]
                    side_by_side(pages).save(path, optimize=True)
                    print(path.name)


if __name__ == "__main__":
    main()
