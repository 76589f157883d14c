"""Putting a hook where git runs it and taking it out again, with no loss to what was there."""

from __future__ import annotations

import os
import re
from pathlib import Path

from msgspec import Struct

from gate.errors import UsageError
from gate.git import Repo
from gate.hooks import Hook, lefthook, scripts


class Outcome(Struct, frozen=True):
    """What `install` or `uninstall` did about one hook."""

    hook: Hook
    changed: bool
    path: str
    message: str


class Site(Struct, frozen=True):
    """Where a hook belongs."""

    script: Path  # the file that is ours
    caller: Path | None = None  # a script that others share, in which a block calls ours
    husky: bool = False
    lefthook_config: lefthook.Config | None = None


def site_of(repo: Repo, hook: Hook) -> Site:
    folder = repo.git.path("hooks").resolve()
    present, private = contents(folder / hook), repo.common_dir / scripts.PRIVATE_FOLDER / hook
    is_private = folder.is_relative_to(repo.common_dir) and not folder.is_file()
    if is_private and scripts.is_framework(present):
        # The framework rewrites its own file, and runs `.legacy` with all of git's input.
        return Site(folder / f"{hook}.legacy")
    if repo.root and (is_private or scripts.is_lefthook(present)) and (config := lefthook.Config.find(repo.root)):
        return Site(private, (repo.root / config.script(hook)).resolve(), lefthook_config=config)
    if is_private:
        return Site(folder / hook)
    # Husky 9 rewrites the folder that git runs, and calls the scripts one level up.
    husky = folder.name == "_" and (folder.parent.name == ".husky" or (folder / "h").is_file())
    return Site(private, (folder.parent if husky else folder) / hook, husky)


