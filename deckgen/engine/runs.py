"""A run of puzzles that all differ."""

from collections.abc import Container, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from deckgen import limits, report
from deckgen.decks.model import AnyDeck
from deckgen.engine import registry
from deckgen.engine.dealing import evenly
from deckgen.engine.model import Kind, Localize, Puzzle, as_it_is
from deckgen.engine.settings import LEVELS, Level, Settings
from deckgen.errors import NoPuzzleError, OptionError, blaming, quoted, spans
from deckgen.messages import Message
from deckgen.options import changed, refuse_unused
from deckgen.rng import Rng

_MOST_REPEATS = 20_000


def generate(
    kind: Kind,
    deck: AnyDeck,
    settings: Settings,
    count: int,
    rng: Rng,
    avoid: Container[str] = (),
    localize: Localize = as_it_is,
    decks: "Mapping[Level, AnyDeck] | None" = None,
) -> list[Puzzle]:
    """`count` different puzzles, none with a code in `avoid`; or the one on a user's own cards.

    `decks` is for a rising run whose levels each have a deck of their own.
    """
    limits.PUZZLES.check(count, Message("{--count}"), "count")
    task = registry.task_for(kind, deck, settings.task)
    _check_settings(kind, task, deck, settings)
    if settings.from_:
        if count > 1:
            raise OptionError(Message("{--from} makes one puzzle. Leave out {--count}."), "count")
        with blaming("from_"):
            puzzles = [task.from_cards(deck, _typed_cards(deck, settings), settings)]
    else:
        # A level's note on the sizes that it chose would be untrue of a whole rising run.
        with report.collecting([]) if settings.difficulty == "rising" else nullcontext():
            puzzles = _different(task, deck, settings, count, rng, avoid, decks or {})
    return [replace(p, localize=localize) for p in puzzles] if task.shows_other_decks else puzzles


def _check_settings(kind: Kind, task: type[Puzzle], deck: AnyDeck, settings: Settings) -> None:
    takes = registry.choices(kind, deck, settings)
    what = Message("{task} on {deck}", task=registry.title_of(task), deck=registry.deck_title(deck))
    groups = (group for group in registry.setting_groups() if isinstance(settings, group))
    given = [f for group in groups for f in changed(settings, group) if f.name != "task"]
    refuse_unused([field for field in given if field.name not in takes], what)
    if settings.from_:
        kept = ("from_", *task.with_from)
        refuse_unused(
            [f for f in given if f.name not in kept], Message("your own cards, given with {--from}")
        )
    for field in given:
        value, values = getattr(settings, field.name), takes[field.name]
        # A count of answers depends on the other sizes, so its task words the refusal.
        if (
            values is None
            or field.name == "answers"
            or (settings.from_ and field.type == "integer")
        ):
            continue
        if str(value).strip().lower() not in map(str, values):
            shown = value if isinstance(value, int) else quoted(value)
            message = Message(
                "For {what}, {option} can be {values}, not {shown}.",
                what=what,
                option=field.mention,
                values=spans(values),
                shown=shown,
            )
            raise OptionError(message, field.name)


def _typed_cards(deck: AnyDeck, settings: Settings) -> tuple[int, ...]:
    from deckgen.decks.parsing import parse_cards

    limits.TABLE.check(len(settings.from_), Message("{--from}"))
    return tuple(parse_cards(deck, settings.from_))


def _different(
    task: type[Puzzle],
    deck: AnyDeck,
    settings: Settings,
    count: int,
    rng: Rng,
    avoid: Container[str],
    decks: "Mapping[Level, AnyDeck]",
) -> list[Puzzle]:
    levels = [level for level in LEVELS if level in task.levels(deck)]
    is_rising = settings.difficulty == "rising"
    rises = count > 1 and (is_rising or (task.rises_by_default and not settings.difficulty))
    run = evenly(levels, count) if rises else [settings.level] * count
    plan = list(zip(run, task.plan(deck, settings, run, rng), strict=True))
    found: dict[str, Puzzle] = {}
    avoided: set[str] = set()
    refusals: list[NoPuzzleError] = []

    def fresh(level: Level, sizes: Any) -> Iterator[Puzzle]:
        """The puzzles of one step that the run does not have yet, until no more turn up."""
        met = repeats = 0
        try:
            at_level = replace(settings, difficulty=level)
            for puzzle in task.deal(decks.get(level, deck), at_level, sizes, rng):
                is_new = puzzle.code not in found and puzzle.code not in avoided
                met, repeats = met + is_new, repeats + (not is_new)
                if is_new and puzzle.code in avoid:
                    avoided.add(puzzle.code)
                elif is_new:
                    yield puzzle
                # Meeting all of n equally likely puzzles takes about n ln n deals. A large run
                # spends that many only if it is nearly complete.
                patience = 200 + 14 * met
                if len(found) < 0.99 * count:
                    patience = min(patience, _MOST_REPEATS)
                if repeats + len(avoided) > patience:
                    return
        except NoPuzzleError as refusal:
            refusals.append(refusal)

    streams = {step: fresh(*step) for step in plan}
    steps = list(streams)
    for step in plan:
        # Where a step has too few puzzles, the harder ones make up for it, then the easier.
        place = steps.index(step)
        nearest = (*steps[place:], *reversed(steps[:place]))
        puzzle = next((puzzle for other in nearest for puzzle in streams[other]), None)
        if puzzle is None:
            break
        found[puzzle.code] = puzzle
        report.progress(Message("Making puzzles"), len(found), count)
    else:
        # A kind that plans its own rise keeps it: sorted, the easy yeses of `judge` would all lead.
        if is_rising and not task.rises_by_default:
            return sorted(found.values(), key=lambda puzzle: puzzle.effort)
        return list(found.values())
    if refusals:
        raise refusals[0]
    counts = (
        Message(
            "found {found:,} that are not elsewhere in the book, not {count:,}",
            found=len(found),
            count=count,
        )
        if avoided
        else Message("found {found:,}, not {count:,}", found=len(found), count=count)
    )
    raise NoPuzzleError(
        Message(
            "Too few different {kind} puzzles exist on {deck} at these sizes, as far as a search "
            "can tell: {counts}. Ask for fewer, or choose other sizes or a larger deck.",
            kind=task.kind,
            deck=deck.name,
            counts=counts,
        ),
        "count",
    )
