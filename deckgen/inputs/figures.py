"""Cards as a user types them, and the options that arrange them as a figure."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from deckgen import units
from deckgen.decks.families import is_spot
from deckgen.decks.grid import MOST_PLACES, has_grid
from deckgen.decks.model import AnyDeck, Deck
from deckgen.document.model import Arranged
from deckgen.engine.figures import Cell, Figure
from deckgen.errors import CardError, OptionError, blaming, listed, quoted
from deckgen.inputs.chosen import ChosenDeck, chosen_of
from deckgen.messages import Message, joined
from deckgen.options import CardName, Length, Option, Unless, refuse_inapplicable

Layout = Literal["row", "grid", "square", "fano"]

_BLANK = "?"
_SMALLEST = 3.0
_NO_ROWS = Unless(
    lambda layout: layout not in (None, "row"),
    says="{--columns} is for {--layout:row}, not {layout}.",
)
_NO_VECTORS = Unless(
    lambda chosen: chosen.is_spot, says="{chosen.name} cards have no vectors. Leave out {--as}."
)
_NO_GRID = Unless(
    lambda chosen, layout, value: (
        not chosen.is_spot and value == "dots" and layout not in (None, "grid")
    ),
    says="{--as:dots} is for {--layout:grid}, not {layout}.",
)
_LINES = Unless(
    lambda chosen, layout: chosen.is_spot and layout == "fano",
    says="{chosen.name} cards are the plane's lines, and take no {--labels}.",
)


def layouts_for(chosen: ChosenDeck, order: int | None) -> tuple[Layout, ...]:
    """Those that some cards of the deck can have, as far as can be told before it is opened."""
    if chosen.is_spot:
        is_fano = order == 2 or chosen.name == "baby-spot-it"
        return ("row", "fano") if is_fano else ("row", "square")
    has_items = chosen.is_file or "match" in chosen.rules
    return ("row", "grid", "square", "fano") if has_items else ("row", "grid", "square")


@dataclass(frozen=True, kw_only=True)
class FigureOptions:
    layout: Annotated[
        Layout | None,
        Option("In a row, on the deck's grid, in a 4×4 square, or on the Fano plane.", main=True),
    ] = None
    as_: Annotated[
        Literal["faces", "vectors", "dots"],
        Option("Draw the cards' faces, their bits or digits, or (on the grid) dots."),
        _NO_VECTORS,
        _NO_GRID,
    ] = "faces"
    labels: Annotated[bool, Option("Letter the cards.", main=True), _LINES] = False
    columns: Annotated[
        int | None, Option("Start a new row after this many cards.", least=1), _NO_ROWS
    ] = None
    card_width: Annotated[
        Length | None, Option("How wide a card is drawn, such as 25mm.", metavar="LENGTH")
    ] = None


def typed_cards(deck: AnyDeck, texts: Iterable[CardName]) -> list[int]:
    from deckgen.decks.parsing import parse_cards

    with blaming("cards"):
        return parse_cards(deck, texts)


def labels_for(count: int) -> list[str]:
    """Letters for some typed cards, or numbers where the letters would run out."""
    from deckgen.engine.model import LABELS

    return [*LABELS[:count]] if count <= len(LABELS) else [str(i + 1) for i in range(count)]


def open_figure(
    typed: Sequence[CardName], deck: AnyDeck, options: FigureOptions, highlight: Sequence[str] = ()
) -> tuple[tuple[Cell, ...], Arranged, float | None]:
    """The typed cards, or else the whole deck; their arrangement; and a card's width, if given."""
    texts = [str(text).strip() for text in typed]
    named = iter(typed_cards(deck, (text for text in texts if text != _BLANK)))
    cards = [None if text == _BLANK else next(named) for text in texts] or list(deck.cards)
    layout = options.layout or _usual_layout(deck, options, is_whole=not typed)
    refuse_inapplicable(options, layout=layout, chosen=chosen_of(deck))
    _check(deck, cards, layout)
    shown: Literal["bits", "face"] = "bits" if options.as_ == "vectors" else "face"
    lettered = zip(cards, labels_for(len(cards)), strict=True)
    row = Figure(deck, "row", tuple(Cell(card, label, "", shown) for card, label in lettered))
    (row,) = highlighted([row], highlight)
    cells = row.cells if options.labels else tuple(replace(c, label="") for c in row.cells)
    width = card_width_of(options.card_width)
    figure = Figure(deck, "table" if layout == "row" else layout, cells)
    if layout == "fano":
        return cells, _on_fano_plane(figure), width
    return cells, Arranged(figure, options.columns, options.as_ == "dots"), width


