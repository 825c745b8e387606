"""A graph of one figure against a number of cards."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from deckgen.art.themes import WHITE
from deckgen.layout.flow import Block, paragraph, stack
from deckgen.pages.look import Look
from deckgen.scene import Item, Path
from deckgen.scene.geometry import Box, circle, polyline
from deckgen.text import lines
from deckgen.wording import Phrase


@dataclass(frozen=True)
class Graph:
    title: str
    axis: str
    points: Mapping[int, float]
    scale: Literal["plain", "percent", "powers"] = "plain"
    """On a scale of powers, the points are logarithms."""
    level: tuple[float, str] | None = None
    """A dashed line across, and its name."""
    hollow: Collection[int] = ()


def _ticks(low: float, high: float, most: int, least_step: float = 0) -> list[float]:
    """Round numbers, evenly spaced, that span the range."""
    rough = max(least_step, ((high - low) or 1) / most)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = unit * next(size for size in (1, 2, 5, 10) if unit * size >= rough * 0.999)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [i * step for i in range(first, max(last, first + 1) + 1)]


def _label(height: float, step: float, scale: str, look: Look) -> Block:
    """A number of the scale, on the baseline y = 0."""
    style, decimals = look.style("fine"), max(0, -math.floor(math.log10(step) + 1e-9))
    if scale != "powers":
        text = look.locale.number(height, f".{decimals}f")
        if scale == "percent":
            share = look.locale.number(100 * height, f".{max(0, decimals - 2)}f")
            text = look.say(Phrase("facts", "percent", {"number": share}))
        number = lines.line(text, 0, 0, style)
        return Block(number.width, 0, [number])
    ten, small = lines.line("10", 0, 0, style), replace(style, points=style.points * 0.75)
    power = lines.line(str(round(height)).replace("-", "−"), ten.width, -style.size * 0.4, small)
    return Block(ten.width + power.width, 0, [ten, power])


def graph_block(graph: Graph, look: Look, width: float, height: float) -> Block:
    theme, style = look.theme, look.style("fine")
    heights = [*graph.points.values(), *(graph.level or ())[:1]]
    ys = _ticks(min(heights), max(heights), 6, graph.scale == "powers")
    first, last = min(graph.points), max(graph.points)
    labels = [_label(y, ys[1] - ys[0], graph.scale, look) for y in ys]
    left = max(label.width for label in labels) + 1.5
    right = lines.width(graph.level[1], style) + 1.5 if graph.level else 1
    plot = Box(left, 1.5, width - left - right, height - 2 * style.leading - 2.5)

    def at(n: float, value: float) -> tuple[float, float]:
        across = (n - first) / ((last - first) or 1)
        up = (value - ys[0]) / (ys[-1] - ys[0])
        return plot.x + 2 + across * (plot.width - 4), plot.bottom - up * plot.height

    def across(y: float, color: str, weight: float, dash: tuple[float, ...] = ()) -> Path:
        return Path(polyline((plot.x, y), (plot.right, y)), None, color, weight, dash)

    items: list[Item] = []
    for value, label in zip(ys, labels, strict=True):
        y = at(first, value)[1]
        items.append(across(y, theme.line, 0.25 if value == ys[0] else 0.08))
        items.append(label.at(left - 1.5 - label.width, y + style.cap_height / 2))
    for n in (round(n) for n in _ticks(first, last, 10, 1) if first <= n <= last):
        x = at(n, 0)[0]
        items.append(Path(polyline((x, plot.bottom), (x, plot.bottom + 1)), None, theme.line))
        items.append(lines.line(str(n), x, plot.bottom + 0.6 + style.leading, style, "center"))
    items.append(lines.line(graph.axis, plot.center[0], height - 0.6, style, "center"))
    if graph.level:
        y = at(first, graph.level[0])[1]
        items.append(across(y, theme.ink, 0.2, (1, 0.8)))
        items.append(lines.line(graph.level[1], width, y + style.cap_height / 2, style, "right"))
    places = {n: at(n, value) for n, value in graph.points.items()}
    items.append(Path(polyline(*places.values()), None, theme.accent, 0.25))
    radius = min(0.9, plot.width / len(places) * 0.4)
    for n, place in places.items():
        fill = WHITE if n in graph.hollow else theme.accent
        items.append(Path(circle(*place, radius), fill, theme.accent, 0.18))
    title = paragraph(graph.title, replace(look.style("subheading"), color=theme.accent), width)
    return stack([title, Block(width, height, items).unmirrored()], 1)
