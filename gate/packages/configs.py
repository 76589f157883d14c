"""Facts for the files that steer resolution, such as tsconfig.json or go.mod.

facts = config_facts(source, {"module": ["example.com/shop"]})     # when go.mod is read
setting(resolver, "go.mod", "module")                              # ("example.com/shop",)
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any

from gate.facts.file import FILE, Decl, EntryPoint, Facts, Fingerprint, Scope, Symbol, table_key
from gate.resolve.resolver import Resolver

_DIGEST_BYTES = 12


def config_facts(source: str, settings: Mapping[str, Iterable[str]], entry_points: Iterable[EntryPoint] = ()) -> Facts:
    """A file that publishes `settings` in its own table. An edit that leaves them alone changes nothing."""
    scope = Scope(FILE)
    decls = [Decl(FILE, name, "setting", scope, data=tuple(data)) for name, data in settings.items()]
    digest = hashlib.blake2b(
        repr(sorted((decl.name, decl.data) for decl in decls)).encode(), digest_size=_DIGEST_BYTES
    ).digest()
    symbol = Symbol("", "", "file", 1, source.count("\n") + 1)
    return Facts([symbol], decls, entry_points=list(entry_points), fingerprints=[Fingerprint(b"", digest, 0)])


def setting(resolver: Resolver, path: str, name: str) -> tuple[str, ...] | None:
    """A setting of the configuration file at `path`; None if the file or the setting is not there."""
    decls = resolver.view.get(table_key(FILE, path), name)
    return decls[0].data if decls else None


def dig(data: object, *keys: str) -> Any:
    """A value inside parsed JSON or TOML; None wherever the shape is not as expected."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def strings(value: object) -> list[str]:
    """The strings of a setting that may be one, a list of them, or anything else."""
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]
