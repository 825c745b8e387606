"""Simulated paper: students who mark bubble sheets, and the copiers and phones that scan them.

    record = read_record("quiz-marking.json")
    pages = marked_pages("quiz.pdf", record, right_answers(record))
    save_pdf("scans.pdf", (scanned(page, chance(1)) for page in pages))

Pictures are Pillow's, in gray. All chance comes from the generator that is passed in.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO

import numpy as np
import pypdfium2
from PIL import Image, ImageDraw, ImageFilter

DOTS = 9
"""To a millimeter, on the paper itself."""
_FINER = 3
_LEFT_MARKED = ("mark", "faint")


def chance(*seed):
    return np.random.default_rng(seed)


@lru_cache(maxsize=1)
def _noise():
    return chance(0).standard_normal((1024, 1024), np.float32)


def noise(shape, rng):
    tile = np.roll(_noise(), rng.integers(1024, size=2), (0, 1))
    return np.tile(tile, (-(-shape[0] // 1024), -(-shape[1] // 1024)))[: shape[0], : shape[1]]


def clouds(shape, cells, rng):
    """Smooth noise, with about so many bumps across."""
    coarse = Image.fromarray(rng.standard_normal((cells, cells), np.float32))
    return np.asarray(coarse.resize(shape[::-1], Image.Resampling.BICUBIC))


# Students


@dataclass(frozen=True)
class Hand:
    """How one student marks. Lengths are millimeters, and darkness is from 0 to 1."""

    style: str = "fill"
    is_pencil: bool = False
    darkness: float = 0.85
    line: float = 0.5
    untidy: float = 0.5


def some_hand(rng):
    is_pencil = rng.random() < 0.6
    style = rng.choice(["fill", "tick", "cross"], p=[0.6, 0.2, 0.2])
    darkness = rng.uniform(0.52, 0.8) if is_pencil else rng.uniform(0.65, 0.92)
    return Hand(style, is_pencil, darkness, rng.uniform(0.38, 0.7), rng.uniform(0.2, 1))


def _turned(points, degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array(points, float) @ np.array([[cos, sin], [-sin, cos]])


def _strokes(shape, hand, r, rng):
    """Lines through points, in millimeters from a bubble's center."""
    off = rng.normal(0, 0.1 * r * hand.untidy, 2)
    size = r * rng.uniform(0.8, 1 + 0.3 * hand.untidy)
    if shape == "fill":
        size = r * rng.uniform(0.98 - 0.2 * hand.untidy, 1 + 0.17 * hand.untidy) - hand.line / 2
        pitch = hand.line * rng.uniform(0.3, 0.45 + 0.55 * hand.untidy)
        if rng.random() < 0.4:
            turns = np.arange(0, 2 * np.pi * size / (1.6 * pitch), 0.4)
            radii = size * np.minimum(1, 1.15 * turns / turns[-1])
            points = np.column_stack([radii * np.cos(turns), radii * np.sin(turns)])
        else:
            xs = np.arange(-size, size, pitch)
            ys = np.sqrt(abs(size**2 - xs**2)) * (-1) ** np.arange(len(xs))
            points = _turned(np.column_stack([xs, ys]), rng.uniform(0, 180))
        return [points + 0.7 * off + rng.normal(0, 0.1 * hand.untidy, points.shape)]
    if shape == "tick":
        tail = rng.uniform(0.9, 1.2 + 0.5 * hand.untidy)
        lines = [np.array([(-0.65, -0.05), (-0.15, 0.5), (0.65 * tail, -0.9 * tail)]) * size]
    elif shape == "cross":
        lines = [_turned([(-size, 0), (size, 0)], a + rng.normal(0, 7)) for a in (45, 135)]
    elif shape == "strike":
        size, angles = r * rng.uniform(1.8, 2.6), [(45, 135), (45, 135), (45,), (135,)]
        some = angles[rng.integers(4)]
        lines = [_turned([(-size, 0), (size, 0)], a + rng.normal(0, 8)) for a in some]
    else:  # A slip: the point rests in a bubble, or grazes it.
        length, off = rng.uniform(0.05, 0.8) * r, rng.uniform(-r, r, 2)
        lines = [_turned([(0, 0), (length / 2, 0.1), (length, 0)], rng.uniform(0, 360))]
    return [
        _turned(line, rng.normal(0, 8)) + off + rng.normal(0, 0.1, line.shape) for line in lines
    ]


