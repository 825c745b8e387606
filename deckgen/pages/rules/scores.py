"""Score sheets, for the games that are played over several rounds."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.games.model import Game
from deckgen.layout.flow import Block, beside, paragraph, pour, stack, text_area
from deckgen.layout.page_frame import title_block
from deckgen.pages.look import Look
from deckgen.scene import Item, Page, Path
from deckgen.scene.geometry import polyline, rectangle
from deckgen.text.lines import centered, line, shrunk, width
from deckgen.wording import Phrase

_ROW = 9.0
_GAP = 6.0
_ROUND_WIDTH = 38.0


def score_blocks(game: Game, look: Look) -> list[Block]:
    """One full page: a player's lists round by round, or a table's points hand by hand."""
    area, is_lists = text_area(look.paper), game.score_sheet == "lists"
    title = title_block(look.say(game.title), look, _said(look, "subtitle"), name_line=is_lists)
    help = paragraph(_said(look, "lists" if is_lists else "hands"), look.style("body"), area.width)
    head = stack([title, help], 1)
    room = (area.width, area.height - head.height - _GAP)
    form = _rounds(look, *room) if is_lists else _hands(look, *room, game.players[1] or 4)
    return [replace(stack([head, form], _GAP - 1), new_page=True)]


def _said(look: Look, block: str, **values: int) -> str:
    return look.say(Phrase("rules/scores", block, values))


def _rounds(look: Look, room: float, height: float) -> Block:
    across = int((room + _GAP) / (_ROUND_WIDTH + _GAP))
    each = (room + _GAP) / across - _GAP
    return beside([_round(n, look, each, height) for n in range(1, across + 1)], _GAP)


def _round(number: int, look: Look, room: float, height: float) -> Block:
    """Rows of four boxes for a quad's letters, over lines for the points."""
    theme, style = look.theme, look.style("label")
    heading = paragraph(_said(look, "round", number=number), look.style("heading"), room)
    rows = int((height - heading.height) / _ROW) - 2
    pitch = (height - heading.height) / (rows + 2)
    items: list[Item] = [heading.at(0, 0)]
    for row in range(rows):
        top, bottom = heading.height + row * pitch + 0.6, heading.height + (row + 1) * pitch - 0.8
        bars = (polyline((room * i / 4, top), (room * i / 4, bottom)) for i in (1, 2, 3))
        outline = sum(bars, rectangle(0, top, room, bottom - top, 1.2))
        items.append(Path(outline, None, theme.line))
    labels = [_said(look, "points"), _said(look, "total")]
    start = min(room * 0.6, max(width(label, style) for label in labels)) + 2
    for row, label in enumerate(labels, rows + 1):
        y = heading.height + row * pitch - 1.6
        items.append(line(label, 0, y, shrunk(label, style, start - 2)))
        items.append(Path(polyline((start, y + 0.8), (room, y + 0.8)), None, theme.soft))
    return Block(room, height, items)


def _hands(look: Look, room: float, height: float, players: int) -> Block:
    theme, style = look.theme, look.style("label")
    rows = int(height / (_ROW * 1.25))
    pitch, first = height / rows, room * 0.08 * max(1, look.scale)
    cell = (room - first) / players / 3
    items: list[Item] = []
    if theme.tint:
        items.append(Path(rectangle(0, pitch, room, pitch), theme.tint))

    def label(text: str, x: float, row: int, most: float) -> Item:
        return centered(text, x, (row + 0.5) * pitch, shrunk(text, style, most - 2))

    def rules(segments: Sequence[tuple[float, float, float, float]], bold: bool) -> Path:
        outline = sum((polyline((a, b), (c, d)) for a, b, c, d in segments), ())
        return Path(outline, None, theme.ink if bold else theme.line, 0.4 if bold else 0.2)

    items.append(label(_said(look, "hand"), first / 2, 1, first))
    items += [label(str(row - 1), first / 2, row, first) for row in range(2, rows)]
    xs = [first + column * cell for column in range(3 * players)]
    for x, block in zip(xs, ("quads", "out", "total") * players, strict=True):
        items.append(label(_said(look, block), x + cell / 2, 1, cell + 1))
    name = _said(look, "name")
    small = shrunk(name, look.style("fine"), 2 * cell)
    items += [line(name, x + 1.5, 3.6 * look.scale, small) for x in xs[::3]]
    thin = [(0, row * pitch, room, row * pitch) for row in range(1, rows)]
    items.append(rules([*thin, *((x, pitch, x, height) for x in xs)], False))
    items.append(
        rules([(0, 2 * pitch, room, 2 * pitch), *((x, 0, x, height) for x in xs[::3])], True)
    )
    items.append(Path(rectangle(0, 0, room, height, 2), None, theme.ink, 0.4))
    return Block(room, height, items)


def score_pages(game: Game, look: Look) -> list[Page]:
    return pour(score_blocks(game, look), look)
