"""What every kind of puzzle fills in, and what every puzzle can do.

A puzzle is a description of what its sheet shows: a deck, a table of lettered cards, some given
cards and a few numbers. Making one solves it, so a key never depends on how it was dealt.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self, TypeVar

from deckgen.decks.model import AnyDeck, Deck
from deckgen.engine import codes
from deckgen.engine.figures import Cell, Instructions, Mark, Question, Step
from deckgen.engine.responses import Need, Response
from deckgen.engine.settings import Level, Settings
from deckgen.errors import NoPuzzleError, spans
from deckgen.messages import Message
from deckgen.rng import Rng
from deckgen.wording import Phrase, built_in

if TYPE_CHECKING:
    from typing_extensions import TypeVar as Defaulted

    # With its default, a plain `Puzzle` is one on any deck.
    D = Defaulted("D", bound=AnyDeck, default=AnyDeck, covariant=True)
else:
    D = TypeVar("D")

KINDS = "deckgen.kinds"
LABELS = (*ascii_uppercase, *("A" + letter for letter in ascii_uppercase))
_COMMA = re.compile("[,，、،]")

Localize = Callable[[Deck], Deck]
"""Puts a deck into a theme's or a translation's words."""
Choices = dict[str, Sequence[Any] | None]
"""The settings that a puzzle takes, each with its possible values where they are known."""
Answer = tuple[int, ...]
"""An answer in a kind's own terms; most often places on the table."""


def as_it_is(deck: Deck) -> Deck:
    return deck


@dataclass(frozen=True, slots=True)
class PuzzleCard:
    label: str
    role: Literal["table", "given", "choice"]
    card: int
    code: str
    position: tuple[int, int] | int | None = None
    """A row and a column, or a point of the Fano plane, counted from 1."""


@dataclass(frozen=True, slots=True)
class Solved:
    answers: Sequence[Answer]
    ways: int = 1
    """How many different complete solutions there are. `answers` may hold only the first."""
    counted: bool = True
    """False if the search stopped early, so that there are at least that many."""

    @property
    def is_unique(self) -> bool:
        return self.ways == 1 and self.counted


@dataclass(frozen=True, slots=True)
class Verdict:
    right: bool
    reason: Phrase

    def __bool__(self) -> bool:
        return self.right

    def __str__(self) -> str:
        return built_in().say(self.reason)


class Wrong(Exception):
    """Ends the check of an answer, with the reason."""

    def __init__(self, reason: Phrase) -> None:
        self.reason = reason


