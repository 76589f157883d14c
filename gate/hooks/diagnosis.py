"""Whether git runs the gate's hooks, and how to fix it where it does not."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct

from gate.errors import UsageError
from gate.git import Repo
from gate.hooks import HOOKS, Hook, lefthook, scripts
from gate.hooks.installation import Site, contents, shown, site_of, windows_hooks_path, wrapped_manager

_FRAMEWORK_CONFIGS = ("prek.toml", ".pre-commit-config.yaml", ".pre-commit-config.yml")


class Diagnosis(Struct, frozen=True):
    """`fail` stops the gate from working; `warn` limits it."""

    name: str
    status: Literal["ok", "warn", "fail"]
    message: str
    fix: str | None = None


def hooks(repo: Repo) -> list[Diagnosis]:
    if setting := windows_hooks_path(repo):
        message = f"core.hooksPath is the Windows path {setting}, so git runs no hook on this system."
        return [Diagnosis("hook", "fail", message, "Set it to a relative path with forward slashes, or unset it.")]
    try:
        found = [diagnosis for hook in HOOKS for diagnosis in _hook(repo, hook)]
    except UsageError as error:
        return [Diagnosis("hook", "fail", str(error), "Correct the file.")]
    return found or [Diagnosis("hook", "warn", "No hook is installed.", "Run 'blast-gate install'.")]


def _hook(repo: Repo, hook: Hook) -> Iterator[Diagnosis]:
    site = site_of(repo, hook)
    again = f"Run 'blast-gate install --hook {hook}'."
    entry = repo.git.path("hooks") / hook
    text, caller = contents(site.script), contents(site.caller or entry)
    place = shown(repo, site.caller or site.script)
    if kept := wrapped_manager(repo, hook):
        message = f"{shown(repo, kept)} is a hook manager's own hook, which cannot run under another name."
        yield Diagnosis("hook", "fail", message, again)
    elif site.lefthook_config and (fault := _lefthook_fault(site.lefthook_config, site, entry, hook, again)):
        yield fault
    elif (format := scripts.format_of(text)) is None:
        default = repo.common_dir / "hooks" / hook
        if scripts.has_block(caller):
            yield Diagnosis("hook", "warn", f"{place} calls blast-gate, but this clone is not set up.", again)
        elif re.search(rb"(?m)^[^#\n]*blast-gate['\"]? hook " + hook.encode(), caller):
            yield Diagnosis("hook", "ok", f"{place} calls blast-gate.")
        elif config := _framework_config(repo, hook):
            if scripts.is_framework(caller):
                manager = "prek" if b"by prek" in caller else "The pre-commit framework"
                yield Diagnosis("hook", "ok", f"{manager} runs the {hook} hook.")
            else:
                message = f"{config} lists the {hook} hook, but git does not run it."
                manager = "prek" if config == "prek.toml" else "pre-commit"
                yield Diagnosis("hook", "fail", message, f"Run '{manager} install -t {hook}'.")
        elif scripts.format_of(contents(default)) is not None:
            yield Diagnosis("hook", "fail", f"core.hooksPath makes git ignore {shown(repo, default)}.", again)
    elif site.caller and not scripts.has_block(caller):
        yield Diagnosis("hook", "fail", f"{place} no longer calls blast-gate.", again)
    elif site.husky and not entry.is_file():
        yield Diagnosis("hook", "fail", f"husky is not set up here, so git does not run {place}.", "Run 'npx husky'.")
    elif idle := [file for file in (entry, site.script) if not os.access(file, os.X_OK)]:
        file = shown(repo, idle[0])
        yield Diagnosis("hook", "fail", f"{file} is not executable, so git ignores it.", f"Run 'chmod +x {file}'.")
    elif format > scripts.FORMAT:
        yield Diagnosis("hook", "warn", f"A newer blast-gate wrote {place}.", "Upgrade this installation.")
    elif cause := _start_fault(text):
        yield Diagnosis("hook", "fail", f"{place} cannot start blast-gate: {cause}", again)
    else:
        yield Diagnosis("hook", "ok", f"The {hook} hook is installed in {place}.")


def _start_fault(text: bytes) -> str | None:
    """Why the hook's own Python cannot run the gate."""
    python = scripts.setting(text, "python")
    if not python:
        return None if shutil.which("blast-gate") else "it is not on PATH."
    if not os.access(python, os.X_OK):
        return f"{python} is gone."
    environment = {**os.environ, "PYTHONHOME": "", "PYTHONPATH": scripts.setting(text, "pythonpath")}
    done = subprocess.run([python, "-P", "-c", "import gate.cli"], env=environment, capture_output=True, check=False)
    return f"it is no longer installed for {python}." if done.returncode else None


def _lefthook_fault(config: lefthook.Config, site: Site, entry: Path, hook: Hook, again: str) -> Diagnosis | None:
    name = config.file.name
    if config.runs_gate(hook):
        if config.skips(hook):
            return Diagnosis("hook", "fail", f"{name} skips the {hook} hook.", "Remove its 'skip: true'.")
        if not scripts.is_lefthook(contents(entry)) and scripts.format_of(contents(entry)) is None:
            return Diagnosis("hook", "fail", f"{name} lists the {hook} hook, but git does not run it.", again)
        return None
    if config.has_own_call(hook):
        if hook == "pre-commit":
            return Diagnosis("hook", "ok", f"{name} calls blast-gate.")
        message = f"{name} runs blast-gate as a command, which lefthook skips on a push that only deletes files."
        return Diagnosis("hook", "warn", message, f"Delete that command. {again}")
    if scripts.format_of(contents(entry)) is not None:
        return Diagnosis("hook", "warn", f"lefthook may replace the {hook} hook whenever it syncs.", again)
    if any(scripts.format_of(contents(file)) is not None for file in (site.script, entry.with_name(f"{hook}.old"))):
        return Diagnosis("hook", "fail", f"{name} does not give the {hook} hook to blast-gate.", again)
    return None


def _framework_config(repo: Repo, hook: Hook) -> str | None:
    """The configuration of pre-commit or prek that lists the gate's hook."""
    id = b"blast-gate" if hook == "pre-push" else b"blast-gate-commit"
    listed = re.compile(rb"(?m)^[^#\n]*\bid *[:=] *['\"]?%s(?![\w-])" % id)
    return next((name for name in _FRAMEWORK_CONFIGS if repo.root and listed.search(contents(repo.root / name))), None)
