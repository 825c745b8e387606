"""A print run as a deck for Tabletop Simulator."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from deckgen import units
from deckgen.commands.deck.results import DeckResult
from deckgen.decks.model import Deck
from deckgen.errors import OptionError, quoted
from deckgen.messages import Message, joined
from deckgen.output.names import Target
from deckgen.pages.cards.print_run import PrintRun
from deckgen.pages.cards.shops import card_page
from deckgen.pages.cards.tabletop import PIXELS, FaceSheet, face_sheets, saved_object
from deckgen.report import note
from deckgen.scene import Printout, Symbol


class TabletopDeck(DeckResult):
    """Its JSON is the simulator's saved object, so either format writes all the files."""

    formats = ("png", "json")
    companions = ("-back", "-backs")
    _names_its_files = True

    def __init__(self, run: PrintRun, url: str | None) -> None:
        super().__init__(run, "tabletop")
        self._base = self._url = url
        if url is not None and not re.fullmatch(r"(?i)(https?://[^/\s?#]|file:///)[^\s?#]*", url):
            message = Message(
                "{url} is not the address of a folder. Write it like https://example.org/cards/.",
                url=quoted(url),
            )
            raise OptionError(message, "base_url")
        advice = (
            Message(
                "Upload the pictures to {url}, and copy the JSON file into its 'Saves/Saved "
                "Objects' folder.",
                url=url,
            )
            if url
            else Message("Copy the JSON file into its 'Saves/Saved Objects' folder.")
        )
        self.summary = joined(
            [Message("{cards} for Tabletop Simulator.", cards=self._counted()), advice]
        )

    def _save(self, target: Target) -> list[Path]:
        if self._url is None:
            self._base = target.folder.absolute().as_uri()
            note(Message("The deck finds its pictures on this computer only. See {--base-url}."))
        try:
            return super()._save(replace(target, format="png"))
        finally:
            self._base = self._url

    def documents(self) -> Iterator[tuple[str, Printout]]:
        run = self._run
        for sheet, (faces, backs) in zip(self._face_sheets, self._endings, strict=True):
            yield faces, sheet.picture(lambda card: card.front)
            if isinstance(run.back, Deck):
                yield backs, sheet.picture(lambda card: card.back)
        if isinstance(run.back, Symbol):
            page = card_page(run.printed[0].back, run.shape, 0)
            dpi = min(run.look.dpi, PIXELS / max(page.width, page.height) * units.INCH)
            yield "-back", Printout([page], dpi=dpi)

    def contents(self, stem: str, format: str) -> Iterator[tuple[str, bytes]]:
        yield from super().contents(stem, "png")
        base = self._base.removesuffix("/") + "/" if self._base else ""
        urls = [
            (
                f"{base}{quote(os.fsencode(stem + a))}.png",
                f"{base}{quote(os.fsencode(stem + b))}.png",
            )
            for a, b in self._endings
        ]
        unique_backs = isinstance(self._run.back, Deck)
        saved = saved_object(self._run.title, self._face_sheets, urls, unique_backs)
        yield f"{stem}.json", json.dumps(saved, indent=1).encode() + b"\n"
        yield from self._legend_file(stem)

    @cached_property
    def _face_sheets(self) -> list[FaceSheet]:
        return face_sheets(self._run.printed, self._run.shape, self._run.look.dpi)

    @property
    def _endings(self) -> list[tuple[str, str]]:
        """Those of each sheet's faces and back."""
        numbers = [f"-{number:02}" for number in range(1, len(self._face_sheets) + 1)]
        return [(n, f"-backs{n}" if isinstance(self._run.back, Deck) else "-back") for n in numbers]
