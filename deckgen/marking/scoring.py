"""The scoring rule. The engine says which answers are right; this says what they earn."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckgen.engine.model import Puzzle, Verdict
from deckgen.engine.responses import PickCards
from deckgen.engine.typed_labels import NONE
from deckgen.wording import Phrase

_NOT_UNDERSTOOD = ("no_label", "no_card", "no_symbol", "no_move", "form")
"""The engine's objections to the way that an answer is written."""


@dataclass(frozen=True)
class Judged:
    share: float
    """Of the puzzle's points, from 0 to 1."""
    verdicts: Sequence[tuple[Sequence[str], Verdict]]
    """On each answer that was given, and on what is amiss with them as a whole (with no words)."""

    @property
    def misses(self) -> list[tuple[Sequence[str], Phrase]]:
        return [(words, verdict.reason) for words, verdict in self.verdicts if not verdict]

    @property
    def unread(self) -> Phrase | None:
        """Why the engine could make nothing of an answer."""
        return next((why for _, why in self.misses if why.block in _NOT_UNDERSTOOD), None)


def judge(puzzle: Puzzle, answers: Sequence[Sequence[str]]) -> Judged:
    response, total = puzzle.response, len(puzzle.answers)
    if not answers:
        return Judged(0, [((), Verdict(False, puzzle.shared_objection("no_answer").reason))])
    if not (isinstance(response, PickCards) and response.need == "all"):
        verdict = puzzle.check(answers)
        return Judged(float(verdict.right), [([w for words in answers for w in words], verdict)])
    if [list(words) for words in answers] == [[NONE]]:
        verdict = puzzle.check(answers) if not total else _miss(puzzle, "not_none", total=total)
        return Judged(float(verdict.right), [([NONE], verdict)])
    different = list({tuple(sorted(words)): words for words in answers}.values())
    verdicts = [(words, puzzle.check_one(words)) for words in different]
    right = [words for words, verdict in verdicts if verdict]
    if response.uses_each_card_once:
        kept = _most_apart(right[: 2 * total])
        again = _miss(puzzle, "used_again")
        verdicts = [(w, again if verdict and w not in kept else verdict) for w, verdict in verdicts]
        right = kept
    if len(different) < total:
        left = puzzle.shared_objection("incomplete", found=len(right), total=total)
        verdicts.append(((), Verdict(False, left.reason)))
    if not total:
        return Judged(0, verdicts)
    wrong = len(different) - len(right)
    if response.count is None:
        # All the wrong cards together cancel all the right ones.
        lost = wrong / max(1, len(puzzle.table) - total)
    else:
        lost = max(0, len(different) - total) / total
    if lost and right:
        block = "cancelled" if response.count is None else "too_many"
        verdicts.append(((), _miss(puzzle, block, total=total)))
    return Judged(max(0, len(right) / total - lost), verdicts)


def _miss(puzzle: Puzzle, block: str, **values: int) -> Verdict:
    return Verdict(False, Phrase("marks", block, {**puzzle.deck.nouns, **values}))


def _most_apart(groups: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """The most groups that share no card."""
    if not groups:
        return []
    first, *rest = groups
    apart = [group for group in rest if set(group).isdisjoint(first)]
    taken = [first, *_most_apart(apart)]
    return taken if len(apart) == len(rest) else max(taken, _most_apart(rest), key=len)
