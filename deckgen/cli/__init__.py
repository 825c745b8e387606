"""The command line: a thin front on the jobs."""

import gc
import io
import os
import sys

import click

import deckgen
from deckgen.cli.stopping import stop_as_on_ctrl_c
from deckgen.commands import COMMANDS
from deckgen.errors import DeckgenError, unknown

_SUMMARIES = {name: summary for name, (_, summary) in COMMANDS.items()}
_SUMMARIES["serve"] = "The studio: all of this in your browser."


class _Commands(click.Group):
    """Loads a command only when it is called."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name == "serve":
            from deckgen.cli.serve import serve

            return serve
        if cmd_name in COMMANDS:
            from deckgen.cli.commands import command

            return command(cmd_name)
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        raise click.UsageError(unknown("command", cmd_name, _SUMMARIES), ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_SUMMARIES.items()))


@click.group(
    "deckgen",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(deckgen.__version__, prog_name="deckgen", message="%(prog)s %(version)s")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Print the card games of finite geometry, and puzzle sheets with computed keys.

    \b
      deckgen deck evenquads
      deckgen puzzle find --count 6
      deckgen book starter --roster class.csv
      deckgen serve

    Files go to the folder 'output' unless -o says where. Each command has its own --help.
    """
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def main() -> None:
    """Exit 0 when done, 1 for a wrong answer, and 2 when refused or failed."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    stop_as_on_ctrl_c()
    # deckgen's arrays are small: threads in numpy's BLAS only slow its start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Scenes are many small objects with no cycles, so frequent collections would find nothing.
    gc.set_threshold(100_000)
    status = run(sys.argv[1:])
    gc.freeze()  # Spares the collection at exit.
    sys.exit(status)


def run(arguments: list[str]) -> int:
    try:
        status = cli.main(arguments, "deckgen", standalone_mode=False)
    except SystemExit:
        # Click exits by itself only to complete a word, or on a closed pipe: and then with 1,
        # which here would mean a wrong answer.
        if "_DECKGEN_COMPLETE" in os.environ:
            raise
        return 0
    except click.ClickException as error:
        error.show()
    except DeckgenError as error:
        click.echo(f"Error: {error}", err=True)
    except click.Abort:
        click.echo("Stopped.", err=True)
    except MemoryError:
        click.echo("Error: Out of memory. Ask for less at a time, or a lower --dpi.", err=True)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        click.echo(f"Error: {place}{error.strerror or error}.", err=True)
    else:
        return int(status or 0)
    return 2
