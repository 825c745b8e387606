"""What the puzzles on Spot it! decks share: levels, examples and typed symbols."""

import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any

from deckgen.engine.figures import Cell, Figure, Step
from deckgen.engine.model import Answer, Puzzle, Wrong
from deckgen.engine.responses import NameSymbols
from deckgen.engine.settings import LEVELS, Level
from deckgen.errors import quoted
from deckgen.wording import Phrase

if TYPE_CHECKING:
    from deckgen.decks.spot import SpotDeck


class SpotPuzzle(Puzzle["SpotDeck"]):
    """A puzzle on a Spot it! deck. Its answers are places in the deck's `symbols`."""

    on_spot_decks = True

    @classmethod
    def levels(cls, deck: "SpotDeck") -> Mapping[Level, Any]:
        """A level picks the deck's order, which only the built-in pictures leave free."""
        is_free = deck.name == "spot-it" and not deck.own
        return dict.fromkeys(LEVELS if is_free else LEVELS[1:2]) if len(deck.cards) > 1 else {}

    @property
    def effort(self) -> float:
        return len(self.table) * (self.deck.order + 1)

    @property
    def response(self) -> NameSymbols:
        seen = {point for card in self.table for point in self.deck.points(card)}
        return NameSymbols(len(self.solved.answers[0]), self.deck, tuple(sorted(seen)))

    def word(self, point: int) -> str:
        return self.deck.symbols[point].word

    def spell(self, answer: Answer) -> list[str]:
        return [self.deck.symbols[point].name for point in answer]

    def respell(self, words: Sequence[str]) -> list[str]:
        return self.spell(tuple(self.typed_symbols(words)))

    def brief(self) -> Phrase:
        return self.shared_phrase("symbols", symbols=list(map(self.word, self.solved.answers[0])))

    def shared(self, first: int, second: int) -> int:
        (point,) = set(self.deck.points(first)) & set(self.deck.points(second))
        return point

    @abstractmethod
    def spoils(self, pair: set[int]) -> bool:
        """Whether showing these two cards and their symbol would give the answer away."""

    def examples(self, sheet: Sequence[Puzzle]) -> tuple[Step, ...]:
        """Two cards and their symbol, if there are two that spoil no puzzle of the sheet."""
        puzzles = [p for p in (self, *sheet) if isinstance(p, SpotPuzzle) and p.deck is self.deck]
        for pair in combinations(self.deck.cards, 2):
            if not any(puzzle.spoils(set(pair)) for puzzle in puzzles):
                return (self._example(*pair),)
        return ()

    def _example(self, first: int, second: int) -> Step:
        symbol = self.shared(first, second)
        cells = (Cell(first), Cell(second), Cell(symbol, mark="answer", shown="symbol"))
        text = Phrase("kinds/spot", "shared", {"symbol": self.word(symbol)})
        return Step(None, Figure(self.deck, "row", cells), text)

    def typed_symbols(self, words: Sequence[str]) -> list[int]:
        """Another language is tried only if this fails, or names a symbol that is out of sight."""
        from deckgen.engine.typed_symbols import in_other_words

        right = set(self.solved.answers[0])
        try:
            points = self._in_own_words(words)
        except Wrong:
            if not (points := in_other_words(self.deck, words, right)):
                raise
        else:
            if not self.deck.own and not set(points) <= {*right, *self.response.among}:
                others = in_other_words(self.deck, words, right)
                points = others if others and set(others) <= right else points
        if twice := [point for point in points if points.count(point) > 1]:
            raise self.shared_objection("twice", what=self.word(twice[0]))
        return points

    def _in_own_words(self, words: Sequence[str]) -> list[int]:
        """A name may hold commas or spaces itself, so the longest run of words that is one wins."""
        from deckgen.decks.parsing import words_of

        def loose(text: str) -> str:
            return " ".join(sorted(word for word in words_of(text) if word != "and"))

        def exact(text: str) -> str:
            return ",".join(part.strip() for part in re.split("[,;，；、،؛]", text) if part.strip())

        # A key parts names with semicolons where they hold commas or "and".
        words = exact(",".join(words)).split(",")

        names = [
            (name, point) for point, symbol in enumerate(self.deck.symbols) for name in symbol.names
        ]
        right = self.solved.answers[0]
        # Where two symbols answer to one name, the solver has the benefit of the doubt.
        names.sort(key=lambda pair: pair[1] in right)
        loosely = {loose(name): point for name, point in names if loose(name)}
        exactly = {exact(name): point for name, point in names}
        points: list[int] = []
        start = 0
        while start < len(words) and len(points) <= len(right):
            runs = [
                (end, ",".join(words[start:end]))
                for end in range(start + 1, min(start + 8, len(words)) + 1)
            ]
            found = [(end, exactly[run]) for end, run in runs if run in exactly][::-1]
            found += [(end, loosely[loose(run)]) for end, run in runs if loose(run) in loosely]
            if not found:
                raise self.shared_objection("no_symbol", word=quoted(words[start]))
            start, point = found[0]
            points.append(point)
        return points
