"""A click command for each job, made from its option declarations."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import MISSING
from functools import partial
from typing import Any

import click
from click.core import ParameterSource

from deckgen import commands, report
from deckgen.cli.progress import ProgressBar
from deckgen.errors import DeckgenError, listed
from deckgen.grammar import ENGLISH, Locale
from deckgen.messages import worded
from deckgen.options import Field
from deckgen.output.results import Printable, Report, Result
from deckgen.output.terminal import error_line, note_line, without_effect

_TRANSLATED = ("check", "solve", "facts", "mark")
"""Their --lang is that of whoever reads the terminal. Elsewhere it may be only the pupils'."""


class _Command(click.Command):
    """Lets a list option take several values in a row: `--from A B C`.

    A choice that may stand alone takes only its own values: in `--cut-file set`, set is the deck.
    """

    lists: dict[str, Field]
    choices: dict[str, Field]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelled: list[str] = []
        taking: Field | None = None
        for place, word in enumerate(args):
            if word == "--":
                spelled += args[place:]
                break
            following = "".join(args[place + 1 : place + 2]).lower()
            if (choice := self.choices.get(word)) and following not in choice.choices:
                word += f"={choice.option.bare}"
            if word.startswith("-"):
                taking = self.lists.get(word.partition("=")[0])
            elif taking and spelled[-1] != taking.flag:
                spelled.append(taking.flag)
            spelled.append(word)
            if taking and taking.option.commas and "," in word.rstrip(","):
                taking = None
        return super().parse_args(ctx, spelled)


def command(name: str) -> click.Command:
    job = commands.load(name)
    parameters = [_parameter(field) for field in job.fields]
    place = sum(field.positional for field in job.fields)
    if issubclass(job.result, Report):
        parameters.insert(place, click.Option(["--json"], is_flag=True, help="Answer in JSON."))
    if issubclass(job.result, Printable):
        formats = listed(f".{format}" for format in job.result.formats)
        help = f"The file to write, or a folder. Its ending picks the format: {formats}."
        parameters.insert(place, click.Option(["-o", "--output"], metavar="FILE", help=help))

    def callback(output: str | None = None, json: bool = False, **values: Any) -> int:
        source = click.get_current_context().get_parameter_source
        given = {k: v for k, v in values.items() if source(k) is ParameterSource.COMMANDLINE}
        say = partial(worded, locale=_language(given) if name in _TRANSLATED else ENGLISH)
        try:
            with ProgressBar() as bar, report.watching(bar.show):
                result = job.run(given)
                wanted = output is not None or not isinstance(result, Report)
                paths = result.save(output) if wanted and isinstance(result, Printable) else []
        except DeckgenError as error:
            click.echo(say(error_line(error.message)), err=True)
            return 2
        if not wanted and (
            idle := [f for f in job.fields if f.option.files_only and f.name in given]
        ):
            result.notes.append(without_effect(field.flag for field in idle))
        return _tell(result, [str(path) for path in paths], json, say)

    # Click rewraps a paragraph unless it is marked, and examples must keep their lines.
    help = (job.__doc__ or "").replace("\n\n  ", "\n\n\b\n  ")
    made = _Command(name, None, callback, parameters, help, short_help=commands.COMMANDS[name][1])
    made.lists = {f.flag: f for f in job.fields if f.type == "list" and not f.positional}
    made.choices = {field.flag: field for field in job.fields if field.is_flag_too}
    return made


def _parameter(field: Field) -> click.Parameter:
    option = field.option

    def complete(ctx: click.Context, param: click.Parameter, start: str) -> Any:
        from click.shell_completion import CompletionItem

        found = [CompletionItem(name) for name in field.built_in if name.startswith(start)]
        return found or ([CompletionItem(start, type="file")] if option.file else [])

    if field.positional:
        shown = field.flag + "..." * (field.type == "list")
        return click.Argument(
            [field.name],
            required=False,
            nargs=-1 if field.type == "list" else 1,
            metavar=shown if field.default is MISSING else f"[{shown}]",
            shell_complete=complete,
        )
    if field.type == "flag":
        both = f"{field.flag}/--no-{field.key}"
        flag = field.flag if field.default is False else both
        return click.Option([flag, field.name], is_flag=True, default=None, help=option.full_help)
    metavar = (
        option.metavar or "|".join(field.choices) or ("N" if field.type == "integer" else "TEXT")
    )
    default = "" if field.default in (None, (), "") else f"  [default: {field.default}]"
    alone: dict[str, Any] = {"is_flag": False, "flag_value": option.bare} if option.bare else {}
    return click.Option(
        [field.flag, field.name],
        metavar=f"[{metavar}]" if alone else metavar + "..." * (field.type == "list"),
        multiple=field.type == "list",
        help=option.full_help + default,
        shell_complete=complete,
        **alone,
    )


def _language(given: dict[str, Any]) -> Locale:
    """One that cannot be opened is for the job to refuse."""
    from deckgen.inputs.common import open_language

    with suppress(DeckgenError):
        return open_language(given.get("lang", "en"))
    return ENGLISH


def _tell(result: Result, paths: list[str], json: bool, say: Callable[[str], str]) -> int:
    """Results go to stdout, notes to stderr. Returns the exit status."""
    for note in result.notes:
        click.echo(say(note_line(note)), err=True)
    lines = paths if len(paths) < 9 else [*paths[:3], f"... {len(paths) - 4} more", paths[-1]]
    is_data = len(paths) == 1 and paths[0].endswith(".json")
    if paths and not is_data and isinstance(result, Printable) and result.summary:
        lines = [*lines, say(result.summary)]
    if isinstance(result, Report):
        for line in lines:
            click.echo(line, err=True)
        lines = [(result.json() if json else result.text()).rstrip("\n")]
    try:
        print("\n".join(lines), flush=True)
    except BrokenPipeError:
        # The reader has all that it wants, as with `| head`. Python flushes again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return int(isinstance(result, Report) and not result.ok)
