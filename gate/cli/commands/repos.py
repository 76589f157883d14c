"""`blast-gate repos`."""

from __future__ import annotations

import click

from gate.agents import registry
from gate.cli import common, exploring
from gate.report.terminal import Line


def _show(format: str) -> None:
    result = registry.listing()
    lines: list[Line] = [[f"{each.name}  {each.path}", "" if each.exists else "  (missing)"] for each in result.repos]
    exploring.answer(result, format, lines or [["No repository is registered. `blast-gate repos add` adds this one."]])


@click.group("repos", invoke_without_command=True, short_help="Name other repositories for MCP and --consumer.")
@common.format_option
def command(format: str) -> None:
    """List, add or remove the repositories that your MCP servers also offer, and that --consumer takes by name."""
    if click.get_current_context().invoked_subcommand is None:
        _show(format)


@command.command("list")
@common.format_option
def list_(format: str) -> None:
    """List the registered repositories."""
    _show(format)


@command.command("add")
@click.argument("path", default=".")
@click.option("--name", metavar="NAME", help="What agents call it.  [default: its folder's name]")
@common.format_option
def add(path: str, name: str | None, format: str) -> None:
    """Register the repository at PATH, by default this one."""
    registry.add(common.user_path(path), name)
    _show(format)


@command.command("remove")
@click.argument("name")
@common.format_option
def remove(name: str, format: str) -> None:
    """Forget the repository with this name or path. Its files are not touched."""
    registry.remove(name, common.user_path(name))
    _show(format)
