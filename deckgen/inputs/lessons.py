"""The ready-made books: each a recipe in `puzzles/`, worded by a template in `lessons/`."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from deckgen.wording import Phrase


@dataclass(frozen=True)
class Lesson:
    name: str

    @property
    def title(self) -> Phrase:
        return Phrase(f"lessons/{self.name}", "title")

    @property
    def summary(self) -> Phrase:
        return Phrase(f"lessons/{self.name}", "summary")

    @property
    def path(self) -> Path:
        folder = Path(str(import_module("deckgen.recipes").__file__)).parent
        return folder / f"{self.name}.toml"


LESSONS = {
    name: Lesson(name)
    for name in (
        "starter",
        "little-ones",
        "set-club",
        "socks-and-parity",
        "linear-algebra",
        "projective-planes",
        "challenge",
        "puzzle-book",
    )
}
