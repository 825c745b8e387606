"""A command with its options: as an address, as a command line, and as a job to run."""

import os
import re
import shlex
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlencode

from deckgen import commands
from deckgen.errors import OptionError, blaming, listed, quoted, unknown
from deckgen.job import Job
from deckgen.messages import Message, joined
from deckgen.options import Field
from deckgen.output.results import Result
from deckgen.readers.pictures.folders import unchanging
from deckgen.readers.text.toml_file import confined
from deckgen.studio.uploads import Upload, Uploads, upload_name

COMMANDS = tuple(name for name in commands.COMMANDS if name != "list")
"""The gallery is the studio's list."""


def gone(name: str) -> Message:
    return Message(
        "{name} is gone: the studio keeps no files once it stops. Give it again.", name=name
    )


def offered_fields(command: str) -> dict[str, Field]:
    """A command's options, less those that write to a path."""
    return {f.name: f for f in commands.load(command).fields if not f.name.startswith("save_")}


def default_text(field: Field) -> str:
    """The default as an address would spell it, or nothing if there is none to spell."""
    if isinstance(field.default, bool):
        return "yes" if field.default else "no"
    return str(field.default) if isinstance(field.default, str | int | float) else ""


@dataclass(frozen=True)
class Call:
    command: str
    items: tuple[tuple[str, str], ...]
    """Options by their Python names, with their text. A list has an item for each value."""
    uploads: Uploads

    @classmethod
    def read(cls, command: str, query: Iterable[tuple[str, str]], uploads: Uploads) -> "Call":
        """From an address. What is empty, or is the default, is as good as not given.

        English stays, as without it a form takes the studio's language.
        """
        fields = {field.key: field for field in offered_fields(command).values()}
        texts: dict[str, list[str]] = {key: [] for key in fields}
        for key, text in query:
            if key not in fields:
                raise OptionError(unknown(Message("option"), key, fields))
            if fields[key].type == "list":
                texts[key] += filter(None, map(str.strip, text.splitlines()))
            else:
                is_usual = text == default_text(fields[key]) and key != "lang"
                texts[key] = [text] if text.strip() and not is_usual else []
        items = tuple((fields[key].name, text) for key in fields for text in texts[key])
        return cls(command, items, uploads)

    @property
    def job(self) -> Job[..., Result]:
        return commands.load(self.command)

    @cached_property
    def fields(self) -> Mapping[str, Field]:
        return offered_fields(self.command)

    def texts(self, name: str) -> list[str]:
        return [text for given, text in self.items if given == name]

    def text(self, name: str) -> str:
        """An option's value or else its default; nothing if the command has no such option."""
        default = default_text(self.fields[name]) if name in self.fields else ""
        return "\n".join(self.texts(name)) or default

    def with_(self, name: str, *texts: str) -> "Call":
        """With other values for one option, or none."""
        items = [item for item in self.items if item[0] != name] + [(name, t) for t in texts]
        order = list(self.fields)
        return replace(self, items=tuple(sorted(items, key=lambda item: order.index(item[0]))))

    def only(self, names: Collection[str]) -> "Call":
        return replace(self, items=tuple(item for item in self.items if item[0] in names))

    def carried_to(self, command: str, deck: str) -> "Call":
        """Another command on the same deck, with the options that both have. `deck` is the one in
        use, as commands differ in their default."""
        other = Call(command, (), self.uploads)
        for name, field in other.fields.items():
            if self.texts(name) and self.fields[name].type == field.type:
                other = other.with_(name, *self.texts(name))
        return other if other.texts("deck") else other.with_("deck", deck)

    @property
    def query(self) -> str:
        return urlencode([(self.fields[name].key, text) for name, text in self.items], safe=",")

    def address(self, below: str = "") -> str:
        """From any of the studio's pages, which lie side by side in whatever folder it has."""
        return f"{self.command}{below}?{self.query}".removesuffix("?")

    def upload(self, name: str) -> Upload | None:
        return self.uploads.find(self.text(name)) if self.fields[name].option.file else None

    def lost(self, name: str) -> str | None:
        """The name of an option's upload, if that is gone."""
        is_gone = self.fields[name].option.file and not self.upload(name)
        return upload_name(self.text(name)) if is_gone else None

    def value(self, name: str) -> str | list[str]:
        """What the job is given for an option. This is the only way from a request to a path."""
        field = self.fields[name]
        with blaming(name):
            texts = [self._path_or_text(field, text) for text in self.texts(name)]
        return texts if field.type == "list" else texts[0]

    def _path_or_text(self, field: Field, text: str) -> str:
        if not field.option.file or text in (names := field.built_in):
            return text
        if upload := self.uploads.find(text):
            return str(upload.path)
        if name := upload_name(text):
            raise OptionError(gone(name))
        why = Message("The studio opens no file by its name, such as {name}.", name=quoted(text))
        advice = Message("Drop the file here.")
        if names:
            advice = Message("Drop the file here, or choose from {names}.", names=listed(names))
        raise OptionError(joined([why, advice]))

    @contextmanager
    def values(self) -> Iterator[dict[str, str | list[str]]]:
        """All that the job is given. Meanwhile, an upload can name only what came with it."""
        with confined(), unchanging():
            yield {name: self.value(name) for name in dict(self.items)}

    def run(self) -> Result:
        with self.values() as values:
            return self.job.run(values)

    def command_line(self, output: str | None = None) -> str:
        """The command that gives the same, in the folder that the uploads came from."""
        first: list[str] = []
        flags: list[str] = []
        given = sorted(dict(self.items), key=lambda name: (name != "deck", name == "seed"))
        places = [name for name, field in self.fields.items() if field.positional]
        for name in dict.fromkeys([*places, *given]):
            field = self.fields[name]
            texts = [
                self._as_typed(field, t) for t in self.texts(name) or [default_text(field)] if t
            ]
            if field.positional:
                first += texts
            else:
                flags += _flag_words(field, texts)
        flags += ["-o", output] if output else []
        dashed = any(word.startswith("-") for word in first)
        words = [*flags, "--", *first] if dashed else [*first, *flags]
        return " ".join(map(_quoted, ["deckgen", self.command, *words]))

    def _as_typed(self, field: Field, text: str) -> str:
        upload = self.uploads.find(text) if field.option.file else None
        if upload is None:
            return text
        is_plain = upload.name[0] not in "-~" and upload.name not in field.built_in
        return upload.name if is_plain else f"./{upload.name}"


def _flag_words(field: Field, texts: list[str]) -> list[str]:
    if field.type == "flag":
        if field.read(texts[0]):
            return [field.flag]
        return [] if field.default is False else [f"--no-{field.key}"]
    if field.option.commas:
        texts = [",".join(texts)]
    if any(text.startswith("-") for text in texts):
        return [f"{field.flag}={text}" for text in texts]
    return [field.flag, *texts]


def _quoted(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w./:=+-]+", word) else '"' + word.replace('"', '""') + '"'
