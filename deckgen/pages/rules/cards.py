"""A game's rules on cards, to go into the box with a deck."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from deckgen.art.faces import DEFAULT_SEED
from deckgen.decks.model import AnyDeck
from deckgen.errors import OptionError
from deckgen.games.catalog import game_for
from deckgen.games.rulebook import Rulebook, RuleSection, rulebook
from deckgen.layout.flow import Block, paginate, paragraph, stack
from deckgen.messages import Message
from deckgen.pages.credits import credit_line
from deckgen.pages.figures.drawing import figure_block
from deckgen.pages.look import Look
from deckgen.pages.rules.parts import about, card_width, example_block, section_words, text_lines
from deckgen.pages.rules.setup import setup_block
from deckgen.scene import Item, Symbol
from deckgen.scene.geometry import Box
from deckgen.text.lines import line, shrunk
from deckgen.units import CardShape
from deckgen.wording import Phrase

_SMALLEST_SCALE = 0.74
"""Rules in 8 points, and the words beside examples in 7."""
_SMALLEST_AREA = (30, 36)
_RIM = 1.2
_CARD = 12.0
_PICTURE_SHARES = (1, 0.9, 0.8, 0.68)
"""Pictures get smaller where that saves a card."""
_SPACE = 1.6


def rules_cards(deck: AnyDeck, shape: CardShape, look: Look) -> list[Symbol]:
    """The rules of a deck's usual game, each card in a box like that of a face."""
    return card_symbols(rulebook(game_for(deck), deck, DEFAULT_SEED), shape, look)


def card_symbols(book: Rulebook, shape: CardShape, look: Look) -> list[Symbol]:
    """Each in a box from (0, 0) to the shape's size, like a face."""
    look = replace(look, scale=_SMALLEST_SCALE * max(1, min(shape.width, shape.height / 1.3) / 66))
    area = _area(shape, look)
    if area.width < _SMALLEST_AREA[0] or area.height < _SMALLEST_AREA[1]:
        raise OptionError(
            Message(
                "These cards are too small to carry the rules in type that can be read. "
                "Use 41x63mm or more, or 65mm if they are round; or print a rules sheet."
            ),
            "card_size",
        )
    sizes = (min(_CARD * look.scale, area.height / 5) * share for share in _PICTURE_SHARES)
    contents = min((paginate(_blocks(book, look, area, card), area, 0) for card in sizes), key=len)
    title, cards = look.say(book.game.title), []
    for number, content in enumerate(contents, 1):
        text = stack(content)
        # Short text sits in the middle of a round card, which has no top to start from.
        top = area.y + (area.height - text.height) / 2 * (not shape.is_rectangle)
        count = Phrase("rules/common", "card_number", {"number": number, "count": len(contents)})
        labels = _labels(title if number > 1 else "", look.say(count), shape, area, look)
        cards.append(Symbol(look.directed([text.at(area.x, top), *labels], shape.width)))
    return cards


def _labels(title: str, count: str, shape: CardShape, area: Box, look: Look) -> Iterator[Item]:
    """Which game a card belongs to, and its number."""
    style = replace(look.style("caption"), points=9.5 * look.scale)
    middle, foot = shape.width / 2, area.bottom + style.leading * 1.1
    if not shape.is_rectangle:
        yield line(count, middle, foot, style, "center")
        if title:
            fitted = shrunk(title, style, area.width * 0.68)
            yield line(title, middle, area.y - style.size * 0.6, fitted, "center")
    else:
        yield line(count, area.right, foot, style, "right")
        if title:
            yield line(title, area.x, foot, shrunk(title, style, area.width - 14 * look.scale))


def _area(shape: CardShape, look: Look) -> Box:
    """Where the rules go. Under it, and over it on a round card, is a line for title and number."""
    inside = Box(0, 0, shape.width, shape.height).inset(shape.safe + _RIM)
    if shape.is_rectangle:
        return inside._replace(height=inside.height - 5.2 * look.scale)
    width = height = inside.height * 0.72
    return Box((shape.width - width) / 2, (shape.height - height) / 2, width, height)


def _blocks(book: Rulebook, look: Look, area: Box, card: float) -> Iterator[Block]:
    """The set-up shares the first card with the title, so that the rule can have its own."""
    rule, setup, *others = book.brief().sections
    opening = [*_title(book, look, area.width), *_words(setup, look, area.width)]
    yield from opening
    yield _table(book, setup, look, area, card, area.height - stack(opening).height % area.height)
    for section in (rule, *others):
        blocks = _words(section, look, area.width)
        for first, *rest in _pictures(book, section, look, area, card):
            blocks += [replace(first, space=_SPACE), *rest]
        is_short = stack(blocks).height <= area.height
        yield from (replace(block, keep=block.keep or is_short) for block in blocks[:-1])
        yield blocks[-1]
    if credit := look.say(book.game.credit):
        yield replace(paragraph(credit, look.style("reason"), area.width), space=_SPACE)


def _title(book: Rulebook, look: Look, width: float) -> Iterator[Block]:
    title, large = look.say(book.game.title), replace(look.style("title"), points=18 * look.scale)
    yield paragraph(title, shrunk(max(title.split(), key=len, default=""), large, width), width)
    yield paragraph(about(book, look), look.style("reason"), width)
    yield replace(paragraph(look.say(book.game.summary), look.style("strong"), width), space=0.8)
    if credit := credit_line([book.deck], look):
        soft = replace(look.style("reason"), color=look.theme.soft)
        yield replace(paragraph(credit, soft, width), space=0.8)


def _words(section: RuleSection, look: Look, width: float) -> list[Block]:
    heading, *texts = chain(*section_words(section, look, width))
    return [replace(heading, space=_SPACE), *texts]


def _table(
    book: Rulebook, setup: RuleSection, look: Look, area: Box, card: float, left: float
) -> Block:
    """The set-up picture: smaller if it then fits what is `left` of the card, else on the next."""
    cards = (card_width(book, card * share) for share in (0.9, 0.8, 0.7))
    pictures = [setup_block(book, setup.table, look, area.width, size, low=True) for size in cards]
    picture = next((p for p in pictures if p.height + _SPACE <= left), pictures[0])
    return replace(_centered(picture.within(area.width, area.height), area.width), space=_SPACE)


def _centered(block: Block, width: float) -> Block:
    return stack([Block(width, 0), block], align="center")


def _pictures(
    book: Rulebook, section: RuleSection, look: Look, area: Box, card: float
) -> Iterator[list[Block]]:
    width = area.width
    for example in section.examples:
        yield [example_block(book, example, look, width, card)]
    step = section.worked
    if step and step.figure and step.text:
        # A long row wraps, and its words may go on to the next card.
        is_row = not section.board
        figure = replace(step.figure, arrangement="table") if is_row else step.figure
        drawn = figure_block(figure, look, width, card).within(width, area.height * 0.75)
        drawn = drawn if is_row else _centered(drawn, width)
        heading = (
            [paragraph(look.say(step.heading), look.style("label"), width)] if step.heading else []
        )
        first, *rest = text_lines(look.say(step.text), look.style("reason"), width)
        yield [replace(stack([*heading, drawn], 1.2), keep=True), replace(first, space=1.2), *rest]
