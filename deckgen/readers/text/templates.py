"""A user's folder of templates. Whatever in it could have no effect is refused."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, TemplateSyntaxError, nodes

from deckgen import limits, wording
from deckgen.errors import InputError, quoted, unknown
from deckgen.messages import Message
from deckgen.options import FilePath
from deckgen.readers.text.textfile import read_text, unreadable

_LEFT_OUT = (nodes.Extends, nodes.Include, nodes.Import, nodes.FromImport, nodes.CallBlock)


def read_templates(folder: FilePath) -> dict[str, str]:
    """The sources, by names like 'kinds/find.j2'."""
    known = wording.sources()
    found = {}
    for name, path in _files(Path(folder)):
        if name.endswith(".j2") or re.sub(r"\..*", ".j2", name) in known:
            if name not in known:
                raise InputError(
                    Message(
                        "{where}: {problem}", where=folder, problem=_misnamed(name, list(known))
                    )
                )
            # Editors on Windows end lines their own way, and blank lines matter here.
            found[name] = re.sub(r"\r\n?", "\n", read_text(path, limits.TOML_FILE))
            _check(name, found[name], known[name].read_text("utf-8"))
    if not found:
        raise InputError(
            Message(
                "{folder} holds no templates: files such as sheets.j2. 'deckgen book "
                "--save-templates DIR' writes the built-in ones to start from.",
                folder=folder,
            )
        )
    return found


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    def refuse(error: OSError) -> None:
        if isinstance(error, NotADirectoryError):
            raise InputError(
                Message(
                    "{folder} is a file. Give the folder that holds the templates.", folder=folder
                )
            )
        raise unreadable(error.filename, error)

    count = 0
    for place, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        count += len(files) + len(folders)
        limits.FOLDER_FILES.check(count, folder)
        for name in sorted(files):
            # Editors and systems leave hidden files and backups about.
            if not name.startswith((".", "#")) and not name.endswith(("~", ".bak", ".orig")):
                yield Path(place, name).relative_to(folder).as_posix(), Path(place, name)


def _misnamed(name: str, known: list[str]) -> str:
    misplaced = [other for other in known if Path(other).name == Path(name).name]
    if len(misplaced) == 1:
        return Message(
            "There is no template {name}. Did you mean {guess}?",
            name=quoted(name),
            guess=quoted(misplaced[0]),
        )
    return unknown(Message("template"), name, known)


def _check(name: str, source: str, built_in: str) -> None:
    def refusal(line: int, message: str) -> InputError:
        return InputError(
            Message(
                "The template {name}, line {line}: {problem}", name=name, line=line, problem=message
            )
        )

    try:
        tokens = sum(kind != "whitespace" for _, kind, _ in Environment().lex(source))
        limits.TEMPLATE_TAGS.check(tokens, name)
        tree = Environment().parse(source)
        problem = next(_problems(tree, re.findall(r"\{%-? block (\w+)", built_in)), None)
    except TemplateSyntaxError as error:
        raise refusal(error.lineno, f"{str(error.message)[:300].rstrip('.')}.") from None
    except (RecursionError, ValueError):
        raise InputError(
            Message("The template {name} nests too deeply, or has a huge number.", name=name)
        ) from None
    if problem:
        raise refusal(*problem)


def _problems(tree: nodes.Template, blocks: list[str]) -> Iterator[tuple[int, str]]:
    for tag in tree.find_all(_LEFT_OUT):
        yield (
            tag.lineno,
            Message("extends, include, import and call are not offered. Write only blocks."),
        )
    for part in tree.body:
        if not isinstance(part, nodes.Block) and not _is_blank(part):
            yield (
                part.lineno,
                Message(
                    "What is outside a {tag} is never printed. Move or remove it.",
                    tag="{% block %}",
                ),
            )
    seen = set()
    for block in tree.find_all(nodes.Block):
        if block.name not in blocks:
            yield block.lineno, unknown(Message("block"), block.name, blocks)
        if block.name in seen:
            yield (
                block.lineno,
                Message("The block '{block}' is given twice. Remove one.", block=block.name),
            )
        seen.add(block.name)
    filters = wording.built_in().filters()
    for used in tree.find_all(nodes.Filter):
        if used.name not in filters:
            yield used.lineno, unknown(Message("filter"), used.name, filters)


def _is_blank(part: nodes.Node) -> bool:
    return isinstance(part, nodes.Output) and all(
        isinstance(piece, nodes.TemplateData) and not piece.data.strip() for piece in part.nodes
    )
