"""The pieces that a rules sheet and rules cards share: words and examples."""

from dataclasses import replace

from deckgen.decks.model import Deck
from deckgen.games.examples import Example
from deckgen.games.rulebook import Rulebook, RuleSection
from deckgen.layout.flow import Block, beside, paragraph, stack
from deckgen.pages.figures.cells import cell_size
from deckgen.pages.figures.drawing import figure_block
from deckgen.pages.look import Look
from deckgen.text.lines import Style, wrap
from deckgen.wording import Phrase

_ROUND_CARD = 3.0
"""How many ordinary cards wide a Spot it! card is drawn, whatever its order."""
_GAP = 3.0


def about(book: Rulebook, look: Look, deck: str = "") -> str:
    """'2 to 4 players · 64 cards'."""
    values = {"players": book.players, "needs": book.needs, "deck": deck}
    return look.say(Phrase("rules/common", "about", values))


def section_words(section: RuleSection, look: Look, width: float) -> list[list[Block]]:
    """The lines of the heading and of each paragraph, numbered where they are steps to follow."""
    heading = paragraph(look.say(section.heading), look.style("heading"), width)
    parts = [[replace(heading, keep=True, space=3.6 * look.scale)]]
    indent = 5.2 * look.scale if section.numbered else 0
    mark = replace(look.style("strong"), color=look.theme.accent)
    for number, text in enumerate(look.say(section.text).split("\n\n"), 1):
        first, *rest = text_lines(text, look.style("body"), width, indent)
        marks = paragraph(f"{number}.", mark, width).items if section.numbered else ()
        space = (0.9 if number > 1 else 0.2) * look.scale
        parts.append([replace(first, items=[*marks, *first.items], space=space), *rest])
    return parts


def text_lines(text: str, style: Style, width: float, indent: float = 0) -> list[Block]:
    """A paragraph that stays in one piece, unless it is too long for a whole page or card."""
    rows = [paragraph(row, style, width) for row in wrap(text, style, width - indent)]
    return [Block(width, row.height, [row.at(indent, 0)], keep=row is not rows[-1]) for row in rows]


def card_width(book: Rulebook, card: float) -> float:
    """What to ask of a figure of this deck, where an ordinary card would be `card` wide."""
    if isinstance(book.deck, Deck):
        return card
    return card * _ROUND_CARD / cell_size(book.deck, (), 1)[0]


def example_block(book: Rulebook, example: Example, look: Look, width: float, card: float) -> Block:
    """The verdict, the cards, and why. A symbol that is called goes beside the cards."""
    called = [figure_block(example.symbol, look, width / 5, card)] if example.symbol else []
    room = width - sum(symbol.width + _GAP + 1 for symbol in called)
    cards = figure_block(example.figure, look, room, card_width(book, card))
    verdict = paragraph(look.say(example.verdict), look.style("label"), width)
    reason = paragraph(look.say(example.reason), look.style("reason"), width)
    return stack([verdict, beside([cards, *called], _GAP, "center"), reason], 1.1 * look.scale)
