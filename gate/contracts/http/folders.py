"""The routes of frameworks in which a file's path is its URL.

`app/api/boats/[key]/route.ts`, which exports `GET`, is the route `GET /api/boats/{key}`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from gate.contracts.http import patterns
from gate.contracts.http.packs import Folder, Packs
from gate.contracts.http.pieces import Endpoint
from gate.facts import exprs as x
from gate.facts.file import EXISTS, FILE, Facts, Scope, table_key
from gate.resolve.link import targets_of
from gate.resolve.resolver import Resolver
from gate.resolve.values import FOUND, Site


def folder_routes(resolver: Resolver, packs: Packs, path: str, facts: Facts) -> Iterator[Endpoint]:
    for pack in packs.by_id.values():
        for folder in pack.folders:
            found = re.fullmatch(folder.files, path)
            if found is None or not _is_in_use(resolver, folder, found["root"], facts):
                continue
            url, site = patterns.of_folders(found["url"] or ""), Site(path, Scope(FILE))
            module = x.Module(f"./{path.rpartition('/')[2]}")
            for export, verb in folder.exports.items():
                meant = resolver.find(x.Attr(module, export), site)
                if meant.state == FOUND and (meant.targets or any(decl.name == export for decl in facts.decls)):
                    verb = (found.groupdict().get("verb") or verb).upper()
                    handler = next((each.decl.id for each in targets_of(meant)), path)
                    yield Endpoint(path, url, (verb,) if verb else (), handler, path, pack.id)


def _is_in_use(resolver: Resolver, folder: Folder, root: str, facts: Facts) -> bool:
    """Any project may have a folder `pages/api`. Its configuration, or a name in the file, shows the framework."""
    if not folder.beside and not folder.calls:
        return True
    is_named = any(x.last_name(ref.expr) in folder.calls for ref in facts.refs)
    return is_named or any(resolver.view.get(table_key(FILE, root + each), EXISTS) for each in folder.beside)
