"""Files for a user to edit: a book's recipe, the templates, a language. None is ever replaced."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from deckgen import languages, wording
from deckgen.commands.book.drafts import draft_of, write_draft
from deckgen.decks.catalog import ATTRIBUTE_DECKS, SPOT_DECKS, attribute_deck
from deckgen.errors import OutputError, quoted
from deckgen.messages import Message, mention, worded
from deckgen.options import FilePath
from deckgen.output.names import Target
from deckgen.output.saving import save_all
from deckgen.paths import home_expanded
from deckgen.readers.toml.recipe import Recipe

_VOCABULARY = "{% block vocabulary %}{% endblock %}"


def save_recipe(recipe: Recipe, target: FilePath) -> list[Path]:
    path = _path(target, "save_recipe")
    if path.suffix.lower() != ".toml":
        raise OutputError(
            Message("A recipe's name ends in .toml: {target}.", target=quoted(target)),
            "save_recipe",
        )
    text = write_draft(draft_of(recipe, path.parent))
    return _save_new(path.parent, {path.name: text}, "save_recipe")


def save_templates(target: FilePath) -> list[Path]:
    words = "".join(f"{word} = {word}\n" for word in dict.fromkeys(_deck_words()))
    vocabulary = _VOCABULARY.replace("%}{%", "%}\n" + words + "{%")
    files = {
        name: path.read_text("utf-8").replace(_VOCABULARY, vocabulary).encode()
        for name, path in wording.sources().items()
    }
    return _save_new(_path(target, "save_templates"), files, "save_templates")


def save_language(code: str, target: FilePath) -> list[Path]:
    """A built-in language as it is. For English, or any other, a folder with nothing translated."""
    known = languages.code_of(code)
    is_blank = known in (None, "en")
    source = languages.folder() / ("es" if is_blank else str(known))
    names = [languages.SETTINGS, *(f"{domain}.po" for domain in languages.DOMAINS)]
    texts = {name: (source / name).read_text("utf-8") for name in names}
    if is_blank:
        texts = {name: _untranslated(text) for name, text in texts.items()}
        texts[languages.SETTINGS] = (languages.folder() / "new.toml").read_text("utf-8")
    files = {name: text.encode() for name, text in texts.items()}
    return _save_new(_path(target, "save_language"), files, "save_language")


def _untranslated(catalog: str) -> str:
    header, _, entries = catalog.partition("\n\n")
    header = re.sub(r'(?m)^(#|"Language:).*\n', "", header)
    return header + "\n\n" + re.sub(r'(?m)^msgstr .*(\n".*)*', 'msgstr ""', entries)


def _deck_words() -> Iterator[str]:
    """Every word that a built-in deck brings to a page, in any built-in theme."""
    from deckgen.art.themes import THEMES
    from deckgen.decks.spot import spot_deck
    from deckgen.decks.spot_symbols import pictures

    for theme in THEMES.values():
        for name in ATTRIBUTE_DECKS:
            deck = theme.applied_to(attribute_deck(name))
            yield from (deck.title, *deck.item)
            for attribute in deck.attributes:
                yield from (attribute.word, attribute.plural)
                for value in attribute.values:
                    yield from (w for w in (value.word, value.plural) if w and not w.isdecimal())
    yield from (spot_deck(name).title for name in SPOT_DECKS)
    yield from sorted(symbol.name for symbol in pictures())


def _path(target: FilePath, option: str) -> Path:
    if not str(target).strip():
        raise OutputError(
            Message(
                "{option} needs a name to save under.", option=mention(option.replace("_", "-"))
            ),
            option,
        )
    return Path(home_expanded(os.fspath(target)))


def _save_new(folder: Path, files: Mapping[str, bytes], option: str) -> list[Path]:
    """A file that is there already may hold a user's work, unless it has these very bytes."""
    batches: dict[Path, list[tuple[str, bytes]]] = {}
    for name, data in files.items():
        path = folder / name
        if not os.path.lexists(path):
            batches.setdefault(path.parent, []).append((path.name, data))
        elif not _holds(path, data):
            raise OutputError(
                Message(
                    "{path} is there already and is left as it is. Choose another name.", path=path
                ),
                option,
            )
    try:
        for place, batch in batches.items():
            save_all(Target(place), batch)
    except OutputError as error:
        # The place that failed was given with this option, and not as the output.
        flag = mention(option.replace("_", "-"))
        raise OutputError(worded(error.message, lambda *_: flag), option) from None
    return [folder / name for name in files]


def _holds(path: Path, data: bytes) -> bool:
    try:
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False