def _ink(shape, hand, r, rng):
    """How much light a mark takes, in a square round its bubble."""
    half = round(3 * r * DOTS)
    fine = Image.new("L", (2 * half * _FINER,) * 2)
    pen, width = ImageDraw.Draw(fine), hand.line * DOTS * _FINER
    for line in _strokes(shape, hand, r, rng):
        points = [tuple(point) for point in (line * DOTS + half) * _FINER]
        pen.line(points, 255, round(width))
        for point in points:
            pen.circle(point, width / 2, 255)
    ink = np.asarray(fine.reduce(_FINER), np.float32) / 255
    pressure = hand.darkness * rng.normal(1, 0.06) * (1 + 0.06 * clouds(ink.shape, 8, rng))
    grain = rng.normal(1, 0.2 if hand.is_pencil else 0.05, ink.shape)
    return np.clip(ink * pressure * grain, 0, 0.95)


def _blurred(values, radius):
    picture = Image.fromarray(np.uint8(values * 255)).filter(ImageFilter.GaussianBlur(radius))
    return np.asarray(picture) / 255


def written(page, deeds, hand, rng):
    """The page after a student has been at it. `deeds` gives for some bubbles what befell them.

    A deed is 'mark' or 'faint', which are meant; or 'slip', 'erased' or 'crossed out'.
    """
    paper = np.array(page)
    for bubble, deed in deeds.items():
        r = bubble.r
        ink = _ink("slip" if deed == "slip" else hand.style, hand, r, rng)
        if deed == "faint":
            ink *= rng.uniform(0.2, 0.35) / hand.darkness
        elif deed == "erased":  # From nearly all of it to little more than half, with a smear.
            left = rng.uniform(0.04, 0.4) * np.clip(1 + 0.3 * clouds(ink.shape, 10, rng), 0, 2)
            ink = left * (0.7 * _blurred(ink, 1) + 0.45 * _blurred(ink, DOTS))
        elif deed == "crossed out":
            ink = 1 - (1 - ink) * (1 - _ink("strike", hand, r, rng))
        half = len(ink) // 2
        x, y = round(bubble.x * DOTS) - half, round(bubble.y * DOTS) - half
        patch = paper[y : y + 2 * half, x : x + 2 * half]
        patch[:] = patch * (1 - ink)
    return Image.fromarray(paper)