@dataclass(frozen=True, eq=False, repr=False)
class Puzzle(ABC, Generic[D]):
    """One puzzle. Each task of each kind is a subclass, which fills in the first two parts."""

    deck: D
    table: tuple[int, ...] = ()
    given: tuple[int, ...] = ()
    numbers: tuple[int, ...] = ()
    localize: Localize = as_it_is
    solved: Solved = field(init=False)

    # The task. Its class methods make puzzles, so like `__init__` they may take a covariant deck.

    kind: ClassVar[str]
    """Its module's name, with hyphens for underscores."""
    task: ClassVar[str | None] = None
    number: ClassVar[int]
    """Stands for the task in codes. It never changes and is never used again."""
    on_spot_decks: ClassVar[bool] = False
    shows_other_decks: ClassVar[bool] = False
    """Whether it needs `localize`, to word cards that are not of its own deck."""
    table_role: ClassVar[Literal["table", "choice"]] = "table"
    rises_by_default: ClassVar[bool] = False
    """Whether a run goes from easy to hard, not all medium, if no difficulty is asked for."""
    with_from: ClassVar[tuple[str, ...]] = ()
    """The settings that still apply to a user's own cards."""

    @classmethod
    @abstractmethod
    def levels(cls, deck: D) -> Mapping[Level, Any]:  # type: ignore[misc]
        """The sizes for each difficulty, 'medium' among them; none if the deck does not suit."""

    @classmethod
    def spot_needs(cls, deck: AnyDeck) -> str:
        """The refusal of a Spot it! deck that does not suit, if another would."""
        return ""

    @classmethod
    def choices(cls, deck: D, settings: Settings) -> Choices:  # type: ignore[misc]
        return {}

    @classmethod
    def plan(cls, deck: D, settings: Settings, run: list[Level], rng: Rng) -> list[Any]:  # type: ignore[misc]
        """The `level` to deal each puzzle of a run with. By default, a value of `levels`.

        What makes a puzzle more work is settled here by its place, and not by chance in `deal`,
        so that the sheets of a class are equally hard.
        """
        return list(map(cls.levels(deck).__getitem__, run))

    @classmethod
    @abstractmethod
    def deal(cls, deck: D, settings: Settings, level: Any, rng: Rng) -> Iterator[Self]:  # type: ignore[misc]
        """Puzzles without end, or else all that exist. `level` comes from `plan`."""

    @classmethod
    def from_cards(cls, deck: D, cards: tuple[int, ...], settings: Settings) -> Self:  # type: ignore[misc]
        """The puzzle on a user's own cards."""
        return cls(deck, cards)

    # One puzzle.

    @abstractmethod
    def solve(self) -> Solved:
        """The answers, from the description alone. Refuses one that makes no puzzle."""

    @property
    @abstractmethod
    def response(self) -> Response:
        """How it is answered."""

    @abstractmethod
    def confirm(self, words: Sequence[str]) -> Phrase:
        """Why one answer is right. Raises `Wrong` if it is not."""

    @abstractmethod
    def instructions(self, sheet: Sequence["Puzzle"] = ()) -> Instructions:
        """The head for these puzzles, which its examples must not spoil; or for any like this."""

    @abstractmethod
    def question(self) -> Question: ...

    @abstractmethod
    def solution(self) -> tuple[Step, ...]: ...

    @abstractmethod
    def hints(self) -> tuple[Step, ...]:
        """From a nudge to most of the answer."""

    @property
    def effort(self) -> float:
        """The measure behind the difficulty levels. It compares puzzles of one task and deck."""
        return len(self.table)

    def spell(self, answer: Answer) -> list[str]:
        return [LABELS[place] for place in answer]

    def respell(self, words: Sequence[str]) -> list[str]:
        """Typed words, right or not, as the response offers them. `Wrong` if they mean nothing."""
        return list(words)

    def plainly(self, text: str, between: str = " ") -> str:
        """Typed answers with 'none' in English, and `between` for each 'and' among labels."""
        return text

    def position(self, card: int) -> tuple[int, int] | int | None:
        return None

    def details(self) -> dict[str, Any]:
        """What else the sheet says, as JSON."""
        return {}

    # What every puzzle can do.

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.__module__.startswith(f"{KINDS}."):
            cls.kind = cls.__module__.split(".")[2].replace("_", "-")

    def __post_init__(self) -> None:
        object.__setattr__(self, "solved", self.solve())

    def __repr__(self) -> str:
        return f"<{self.kind} puzzle {self.code} on {self.deck.name}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.code == other.code

    def __hash__(self) -> int:
        return hash(self.code)

    @cached_property
    def code(self) -> str:
        return codes.encode(self.number, self.deck, self.table, self.given, self.numbers)

    @property
    def need(self) -> Need:
        return self.response.need

    @property
    def answers(self) -> list[list[str]]:
        return [self.spell(answer) for answer in self.solved.answers]

    @property
    def cards(self) -> tuple[PuzzleCard, ...]:
        """The cards that the sheet shows. Given ones have no letter there; here they are G1, G2."""
        code, place = self.deck.code, self.position
        return (
            *(
                PuzzleCard(f"G{n}", "given", c, code(c), place(c))
                for n, c in enumerate(self.given, 1)
            ),
            *(
                PuzzleCard(LABELS[i], self.table_role, c, code(c), place(c))
                for i, c in enumerate(self.table)
            ),
        )

    def data(self) -> dict[str, Any]:
        """The puzzle as JSON."""
        cards = []
        for shown in self.cards:
            cards.append({"label": shown.label, "role": shown.role, **self.deck.data(shown.card)})
            if (position := shown.position) is not None:
                cards[-1]["position"] = position if isinstance(position, int) else list(position)
        return {
            "code": self.code,
            "kind": self.kind,
            **({"task": self.task} if self.task else {}),
            "deck": self.deck.name,
            **({} if self.on_spot_decks else {"rule": self.deck.rule_name}),
            **self.details(),
            "need": self.need,
            "cards": cards,
            "answers": self.answers,
            "solutions": self.solved.ways,
            "solutions_exact": self.solved.counted,
        }

    def brief(self) -> Phrase:
        """The key in one line."""
        shown = self.answers if self.need == "all" else self.answers[:1]
        return self.shared_phrase("brief", answers=shown, solved=self.solved)

    def check(self, answers: str | Iterable[str | Sequence[str]]) -> Verdict:
        """Whether this is a right and complete solution. An answer is strings, or them joined."""
        given = self.plain_answers([answers] if isinstance(answers, str) else answers)
        try:
            return Verdict(True, self.confirm_all(given))
        except Wrong as wrong:
            return Verdict(False, wrong.reason)

    def check_one(self, answer: str | Sequence[str]) -> Verdict:
        """Whether this is one of the answers, however many more the puzzle needs."""
        words = [word for part in self.plain_answers([answer]) for word in part]
        try:
            return Verdict(True, self.confirm(words))
        except Wrong as wrong:
            return Verdict(False, wrong.reason)

    def plain_answers(self, answers: Iterable[str | Sequence[str]]) -> list[list[str]]:
        """Each answer's words, without what a key or a language adds to them."""
        typed = (self.without_remark(a) if isinstance(a, str) else a for a in answers)
        given = [words for words in map(_words, typed) if words]
        text = ";".join(map(",".join, given))
        if (plain := self.plainly(text)) == text:
            return given
        return [words for words in map(_words, plain.split(";")) if words]

    def without_remark(self, text: str) -> str:
        """Without the '(one of 3 answers)' at the end of a key's line, in any language."""
        if not text.rstrip().endswith((")", "）")):
            return text
        from deckgen.engine.key_remarks import without_remark

        remark = self.shared_phrase("brief", answers=[["A"]], solved=self.solved)
        return without_remark(text, None if self.solved.is_unique else remark, self.deck.locale)

    def confirm_all(self, answers: list[list[str]]) -> Phrase:
        """One answer may come in pieces; several whole ones must all be right."""
        if not answers:
            raise self.shared_objection("no_answer")
        try:
            return self.confirm([word for words in answers for word in words])
        except Wrong:
            if len(answers) > 1 and all(map(self.check_one, answers)):
                return self.confirm(answers[0])
            raise

    # For subclasses.

    def require_sizes(
        self, table: Iterable[int], given: Iterable[int] = (0,), numbers: int = 0
    ) -> None:
        """Refuse a description with the wrong number of cards, or too many numbers."""
        for cards, allowed, is_given in (
            (self.table, list(table), False),
            (self.given, list(given), True),
        ):
            if len(cards) not in allowed:
                raise NoPuzzleError(
                    Message(
                        "This {kind} puzzle on {deck} takes {cards}, not {count}.",
                        kind=self.kind,
                        deck=self.deck.name,
                        cards=_so_many_cards(allowed, is_given),
                        count=len(cards),
                    )
                )
        if len(self.numbers) > numbers:
            raise NoPuzzleError(Message("The puzzle has sizes that it cannot have."))

    def objection(self, block: str, **values: Any) -> Wrong:
        """A reason from this kind's own template. Those that kinds share are in verdicts.j2."""
        return Wrong(self.phrase(block, **values))

    def phrase(self, block: str, **values: Any) -> Phrase:
        """A block of this kind's template, which is named like its module."""
        return Phrase(f"kinds/{self.kind.replace('-', '_')}", block, {**self.deck.nouns, **values})

    def shared_phrase(self, block: str, **values: Any) -> Phrase:
        return Phrase("kinds/common", block, {**self.deck.nouns, **values})

    def shared_objection(self, block: str, **values: Any) -> Wrong:
        return Wrong(Phrase("kinds/verdicts", block, {**self.deck.nouns, **values}))

    def lettered(self, places: Iterable[int] | None = None, mark: Mark = "") -> tuple[Cell, ...]:
        """Cells for some places on the table, or for all."""
        chosen = range(len(self.table)) if places is None else places
        return tuple(Cell(self.table[place], LABELS[place], mark) for place in chosen)

    def at(self, places: Iterable[int]) -> tuple[int, ...]:
        return tuple(self.table[place] for place in places)


