"""Bring the languages' catalogs up to date with the English: `make languages`.

A sentence whose English has changed keeps its old translation, marked fuzzy, and is printed in
English until a translator has corrected it and removed the mark. The tests fail meanwhile.
"""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

import deckgen
from deckgen import languages, sentences, wording
from deckgen.decks.spot_symbols import BADGE, FRAMES, SIGNS, pictures
from deckgen.grammar import Domain
from deckgen.messages import Message
from deckgen.studio import gallery
from deckgen.studio.calls import COMMANDS, offered_fields
from deckgen.studio.editors.section_fields import every_field
from deckgen.studio.labels import labels_of

Source = tuple[str, str, str]
"""A message's context, its English, and the file that has it, where the context does not say."""

SOURCE = Path(deckgen.__file__).parent
TERMINAL_ONLY = ("cli/", "studio/server.py")
TERMINAL_BLOCKS = ("list:decks", "list:puzzles", "list:games", "list:books", "list:themes")
TERMINAL_BLOCKS += ("list:symbols", "list:more_symbols", "list:levels", "list:languages")
TERMINAL_BLOCKS += ("list:language",)
HEADER = """\
# Model-made, and not yet checked by a native speaker. docs/languages.md says how to correct it.
msgid ""
msgstr ""
"Language: {code}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""


def of_pages() -> Iterator[Source]:
    for name, path in wording.sources().items():
        tree = sentences.cut(Environment().parse(path.read_text("utf-8")), name.removesuffix(".j2"))
        for context, english in sentences.messages(tree):
            if context not in TERMINAL_BLOCKS:
                yield context, english, ""


def of_pictures() -> Iterator[Source]:
    for symbol in pictures():
        yield "", symbol.name, symbol.group
    for frame in FRAMES:
        yield BADGE, frame, "a frame, named before the letter or sign in it"
    for sign, name in SIGNS.items():
        yield BADGE, name, f"the sign {sign}"


def of_studio() -> Iterator[Source]:
    for path in sorted(wording.folder().rglob("*.html")):
        for call in Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
            if getattr(call.node, "name", "") == "_" and isinstance(call.args[0], nodes.Const):
                yield "", call.args[0].value, path.relative_to(wording.folder()).as_posix()
    for path in sorted(SOURCE.rglob("*.py")):
        if not (name := path.relative_to(SOURCE).as_posix()).startswith(TERMINAL_ONLY):
            calls = (n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call))
            for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
                yield from (("", english, name) for english in _constants(call))
    yield from (("", english, "studio/gallery.py") for english in gallery.declared_words())
    offered = (field for command in COMMANDS for field in offered_fields(command).values())
    for field in (*offered, *every_field()):
        yield from ((context, english, field.flag) for context, english in labels_of(field))
        if not isinstance(field.option.help, Message):
            yield "", field.option.help, f"help for {field.flag}"


def _constants(call: ast.Call) -> list[str]:
    name = getattr(call.func, "id", "")
    given = call.args[:1] if name == "Message" else []
    if name == "Unless":
        given = [word.value for word in call.keywords if word.arg in ("says", "to", "notes")]
    return [node.value for node in given if isinstance(node, ast.Constant) and node.value]


def english(domain: Domain) -> dict[tuple[str, str], str]:
    """Each message by its context and its English, with a note for the translator."""
    found: dict[tuple[str, str], str] = {}
    sources = {"pages": of_pages, "pictures": of_pictures, "studio": of_studio}[domain]()
    for context, text, note in sources:
        found.setdefault((context, text), note)
    return found


def updated(text: str, code: str, messages: dict[tuple[str, str], str]) -> str:
    """A catalog's text, with these messages and no others."""
    template = Catalog()
    for (context, message), note in messages.items():
        template.add(message, context=context or None, auto_comments=[note] if note else [])
    catalog = read_po(io.StringIO(text))
    catalog.update(template)
    return written(catalog, code)


def written(catalog: Catalog, code: str) -> str:
    for message in catalog:
        message.flags &= {"fuzzy"} if message.string else set()
    file = io.BytesIO()
    write_po(file, catalog, width=0, omit_header=True, ignore_obsolete=True)
    return HEADER.format(code=code) + file.getvalue().decode().rstrip() + "\n"


def main(folders: list[Path]) -> None:
    for domain in languages.DOMAINS:
        messages = english(domain)
        for folder in folders:
            path = folder / f"{domain}.po"
            text = updated(path.read_text("utf-8") if path.exists() else "", folder.name, messages)
            path.write_text(text, "utf-8", newline="\n")
            lacking = len(messages.keys() - languages.catalog_of(text).keys())
            print(f"{folder.name}/{path.name}: {lacking} of {len(messages)} to translate")


if __name__ == "__main__":
    built_in = [languages.folder() / code for code in languages.CODES[1:]]
    main([*map(Path, sys.argv[1:])] or built_in)