def printed(pdf, number):
    """A page of a PDF (bytes or a path), counted from 1, in toner on white paper."""
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[number - 1].render(scale=DOTS * 25.4 / 72, grayscale=True).to_pil()
        return page.convert("L").point(lambda level: 20 + level * 235 // 255)


def bubbles_for(puzzle, answers):
    """The bubbles that give these answers to a puzzle of the record."""
    if puzzle.form == "rows":
        pairs = zip(puzzle.rows, answers, strict=False)
        return {bubble for row, answer in pairs for bubble in row if bubble.value in answer}
    if puzzle.form == "bubbles":
        wanted = [",".join(answer) for answer in answers[: puzzle.per_row]] or ["none"]
        return {bubble for bubble in puzzle.bubbles if bubble.value in wanted}
    if puzzle.form == "order":
        pairs = zip(puzzle.rows, answers[0], strict=True)
        return {bubble for row, value in pairs for bubble in row if bubble.value == value}
    (word,), found = answers[0], set()
    if puzzle.form == "card":
        return {bubble for bubble in puzzle.bubbles if f"-{bubble.value}-" in f"-{word}-"}
    for row in puzzle.rows:
        bubble = next(bubble for bubble in reversed(row) if word.startswith(bubble.value))
        found.add(bubble)
        word = word.removeprefix(bubble.value)
    return found


def right_answers(record):
    """Deeds that get every puzzle right."""
    puzzles = (puzzle for sheet in record.sheets for puzzle in sheet.puzzles)
    return {b: "mark" for puzzle in puzzles for b in bubbles_for(puzzle, puzzle.answers)}


def meant(deeds):
    return {bubble for bubble, deed in deeds.items() if deed in _LEFT_MARKED}


def marked_pages(pdf, record, deeds, hand=Hand(), seed=0):
    """Each of the record's pages in turn, with these deeds."""
    for page in (page.page for sheet in record.sheets for page in sheet.pages):
        own = sorted((b for b in deeds if b.page == page), key=lambda b: (b.y, b.x))
        yield written(printed(pdf, page), {b: deeds[b] for b in own}, hand, chance(seed, page))


# Machines


def scanned(page, rng, dpi=200, is_two_tone=False):
    """Through a copier's feeder: perhaps upside down, askew, and shrunk by "fit to page"."""
    dots = dpi / 25.4
    size = round(page.width / DOTS * dots), round(page.height / DOTS * dots)
    shrink = rng.choice([1, 1, 0.97, 0.94, 0.9])
    turn = math.radians(np.clip(rng.normal(0, 0.8), -2, 2) + 180 * (rng.random() < 0.3))
    cos, sin = (DOTS / dots / shrink * part(turn) for part in (math.cos, math.sin))
    feed = rng.normal(1, 0.004)
    matrix = np.array([[cos, -sin * feed], [sin, cos * feed]])
    start = np.array(page.size) / 2 + rng.uniform(-1.5, 1.5, 2) * DOTS - matrix @ size / 2
    soft = page.filter(ImageFilter.BoxBlur(rng.uniform(0.3, 0.9)))
    data = np.column_stack([matrix, start]).ravel()
    scan = soft.transform(
        size, Image.Transform.AFFINE, data, Image.Resampling.BILINEAR, fillcolor=245
    )
    gamma, white = rng.uniform(0.9, 1.3), rng.uniform(235, 265)
    levels = np.asarray(scan.point(lambda level: min(255, white * (level / 255) ** gamma)))
    light = noise(levels.shape, rng) * np.float32(rng.uniform(1.5, 5)) + levels
    for y, x in rng.integers(0, light.shape, (rng.integers(60), 2)):  # Dust.
        light[y : y + rng.integers(1, 3), x : x + rng.integers(1, 3)] = 60
    if rng.random() < 0.05:  # Dirt on the feeder's glass draws a line down the page.
        light[:, rng.integers(size[0])] *= rng.uniform(0.4, 0.9)
    if is_two_tone:
        return Image.fromarray(light > min(white, 255) * rng.uniform(0.58, 0.72))
    return Image.fromarray(np.clip(light, 0, 255).astype(np.uint8))


def _camera(page, size, rng):
    """A function from pixels of a photo to pixels of the curled page."""
    width, height = (length / DOTS for length in page.size)
    tilts = np.radians([rng.uniform(-20, 8), rng.uniform(-12, 12), rng.uniform(-6, 6)])
    turn = np.eye(3)
    for axis, angle in enumerate(tilts):
        step, (i, j) = np.eye(3), [n for n in range(3) if n != axis]
        step[i, i] = step[j, j] = math.cos(angle)
        step[i, j], step[j, i] = -math.sin(angle), math.sin(angle)
        turn = turn @ step
    eye = turn @ (0, 0, -rng.uniform(1, 1.3) * height)
    bow, lift, fold = rng.uniform(-5, 8, 2), rng.uniform(0, 14), rng.uniform(-0.3, 0.3)
    crease, corner = rng.uniform(0, 4) * (rng.random() < 0.3), rng.choice([-1, 1], 2)

    def rise(points):
        u, v = points[..., 0] / width, points[..., 1] / height
        curl = np.clip(corner[0] * u + corner[1] * v - 0.3, 0, 0.8) / 0.7
        bowed = bow[0] * (1 - 4 * np.clip(u, -0.6, 0.6) ** 2) + bow[1] * np.cos(np.pi * v)
        return bowed + lift * curl**2 + crease * np.maximum(0, 1 - 5 * abs(v - fold))

    corners = np.array([(x * width / 2, y * height / 2) for x in (-1, 1) for y in (-1, 1)])
    seen = (np.column_stack([corners, -rise(corners)]) - eye) @ turn
    seen = seen[:, :2] / seen[:, 2:]
    focus = min(size / np.ptp(seen, axis=0)) * rng.uniform(0.8, 0.98)
    middle = (seen.max(0) + seen.min(0)) / 2

    def on_page(pixels):
        flat = (pixels - np.array(size) / 2) / focus + middle
        rays = np.concatenate([flat, np.ones_like(flat[..., :1])], -1) @ turn.T
        points = np.zeros_like(rays)
        for _ in range(5):
            points = eye + rays * ((-rise(points) - eye[2]) / rays[..., 2])[..., None]
        return (points[..., :2] + (width / 2, height / 2)) * DOTS

    return on_page


def _lighting(shape, rng):
    """A lamp to one side, a lens that darkens the corners, and often the shadow of the phone."""
    y, x = np.mgrid[-1:1:160j, -1:1:120j].astype(np.float32)
    light = 1 + rng.uniform(-0.15, 0.15) * x + rng.uniform(-0.15, 0.15) * y
    light *= (1 - rng.uniform(0, 0.14) * (x**2 + y**2)) * (1 + 0.025 * clouds(x.shape, 5, rng))
    if rng.random() < 0.65:
        u, v = _turned(np.stack([x, y], -1) - rng.uniform(-0.9, 0.9, 2), rng.uniform(0, 180)).T
        outside = np.maximum(abs(u) - rng.uniform(0.2, 0.6), abs(v) - rng.uniform(0.4, 1.2)).T
        inside = 0.5 - 0.5 * np.tanh(outside / rng.uniform(0.012, 0.1))
        light *= 1 - rng.uniform(0.25, 0.6) * inside
    small = Image.fromarray(np.float32(light / light.max()))
    return np.asarray(small.resize(shape[::-1], Image.Resampling.BILINEAR))


def photographed(page, rng, megapixels=3):
    """By a phone in the hand: the paper curls on a desk, in perspective, shadow and some blur."""
    size = tuple(round(math.sqrt(megapixels * 1e6 / 12) * side) for side in (3, 4))
    xs, ys = (np.linspace(0, length, 21).round().astype(int) for length in size)
    to = _camera(page, size, rng)(np.stack(np.meshgrid(xs, ys, indexing="ij"), -1))
    mesh = [
        (
            (xs[i], ys[j], xs[i + 1], ys[j + 1]),
            (*to[i, j], *to[i, j + 1], *to[i + 1, j + 1], *to[i + 1, j]),
        )
        for i in range(20)
        for j in range(20)
    ]
    desk = int(rng.uniform(40, 220))
    soft = page.filter(ImageFilter.BoxBlur(0.5))
    photo = soft.transform(
        size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR, fillcolor=desk
    )
    # A shaking hand blurs more one way than the other.
    blur = rng.uniform(0.4, 1.1, 2) * math.sqrt(megapixels / 2)
    levels = np.asarray(photo.filter(ImageFilter.GaussianBlur(tuple(blur))))
    haze, exposure = rng.uniform(5, 40), rng.uniform(0.62, 0.92)
    light = (
        (levels + np.float32(haze)) * _lighting(levels.shape, rng) * (exposure * 255 / (255 + haze))
    )
    light += noise(light.shape, rng) * np.float32(rng.uniform(1.5, 5))
    photo = Image.fromarray(np.clip(light, 0, 255).astype(np.uint8))
    return photo.rotate(90 * int(rng.choice(4, p=[0.55, 0.2, 0.05, 0.2])), expand=True)


def jpeg(picture, quality=75):
    file = BytesIO()
    picture.save(file, "JPEG", quality=quality)
    return file.getvalue()


def save_pdf(path, pictures):
    """As a copier does: a gray page is a JPEG, and a black and white one is packed like a fax."""
    with pypdfium2.PdfDocument.new() as whole:
        for picture in pictures:
            file = BytesIO()
            picture.save(file, "PDF", resolution=picture.width / 8.27)
            with pypdfium2.PdfDocument(file.getvalue()) as one:
                whole.import_pages(one)
        whole.save(path)


def save_tiff(path, pictures):
    first, *rest = pictures
    packing = "group4" if first.mode == "1" else "tiff_lzw"
    first.save(path, save_all=True, append_images=rest, compression=packing)
