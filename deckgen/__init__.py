"""deckgen prints the card games of finite geometry, and puzzle sheets with computed keys.

Each command is a function of the same name and options:

    deckgen.deck("set", paper="a4").save("set.pdf")
    deckgen.puzzle("find", cards=9, answers=4, seed="monday").puzzles[0].answers
"""

from deckgen.errors import (
    CardError,
    CodeError,
    DeckgenError,
    InputError,
    LimitError,
    NoPuzzleError,
    OptionError,
    OutputError,
)
from deckgen.without_pillow import let_reportlab_load as _let_reportlab_load

_let_reportlab_load()

__version__ = "1.1.0"
__all__ = [
    "BookResult",
    "BoxResult",
    "CalibrateResult",
    "Card",
    "CardError",
    "CheckResult",
    "CodeError",
    "DeckResult",
    "DeckgenError",
    "FactsResult",
    "InputError",
    "LimitError",
    "ListResult",
    "MarkResult",
    "NoPuzzleError",
    "OptionError",
    "OutputError",
    "Puzzle",
    "PuzzleResult",
    "RulesResult",
    "Sheet",
    "ShowResult",
    "SolveResult",
    "Student",
    "book",
    "box",
    "calibrate",
    "card",
    "check",
    "deck",
    "dimension",
    "excluded",
    "facts",
    "fits",
    "groups",
    "list",
    "mark",
    "puzzle",
    "rules",
    "show",
    "solve",
    "span",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deckgen.commands.book import BookResult, book
    from deckgen.commands.box import BoxResult, box
    from deckgen.commands.calibrate import CalibrateResult, calibrate
    from deckgen.commands.check import CheckResult, check
    from deckgen.commands.deck import deck
    from deckgen.commands.deck.results import DeckResult
    from deckgen.commands.facts import FactsResult, facts
    from deckgen.commands.listing import ListResult
    from deckgen.commands.listing import listing as list
    from deckgen.commands.mark import mark
    from deckgen.commands.mark.results import MarkResult
    from deckgen.commands.puzzle import puzzle
    from deckgen.commands.rules import RulesResult, rules
    from deckgen.commands.show import ShowResult, show
    from deckgen.commands.solve import SolveResult, solve
    from deckgen.computing import card, dimension, excluded, fits, groups, span
    from deckgen.handouts.results import PuzzleResult
    from deckgen.output.cards import Card
    from deckgen.output.puzzles import Puzzle, Sheet, Student
else:

    def __getattr__(name: str) -> object:
        """A job loads when it is first used, so that each command pays only for itself."""
        if name not in __all__:
            raise AttributeError(f"module 'deckgen' has no attribute {name!r}")
        from deckgen.commands import public

        return public(name)

    def __dir__() -> object:
        return [*__all__, "__version__"]
