"""Wires Claude Code and Cursor to the graph, in a project or in the user's home folder."""

from __future__ import annotations

import contextlib
import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct

from gate.agents import configs
from gate.agents.configs import Json
from gate.errors import UsageError
from gate.explore import extras, rewrite
from gate.explore.rewrite import Rewrite
from gate.report.terminal import Line, Styled

AGENTS = ("claude", "cursor")
HOOK_SECONDS = 30
_TEXTS = Path(__file__).parent
_SKILL_MARK = "<!-- Written by `blast-gate setup`. Delete this line to keep your own edits. -->"
_IMPORT_ONLY = (
    "@AGENTS.md\n\n<!-- Written by `blast-gate setup`: without the line above, this file hides AGENTS.md. -->\n"
)


class FileChange(Struct, frozen=True):
    """`action` is create, update or delete."""

    path: str
    action: str
    diff: str


class Setup(Struct, kw_only=True):
    """The result of `setup`."""

    schema: int = 1
    applied: bool = False
    changes: list[FileChange]
    notices: list[str]


class _Plan:
    """The files as they are to be. `program` starts blast-gate, and is None to remove it."""

    def __init__(self, root: Path | None, program: list[str] | None) -> None:
        self._root, self._program = root, program
        self._base = root or Path.home()
        self.rewrites: dict[Path, Rewrite] = {}
        self.notices: list[str] = []

    def claude(self) -> None:
        moved = None if self._root else os.environ.get("CLAUDE_CONFIG_DIR")
        folder = Path(moved) if moved else self._base / ".claude"
        servers = self._root / ".mcp.json" if self._root else Path(moved or self._base) / ".claude.json"
        self._json(servers, partial(configs.set_server, entry=self._server("mcp")))
        hook = self._hook()
        group = hook and {"matcher": "Grep|Bash|PowerShell", "hooks": [{"type": "command", **hook}]}
        self._json(folder / "settings.json", partial(configs.set_hook, event="PostToolUse", entry=group))
        self._skills(folder / "skills")
        notes = (self._root or folder) / "CLAUDE.md"
        if self._root and not notes.exists() and (folder / "CLAUDE.md").exists():
            notes = folder / "CLAUDE.md"
        shared, present = self._base / "AGENTS.md", rewrite.content_of(notes) or b""
        imports = self._root and re.search(rb"(?m)^@(\./)?AGENTS\.md\s*$", present)
        # Claude Code reads AGENTS.md only where there is no CLAUDE.md, so a file of our making has to import it.
        would_hide = notes == self._base / "CLAUDE.md" and _is_only_ours(notes) and not _is_only_ours(shared)
        if imports or would_hide:
            self._section(shared)
        if would_hide or present.replace(b"\r\n", b"\n") == _IMPORT_ONLY.encode():
            self._edit(notes, lambda text: "" if self._program is None else text if imports else _IMPORT_ONLY)
        elif not imports or self._program is None:
            self._section(notes)

    def cursor(self, with_skills: bool) -> None:
        folder, hook = self._base / ".cursor", self._hook()
        # Cursor does not promise to start a server in the project's folder.
        server = self._server("-C", "${workspaceFolder}", "mcp")
        self._json(folder / "mcp.json", partial(configs.set_server, entry=server))
        self._json(
            folder / "hooks.json", partial(configs.set_cursor_hook, entry=hook and {**hook, "matcher": "Grep|Shell"})
        )
        if with_skills:
            self._skills(folder / "skills")
        if self._root:
            self._section(self._root / "AGENTS.md")

    def _server(self, *words: str) -> Json | None:
        if self._program is None:
            return None
        return {"type": "stdio", "command": self._program[0], "args": [*self._program[1:], *words]}

    def _hook(self) -> Json | None:
        if self._program is None:
            return None
        return {"command": shlex.join(self._program) + configs.HOOK_WORDS, "timeout": HOOK_SECONDS}

    def _json(self, file: Path, edit: Callable[[Json], None]) -> None:
        self._edit(file, partial(configs.with_json, edit=edit))

    def _section(self, file: Path) -> None:
        body = (_TEXTS / "instructions.md").read_text("utf-8") if self._program else None
        self._edit(file, partial(configs.with_section, body=body))

    def _skills(self, folder: Path) -> None:
        for source in sorted((_TEXTS / "skills").glob("*.md")):
            file = folder / f"blast-gate-{source.stem}" / "SKILL.md"
            wanted = f"{source.read_text('utf-8')}\n{_SKILL_MARK}\n" if self._program else ""
            self._edit(file, partial(self._skill, file, wanted))

    def _skill(self, file: Path, wanted: str, text: str) -> str:
        if text and _SKILL_MARK not in text:
            self.notices.append(f"{self._label(file)} is your own, and was left as it is.")
            return text
        return text if text.replace("\r\n", "\n") == wanted else wanted

    def _label(self, file: Path) -> str:
        return file.relative_to(self._root).as_posix() if self._root else str(file)

    def _edit(self, named: Path, change: Callable[[str], str]) -> None:
        """A file that this leaves empty is deleted, unless a link leads to it."""
        file, label = named.resolve(), self._label(named)
        if self._root and not file.is_relative_to(self._root.resolve()):
            raise UsageError(f"{label} is a link to {file}, outside the project. No file was changed.")
        before = rewrite.content_of(file)
        codec = rewrite.exact_codec(before or b"")
        text = (before or b"").decode(codec, errors="replace")
        bom = "\ufeff" * text.startswith("\ufeff")
        try:
            changed = change(text.removeprefix(bom))
        except configs.Unexpected as error:
            raise configs.refusal(label, error) from error
        if bom + changed != text:
            if not changed and file.suffix == ".json" and named.is_symlink():
                changed = "{}\n"
            after = (bom + changed).encode(codec, errors="backslashreplace") if changed or named.is_symlink() else None
            self.rewrites.setdefault(file, Rewrite(file, label, before, after))


