"""A deck's facts as a sheet: tables, a gallery of groups, and graphs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from deckgen.decks.families import is_spot
from deckgen.decks.model import Deck
from deckgen.engine.figures import Cell, Figure
from deckgen.games.specimens import specimen
from deckgen.layout.fitting import on_fewest_pages
from deckgen.layout.flow import Block, beside, flowed, paragraph, pour, stack, text_area, zoom
from deckgen.layout.page_frame import footer, title_block
from deckgen.pages.facts.graphs import Graph, graph_block
from deckgen.pages.facts.tables import FactTable, FactWords, Row
from deckgen.pages.figures.drawing import figure_block
from deckgen.pages.look import Look
from deckgen.scene import Item, Page, Path
from deckgen.scene.geometry import polyline, rectangle
from deckgen.text import lines

if TYPE_CHECKING:
    from deckgen.decks.spot import SpotDeck

_GUTTER = 9.0
_SPACE = 5.0
_APART = 4.0
_SORTS = ("quads_by_type", "sets_by_attributes_that_differ", "minimal_matches_by_size")
_MOST_SPECIMENS = 16
_LARGEST_PLANE = 183
_SIZES = ((1.2, 19), (1.15, 15), (1.1, 12.4), (1.1, 9.3), (1.0, 9.3), (0.95, 9.3), (0.88, 8))
"""The scale of the type and the width of a card, from roomy to tight."""


def facts_sheet(words: FactWords) -> list[Page]:
    """On as few pages as smaller type and cards allow."""
    look = words.look.in_columns()
    width, sizes = text_area(look.paper).width, _SIZES if zoom(look.paper) >= 0.85 else _SIZES[:-2]
    tries = (_blocks(replace(words, look=replace(look, scale=s)), width, card) for s, card in sizes)
    return pour(on_fewest_pages(tries, look.paper), look, footer(look, [words.say("method")]))


def _blocks(words: FactWords, width: float, card: float) -> list[Block]:
    look, deck = words.look, words.deck
    across = 2 if width >= 150 else 1
    room = (width + _GUTTER) / across - _GUTTER
    wide, narrow = [], []
    for table in words.tables():
        if table.name in _SORTS and isinstance(deck, Deck) and len(table.rows) <= _MOST_SPECIMENS:
            wide.append(_gallery(table, deck, words, width, card))
        else:
            narrow.append(_table_block(table, look, room))
    graphs = [graph_block(graph, look, room, 46 * look.scale) for graph in _graphs(words)]
    if len(graphs) == across:
        wide.insert(0, beside(graphs, _GUTTER, "bottom"))
    else:
        narrow += graphs
    if is_spot(deck) and len(deck.symbols) <= _LARGEST_PLANE:
        wide.append(_plane(deck, words, width))
    most = text_area(look.paper).height - 25
    body = [*(narrow if across == 1 else _columns(narrow, across, most)), *wide]
    return [title_block(words.say("title"), look), *(replace(b, space=_SPACE) for b in body)]


def _columns(blocks: Sequence[Block], across: int, most: float) -> Iterator[Block]:
    """Each block goes under the shortest column, until a page is full."""
    columns: list[list[Block]] = [[] for _ in range(across)]
    for block in blocks:
        shortest = min(columns, key=lambda column: stack(column, _SPACE).height)
        if shortest and stack([*shortest, block], _SPACE).height > most:
            yield beside([stack(column, _SPACE) for column in columns], _GUTTER)
            columns = [[block], *([] for _ in columns[1:])]
        else:
            shortest.append(block)
    yield beside([stack(column, _SPACE) for column in columns if column], _GUTTER)


def _under_heading(heading: str, note: str, content: Block, look: Look, width: float) -> Block:
    style = replace(look.style("subheading"), color=look.theme.accent)
    head = stack([paragraph(heading, style, width), paragraph(note, look.style("small"), width)])
    return stack([head, content], 1.2)


def _table_block(table: FactTable, look: Look, width: float) -> Block:
    """Figures go flush right. The column of labels, or of lists, wraps if it must."""
    plain, bold = look.style("small"), replace(look.style("small"), weight="bold")
    rows = [row for row in (table.columns, *table.rows) if row]
    count = max(map(len, rows))
    widths = [
        max(lines.width(row[i], bold) for row in rows if row[i:]) + 0.01 for i in range(count)
    ]
    giving = count - 1 if table.lists else 0
    spare = width - sum(widths) - 3 * (count - 1)
    widths[giving] = max(8, widths[giving] + (spare if table.lists else min(0, spare)))
    gap = max(3, (width - sum(widths)) / max(1, count - 1))

    # Units stay under units when the page is mirrored.
    figures: lines.Align = "left" if look.locale.is_right_to_left else "right"

    def row_block(row: Row, is_head: bool) -> Block:
        cells = [
            paragraph(
                cell,
                bold if is_head or (i and not table.columns and not table.lists) else plain,
                widths[i],
                figures if i and not table.lists else "left",
            )
            for i, cell in enumerate(row)
        ]
        block = beside(cells, gap)
        y = block.height + 0.6
        color, weight = (look.theme.ink, 0.25) if is_head else (look.theme.line, 0.08)
        rule = Path(polyline((0, y), (max(width, block.width), y)), None, color, weight)
        return Block(max(width, block.width), y, [block.at(0, 0.3), rule])

    body = stack([row_block(row, row is table.columns) for row in rows]).within(width)
    return _under_heading(table.heading, table.note, body, look, width)


def _gallery(table: FactTable, deck: Deck, words: FactWords, width: float, card: float) -> Block:
    """A table of sorts of group, with one of each drawn over its count."""
    look, entries = words.look, []
    for sort, (_, count, share) in zip(words.facts[table.name], table.rows, strict=True):
        drawn = figure_block(
            Figure(deck, "row", tuple(map(Cell, specimen(deck, sort)))), look, width, card
        )
        y = 3.8 * look.scale
        name = lines.line(words.say(f"{table.name}_example", key=sort), 0, y, look.style("label"))
        number = lines.line(
            words.say("count_and_share", number=count, share=share),
            name.width + 2,
            y,
            look.style("small"),
        )
        entries.append(stack([Block(number.x + number.width, y + 1.5, [name, number]), drawn]))
    if not deck.has_items:
        # Groups of one size line up in even columns.
        across = max(1, int((width + _APART) / (max(entry.width for entry in entries) + _APART)))
        across = math.ceil(len(entries) / math.ceil(len(entries) / across))
        pitch = (width + (_GUTTER if across == 2 else _APART)) / across
        entries = [replace(entry, width=pitch - _APART) for entry in entries]
        rows = [beside(entries[i : i + across], _APART) for i in range(0, len(entries), across)]
        drawn = replace(stack(rows, 2), width=width)
    else:
        drawn = flowed(entries, width, _APART + 2, 2)
    return _under_heading(table.heading, table.note, drawn, look, width)


def _graphs(words: FactWords) -> Iterator[Graph]:
    facts, axis = words.facts, words.say("cards_axis")
    if chances := facts.get("chance_that_n_cards_match"):
        yield from _match_graphs(chances, words)
    elif chances := facts.get("chance_of_no_group_in_n_cards"):
        some = {min(chances) - 1: 0.0} | {n: float(1 - p) for n, p in chances.items()}
        yield Graph(words.say("some_graph"), axis, some, "percent")
    elif averages := facts.get("average_groups_in_n_cards"):
        points = {n: float(average) for n, average in averages.items()}
        yield Graph(words.say("average_graph"), axis, points)


def _match_graphs(chances: dict[int, Fraction], words: FactWords) -> Iterator[Graph]:
    """P(n) settles so fast that only a close view, and a scale of powers of ten, show how."""
    cards, axis = len(words.deck.cards), words.say("cards_axis")
    size, is_zoomed = 2 ** words.facts["most_cards_with_no_match"], cards > 16
    shown = {n: p for n, p in chances.items() if 3 <= n <= cards - 3 or not is_zoomed}
    title = words.say("match_graph", zoomed=is_zoomed, last=max(shown))
    points = {n: float(p) for n, p in shown.items()}
    yield Graph(title, axis, points, level=(1 / size, f"1/{size}"))
    if is_zoomed:
        gaps = {n: p - Fraction(1, size) for n, p in chances.items() if p * size != 1}
        powers = {
            n: math.log10(abs(g.numerator)) - math.log10(g.denominator) for n, g in gaps.items()
        }
        below = [n for n, gap in gaps.items() if gap < 0]
        title, axis = (words.say(block, size=size) for block in ("gap_graph", "gap_axis"))
        yield Graph(title, axis, powers, "powers", hollow=below)


def _plane(deck: "SpotDeck", words: FactWords, width: float) -> Block:
    """Which symbol is on which card. Sorted by their symbols, the rows show the plane's pattern."""
    theme, count = words.look.theme, len(deck.symbols)
    cell = min(12, min(width, 132 * words.look.scale) / count)
    rows = [deck.points(card) for card in deck.cards]
    # The symbols of the first card come first, then those of each card through its first symbol.
    pencil = [row for row in rows if rows[0][0] in row]
    seen = dict.fromkeys([*(point for row in pencil for point in row), *range(count)])
    column = {point: place for place, point in enumerate(seen)}
    marks = [
        segment
        for y, row in enumerate(sorted(sorted(map(column.__getitem__, row)) for row in rows))
        for x in row
        for segment in rectangle((x + 0.08) * cell, (y + 0.08) * cell, cell * 0.84, cell * 0.84)
    ]
    right, bottom = count * cell, len(rows) * cell
    mesh = [polyline((i * cell, 0), (i * cell, bottom)) for i in range(count + 1)]
    mesh += [polyline((0, i * cell), (right, i * cell)) for i in range(len(rows) + 1)]
    items: list[Item] = [
        Path(sum(mesh, ()), None, theme.line, 0.06),
        Path(tuple(marks), theme.accent),
    ]
    picture = stack([Block(width, 1), Block(right, bottom, items).unmirrored()], align="center")
    heading, note = words.say("incidence_heading"), words.say("incidence_note")
    return _under_heading(heading, note, picture, words.look, width)