def highlighted(figures: Sequence[Figure], names: Sequence[str]) -> list[Figure]:
    """The figures with a ring round each card that is named, by its label or as itself."""
    rings = {place for name in names for place in _places_of(name, figures)}
    return [
        replace(
            figure,
            cells=tuple(
                replace(cell, mark="answer") if (i, j) in rings else cell
                for j, cell in enumerate(figure.cells)
            ),
        )
        for i, figure in enumerate(figures)
    ]


def _places_of(name: str, figures: Sequence[Figure]) -> list[tuple[int, int]]:
    cells = {(i, j): cell for i, f in enumerate(figures) for j, cell in enumerate(f.cells)}
    meant: dict[AnyDeck, int] = {}
    for deck in {figure.deck for figure in figures}:
        with suppress(CardError):
            (meant[deck],) = typed_cards(deck, [name])
    found = [place for place, cell in cells.items() if cell.label == name.upper()] or [
        (i, j)
        for (i, j), cell in cells.items()
        if (cell.shown != "symbol" and cell.card == meant.get(figures[i].deck, -1))
        or (name == _BLANK and cell.card is None)
    ]
    if not found:
        labels = sorted({cell.label for cell in cells.values() if cell.label})
        missing = Message("{name} is not in the figure.", name=quoted(name))
        advice = (
            Message(
                "Give one of the labels {labels}, or the code of a card in it.",
                labels=listed(labels),
            )
            if 0 < len(labels) <= 30
            else Message("Give the code of a card in it.")
        )
        raise OptionError(joined([missing, advice]), "highlight")
    return found


def _usual_layout(deck: AnyDeck, options: FigureOptions, is_whole: bool) -> Layout:
    suits_grid = isinstance(deck, Deck) and has_grid(deck) and len(deck.cards) > 8
    fills_grid = suits_grid and is_whole and not options.columns
    return "grid" if fills_grid or options.as_ == "dots" else "row"


def _check(deck: AnyDeck, cards: Sequence[int | None], layout: Layout) -> None:
    if layout == "grid" and None in cards:
        raise OptionError(
            Message("A blank card has no place on the grid. Use {--layout:row}."), "cards"
        )
    if layout == "grid" and not (isinstance(deck, Deck) and has_grid(deck)):
        raise OptionError(
            Message(
                "{deck} has no grid: attribute decks of up to {most_places} cards do. Use "
                "{--layout:row}.",
                deck=deck.name,
                most_places=MOST_PLACES,
            ),
            "layout",
        )
    if layout == "square" and len(cards) != 16:
        raise OptionError(
            Message("{--layout:square} takes 16 cards, not {cards}.", cards=len(cards)), "layout"
        )


def card_width_of(card_width: Length | None) -> float | None:
    if card_width is None:
        return None
    with blaming("card_width"):
        width = units.length(card_width)
        if width < _SMALLEST:
            raise OptionError(
                Message(
                    "{--card-width} must be at least {smallest:g} mm. For inches: 1in.",
                    smallest=_SMALLEST,
                )
            )
    return width


def _on_fano_plane(figure: Figure) -> Arranged:
    """Attribute cards are its points, and Spot it! cards its lines."""
    from deckgen.decks.fano import fano_points

    deck = figure.deck
    cells = {cell.card: cell for cell in figure.cells}
    points = fano_points(deck, [card for card in cells if card is not None])
    if not is_spot(deck):
        placed = tuple(cells.get(point, Cell(None)) if point else Cell(None) for point in points)
        return Arranged(replace(figure, cells=placed))
    placed = tuple(Cell(point, shown="symbol") for point in points)
    chosen = [deck.points(card) for card in cells if card is not None]
    bold = [{points.index(point) + 1 for point in line} for line in chosen if len(chosen) < 7]
    return Arranged(replace(figure, cells=placed), bold_lines=bold)