def _is_only_ours(file: Path) -> bool:
    """Whether a file of instructions is missing, or holds nothing but our section."""
    section = f"(?s){configs.START}.*{configs.END}".encode()
    return not re.sub(section, b"", rewrite.content_of(file) or b"").strip()


def plan(root: Path | None, agents: Collection[str], remove: bool, command: str | None) -> tuple[Setup, list[Rewrite]]:
    """What to write in the project at `root`, or with None in the home folder."""
    program = None if remove else _program(root, command)
    planned = _Plan(root, program)
    if "claude" in agents:
        planned.claude()
    if "cursor" in agents:
        # Cursor reads Claude Code's skills too, and would list a second copy.
        shared = "claude" in agents or any((root or Path.home()).glob(".claude/skills/blast-gate-*/SKILL.md"))
        own = any((root or Path.home()).glob(".cursor/skills/blast-gate-*/SKILL.md"))
        planned.cursor(with_skills=remove or own or not shared)
    if program and not shutil.which(program[0]):
        planned.notices.append(f"{program[0]} is not on PATH, so agents cannot start it. Add it, or pass --command.")
    if program and not extras.is_installed("mcp"):
        planned.notices += f"The MCP server needs the 'mcp' extra. {extras.how_to_install('mcp')}".split("\n")
    rewrites = list(planned.rewrites.values())
    changes = [FileChange(each.label, _action(each), rewrite.diff(each, context=3 if root else 0)) for each in rewrites]
    return Setup(changes=changes, notices=planned.notices), rewrites


def _program(root: Path | None, command: str | None) -> list[str]:
    """A project's files are shared with a team, so they hold no path of this machine."""
    if command is None:
        found = "blast-gate" if root else shutil.which("blast-gate")
        return [Path(found).as_posix()] if found else [Path(sys.executable).as_posix(), "-P", "-m", "gate"]
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if re.search(r"\\[\w.]", command):
        lexer.escape = ""  # a Windows path, such as `.venv\Scripts\blast-gate`
    try:
        words = list(lexer)
    except ValueError as error:
        raise UsageError(f"--command cannot be split into words: {error}.") from error
    if not words:
        raise UsageError("--command is empty.")
    return words


def _action(each: Rewrite) -> str:
    return "create" if each.before is None else "delete" if each.after is None else "update"


def carry_out(rewrites: Sequence[Rewrite], root: Path | None) -> None:
    """Write the files, and delete the folders that this leaves empty."""
    rewrite.write_all(rewrites)
    base = (root or Path.home()).resolve()
    for each in rewrites:
        with contextlib.suppress(OSError):  # The folder holds something else.
            for folder in each.file.parents if each.after is None else ():
                if base in folder.parents:
                    folder.rmdir()


def setup_lines(result: Setup) -> Iterator[Line]:
    for change in result.changes:
        yield [f"{change.action}d " if result.applied else f"would {change.action} ", change.path]
    if not result.changes:
        yield ["Nothing to change."]
    elif result.applied:
        yield [Styled("Restart the agent to pick this up.", "dim")]
    for notice in result.notices:
        yield [Styled("note", "yellow"), "  ", notice]