def contents(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() else b""


def is_installed(repo: Repo, hook: Hook) -> bool:
    """Whether git reaches the gate's own script, with all that it gives a hook."""
    site = site_of(repo, hook)
    if scripts.format_of(contents(repo.git.path("hooks") / hook)) is not None:
        return True
    if site.lefthook_config and not site.lefthook_config.runs_gate(hook):
        return False
    is_called = site.caller is None or scripts.has_block(contents(site.caller))
    return is_called and scripts.format_of(contents(site.script)) is not None


def wrapped_manager(repo: Repo, hook: Hook) -> Path | None:
    """A hook manager's own hook that was kept as if a person had written it. The manager then calls itself."""
    kept = _kept(repo.common_dir / "hooks" / hook, hook)
    return kept if scripts.is_framework(contents(kept)) or scripts.is_lefthook(contents(kept)) else None


def windows_hooks_path(repo: Repo) -> str | None:
    """A `core.hooksPath` such as `C:/shop/.githooks` or `.husky\\_`, where this system has no such folder."""
    setting = repo.git.ask("config", "--get", "core.hooksPath") or ""
    is_foreign = os.name != "nt" and re.search(r"^[A-Za-z]:/|\\", setting)
    return setting if is_foreign and not repo.git.path("hooks").is_dir() else None


def install(repo: Repo, hook: Hook) -> Outcome:
    if setting := windows_hooks_path(repo):
        raise UsageError(
            f"core.hooksPath is the Windows path {setting}, so git runs no hook on this system. "
            "Set it to a relative path with forward slashes, or run 'git config --unset core.hooksPath'."
        )
    changed = _unwrap(repo, hook)
    site, entry = site_of(repo, hook), repo.git.path("hooks").resolve() / hook
    _refuse_newer(site.script)
    if scripts.is_lefthook(contents(entry)) and not site.lefthook_config:
        raise UsageError(
            f"lefthook manages {shown(repo, entry)}, but its configuration is not at the repository's root. "
            f"Add a script with 'use_stdin: true' to it that runs: {_call(hook)}"
        )
    if site.caller is None:
        kept = _keep(site.script, hook)
        changed |= _write(site.script, scripts.script(hook), executable=True)
        place, more = site.script, f" The hook that was there is kept as {kept.name} and runs first." if kept else ""
    else:
        _refuse_unfit(repo, site, site.caller, hook)
        config, versioned = site.lefthook_config, _in_worktree(repo, site.caller)
        edited = bool(config and _write(config.file, config.with_entry(hook), executable=False))
        changed |= _write(site.script, scripts.script(hook), executable=True)
        block = scripts.with_block(contents(site.caller), hook, remind=versioned)
        edited |= _write(site.caller, block, executable=not site.caller.exists())
        changed |= edited
        files = f"that file and {shown(repo, config.file)}" if config else "that file"
        place, more = site.caller, f" Commit {files} to share it." if edited and versioned else ""
        if config:
            changed |= _until_lefthook_syncs(entry, hook)
    state = "Installed the {} hook" if changed else "The {} hook is already installed"
    return Outcome(hook, changed, str(place), f"{state.format(hook)} in {shown(repo, place)}.{more}")


def _unwrap(repo: Repo, hook: Hook) -> bool:
    """Give a manager its hook back, unless it has written a new one."""
    default, kept = repo.common_dir / "hooks" / hook, wrapped_manager(repo, hook)
    if kept and scripts.format_of(contents(default)) is not None:
        _refuse_newer(default)
        kept.replace(default)
    elif kept:
        kept.unlink()
    return kept is not None


def _until_lefthook_syncs(entry: Path, hook: Hook) -> bool:
    """Where lefthook has not written this hook yet, ours stands in. lefthook will rename it to `.old`."""
    renamed = entry.with_name(f"{hook}.old")
    if scripts.format_of(contents(renamed)) is not None:
        renamed.unlink()  # lefthook refuses to sync while that name is taken
    if scripts.is_lefthook(contents(entry)):
        return False
    _refuse_newer(entry)
    _keep(entry, hook)
    return _write(entry, scripts.script(hook), executable=True)


def uninstall(repo: Repo, hook: Hook) -> Outcome:
    """Also cleans the default folder, where the hook stays behind when `core.hooksPath` is set later."""
    unwrapped, site = _unwrap(repo, hook), site_of(repo, hook)
    default, private = repo.common_dir / "hooks" / hook, repo.common_dir / scripts.PRIVATE_FOLDER / hook
    renamed = [default.with_name(f"{hook}.{ending}") for ending in ("legacy", "old")]
    candidates = dict.fromkeys([site.script, default, *renamed, private])
    ours = [file for file in candidates if scripts.format_of(contents(file)) is not None]
    for file in ours:
        _refuse_newer(file)
    place, more = (ours or [site.script])[0], ""
    for file in ours:
        if os.path.lexists(kept := _kept(file, hook)):
            kept.replace(file)
            more = " The hook that was there before is back."
        else:
            file.unlink()
    if private.parent.is_dir() and not any(private.parent.iterdir()):
        private.parent.rmdir()
    changed, caller = bool(ours) or unwrapped, site.caller
    if caller and (config := site.lefthook_config):
        changed |= _write(config.file, config.without_entry(hook), executable=False)
        if lefthook.Config(config.file, contents(config.file)).entry(hook):
            # Without its script the entry would fail every push.
            caller, more = None, f" Delete the entry {lefthook.SCRIPT} from {config.file.name}, and its script."
    if caller and scripts.has_block(contents(caller)) and (private in ours or _in_worktree(repo, caller)):
        if rest := scripts.without_block(contents(caller)):
            _write(caller, rest, executable=False)
        else:
            caller.unlink()
            if site.lefthook_config and not any(caller.parent.iterdir()):
                os.removedirs(caller.parent)
        place, changed = caller, True
        if not _in_worktree(repo, caller):
            more = " Any other repository that uses this folder needs 'blast-gate install' again."
    if not changed:
        return Outcome(hook, False, str(place), f"The {hook} hook is not installed.")
    return Outcome(hook, True, str(place), f"Removed the {hook} hook from {shown(repo, place)}.{more}")


def shown(repo: Repo, file: Path) -> str:
    return file.relative_to(repo.root).as_posix() if repo.root and file.is_relative_to(repo.root) else str(file)


def _in_worktree(repo: Repo, file: Path) -> bool:
    return repo.root is not None and file.is_relative_to(repo.root)


def _kept(script: Path, hook: Hook) -> Path:
    return script.with_name(hook + scripts.KEPT_SUFFIX)


def _keep(script: Path, hook: Hook) -> Path | None:
    """Move someone else's hook to where ours calls it."""
    if not os.path.lexists(script) or scripts.format_of(contents(script)) is not None:
        return None
    kept = _kept(script, hook)
    if script.is_dir():
        raise UsageError(f"{script} is a folder, so git cannot run it. Move it away.")
    if os.path.lexists(kept) and contents(kept) != contents(script):
        raise UsageError(f"{script} and {kept.name} are different hooks, and only one can be kept. Merge or move one.")
    script.replace(kept)
    return kept


def _refuse_newer(script: Path) -> None:
    if (scripts.format_of(contents(script)) or 0) > scripts.FORMAT:
        raise UsageError(f"a newer blast-gate wrote {script}. Use that release, or upgrade this one.")


def _call(hook: Hook) -> str:
    return f"blast-gate hook {hook}" + (' "$@"' if hook == "pre-push" else "")


def _refuse_unfit(repo: Repo, site: Site, caller: Path, hook: Hook) -> None:
    """Stop where adding a block would reach beyond this repository, or damage the script."""
    folder = caller.parent
    scope = (repo.git.ask("config", "--show-scope", "--get", "core.hooksPath") or "local").split()[0]
    own = f'git config core.hooksPath "{(repo.common_dir / "hooks").as_posix()}"'
    call = _call(hook)
    if (config := site.lefthook_config) and (config.file.is_symlink() or not _in_worktree(repo, caller)):
        raise UsageError(f"{config.file.name} is a link, or its source_dir is outside the repository. Add: {call}")
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"core.hooksPath is {folder}, which turns hooks off. To turn them on here, run: {own}")
    if scope not in ("local", "worktree") and not _in_worktree(repo, folder):
        raise UsageError(
            f"core.hooksPath in your {scope} git settings is {folder}, which other repositories use too.\n"
            f"To give this one its own hooks in place of those, run this and install again: {own}\n"
            f"To gate all of them, add this line to {caller}: {call}"
        )
    if caller.is_symlink() or caller.is_dir() or not scripts.is_shell(contents(caller)):
        raise UsageError(f"{caller} is not a plain shell script, so it was left alone. Make it run: {call}")
    if caller.exists() and not (site.husky or config) and not os.access(caller, os.X_OK):
        raise UsageError(f"{caller} is not executable, so git ignores it. Make it executable or remove it first.")


def _write(file: Path, data: bytes, executable: bool) -> bool:
    """Replace a file in one step, and say whether it differed."""
    if contents(file) == data and (not executable or os.access(file, os.X_OK)):
        return False
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f"{file.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        draft.chmod(0o755 if executable else file.stat().st_mode)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    return True
