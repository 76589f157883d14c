"""The `blast-gate` command: finds the subcommand, and turns every failure into a message and an exit status."""

from __future__ import annotations

import atexit
import contextlib
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import click

from gate import __version__
from gate.errors import AnalysisError, GateError, UsageError
from gate.index import COLLECTOR_THRESHOLDS
from gate.text import printable

_COMMANDS = Path(__file__).parent / "commands"


class _LazyGroup(click.Group):
    """Imports only the command that runs, so that a hook pays for nothing else."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(file.stem for file in _COMMANDS.glob("[!_]*.py"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = self.list_commands(ctx)
        if cmd_name in names:
            command: click.Command = import_module(f"gate.cli.commands.{cmd_name}").command
            return command
        if ctx.resilient_parsing:
            return None
        from difflib import get_close_matches

        hint = "".join(f" Did you mean '{near}'?" for near in get_close_matches(cmd_name, names, n=1))
        raise click.UsageError(f"No such command '{cmd_name}'.{hint}", ctx)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option("-C", "directory", default=".", metavar="DIR", help="Run as if started in DIR.")
@click.version_option(__version__, prog_name="blast-gate")
@click.pass_context
def _group(ctx: click.Context, directory: str) -> None:
    """Judge a change by what depends on it.

    Exit status: 0 pass or warn, 1 the policy failed the change, 2 wrong usage or policy, 3 could not analyse.
    """
    ctx.obj = Path(directory)


def run(arguments: Sequence[str]) -> int:
    """Run one command and give its exit status. A failure of the tool is never 0 or 1."""
    try:
        with _group.make_context("blast-gate", list(arguments)) as ctx:
            status = _group.invoke(ctx)
        sys.stdout.flush()
    except click.exceptions.Exit as finished:
        return finished.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return UsageError.exit_code
    except click.ClickException as error:
        where = getattr(error, "ctx", None)
        hint = f" See '{where.command_path} --help'." if where else ""
        return _fail(UsageError(error.format_message() + hint))
    except GateError as error:
        return _fail(error)
    except (KeyboardInterrupt, click.Abort):
        return _fail(AnalysisError("interrupted before a result was reached."))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return AnalysisError.exit_code
    except OSError as error:
        return _fail(AnalysisError(str(error)))
    except Exception as error:
        if os.environ.get("BLAST_GATE_DEBUG"):
            raise
        cause = f"{type(error).__name__}: {error}"
        return _fail(AnalysisError(f"internal error ({cause}). Set BLAST_GATE_DEBUG=1 for a traceback to report."))
    return status or 0


def _fail(error: GateError) -> int:
    lines = "\n".join([str(error), *getattr(error, "__notes__", ())]).split("\n")
    print("blast-gate: error:", "\n".join(map(printable, lines)), file=sys.stderr)
    return error.exit_code


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(AttributeError):
            stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    gc.set_threshold(*COLLECTOR_THRESHOLDS)
    status = AnalysisError.exit_code
    # It runs after all that is registered later. Freeing the memory object by object would take another 30 ms.
    atexit.register(lambda: _leave(status))
    try:
        status = run(sys.argv[1:])
    except Exception:  # noqa: BLE001 - Python would exit 1, which means that the policy failed the change
        import traceback

        traceback.print_exc()
    sys.exit(status)


def _leave(status: int) -> None:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, ValueError, AttributeError):
            stream.flush()
    os._exit(status)