@dataclass(frozen=True)
class Kind:
    """A module of `kinds/` that sets `KIND` to one of these is found by itself."""

    summary: str
    tasks: tuple[type[Puzzle], ...]
    """The first is the default."""
    aliases: tuple[str, ...] = ()
    deck: str = "evenquads"
    """The deck to use when none is asked for."""
    spot_orders: Mapping[Level, int] = field(default_factory=dict, compare=False)
    """For each level, the order of Spot it! deck to use if none is asked for; else the usual."""
    settings: type | None = None
    """A dataclass of the options that it alone takes."""

    @property
    def name(self) -> str:
        return self.tasks[0].kind

    @property
    def task_names(self) -> tuple[str, ...]:
        """What --task may be. Empty for a kind with one task."""
        return tuple(dict.fromkeys(task.task for task in self.tasks if task.task))


def require(holds: object, message: str, option: str | None = None) -> None:
    """Refuse a description that makes no puzzle."""
    if not holds:
        raise NoPuzzleError(message, option)


def _so_many_cards(allowed: Sequence[int], is_given: bool) -> str:
    counts, most = spans(allowed), 1 if allowed == [1] else max((2, *allowed))
    if is_given:
        return Message("{counts} given {most:card|cards}", counts=counts, most=most)
    return Message("{counts} {most:card|cards}", counts=counts, most=most)


def _words(answer: str | Sequence[str]) -> list[str]:
    pieces = _COMMA.split(answer) if isinstance(answer, str) else map(str, answer)
    return [piece.strip() for piece in pieces if piece.strip()]
