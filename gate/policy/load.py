"""Finds the policy file and lays it over its preset."""

from __future__ import annotations

from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Any

from gate.errors import UsageError
from gate.git import Repo, Snapshot
from gate.policy.document import MAX_BYTES, Invalid, parse
from gate.policy.model import THRESHOLD_LEVELS, Policy, Waivers
from gate.policy.values import At, Lines, keys_of, record
from gate.resources import resource
from gate.text import decode, printable

POLICY_FILES = (".blast-gate.yaml", ".blast-gate.yml")
POLICY_FILE = record(keys_of(Policy))


def load_policy(repo: Repo, snapshot: Snapshot, file: Path | None = None) -> Policy:
    """The policy in `file`, else the one in `snapshot`, else the default. Raises UsageError on any fault."""
    if file is not None:
        return load_policy_file(file)
    found = {name: blob for name in POLICY_FILES if (blob := repo.blob_at(snapshot, name))}
    if not found:
        if _is_link(repo, snapshot):
            raise UsageError(
                f"{POLICY_FILES[0]} is a symbolic link, which is never followed. Put the file itself there."
            )
        return preset("default")
    if len(found) > 1:
        raise UsageError(f"both {' and '.join(found)} exist. Keep one.")
    name, blob = found.popitem()
    _check_size(repo.size(blob), name)
    return parse_policy(repo.read(blob), name)


def _is_link(repo: Repo, snapshot: Snapshot) -> bool:
    if snapshot.label == "worktree" and repo.root:
        return any((repo.root / name).is_symlink() for name in POLICY_FILES)
    return b"120000 " in repo.run("ls-tree", "--full-tree", snapshot.tree, "--", *POLICY_FILES)


def load_policy_file(file: Path) -> Policy:
    try:
        with file.open("rb") as stream:
            return parse_policy(stream.read(MAX_BYTES + 1), str(file))
    except OSError as error:
        raise UsageError(f"cannot read the policy {file}: {error.strerror}.") from None


def preset(name: str) -> Policy:
    """A shipped policy, with nothing laid over it."""
    return _build(name, {})


def parse_policy(data: bytes, source: str) -> Policy:
    """The policy that a file named `source` holds."""
    _check_size(len(data), source)
    lines = Lines()
    try:
        own = POLICY_FILE.read(parse(decode(data)), At("", lines))
        own |= {"source": source, "glob_lines": tuple(lines.globs)}
        policy = _build(own.get("extends", "default"), own)
        _check_order(policy, lines.keys)
    except Invalid as fault:
        raise UsageError(f"{source}:{fault.line}: {printable(str(fault))}") from None
    return policy


def _check_size(size: int, source: str) -> None:
    if size > MAX_BYTES:
        raise UsageError(f"{source} is larger than {MAX_BYTES // 1024} KiB, the limit for a policy.")


@cache
def _preset_keys(name: str) -> dict[str, Any]:
    document = parse(resource("rules", f"{name}.yaml").read_text("utf-8"))
    own: dict[str, Any] = POLICY_FILE.read(document, At("", Lines()))
    return _merge(_preset_keys(own["extends"]), own) if "extends" in own else own


def _merge(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Mappings merge key by key; any other value replaces."""
    return under | {
        key: _merge(under.get(key, {}), value) if isinstance(value, dict) else value for key, value in over.items()
    }


def _build(preset_name: str, own: dict[str, Any]) -> Policy:
    inherited = dict(_preset_keys(preset_name), extends=preset_name)
    inherited["preset_exclude"] = inherited.pop("exclude")
    keys = _merge(inherited, own)
    if "on_suspect" not in own and keys["on_suspect"] == "fail" and keys["on_broken"] != "fail":
        # `extends: strict` with `on_broken: warn` must not fail on a doubt while it passes a proof.
        keys["on_suspect"] = "warn"
    keys["waivers"] = Waivers(**keys["waivers"])
    keys["thresholds"] = {
        level: {count: limit for count, limit in limits.items() if limit is not None}
        for level, limits in keys["thresholds"].items()
    }
    return Policy(**keys, own_critical_limits=frozenset(own.get("thresholds", {}).get("critical", ())))


def _check_order(policy: Policy, lines: dict[str, int]) -> None:
    """A limit that the file sets may not be above that of a higher level.

    An inherited one may: lowering `critical` alone is plain in meaning, and only leaves `high` out of reach.
    """
    for lower, higher in combinations(THRESHOLD_LEVELS, 2):
        for count, limit in policy.thresholds[lower].items():
            above = policy.thresholds[higher].get(count, limit)
            if limit > above and f"thresholds.{lower}.{count}" in lines:
                origin = "" if f"thresholds.{higher}.{count}" in lines else f", from the {policy.extends} preset"
                raise Invalid(
                    lines[f"thresholds.{lower}.{count}"],
                    f"thresholds are out of order: {lower}.{count} ({limit}) is above {higher}.{count} "
                    f"({above}{origin}). Lower the first or raise the second.",
                )
