"""What the terminal says round a job's own words. Unlike its help, this is translated."""

from collections.abc import Iterable

from deckgen.messages import Message, listed


def error_line(why: str) -> str:
    return Message("Error: {why}", why=why)


def note_line(note: str) -> str:
    return Message("Note: {note}", note=note)


def without_effect(flags: Iterable[str]) -> str:
    return Message(
        "No file was written, so {flags} had no effect. Add -o FILE.", flags=listed(flags, "and")
    )
