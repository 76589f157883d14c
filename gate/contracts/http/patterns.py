"""One spelling for the paths of all frameworks.

`/boats/<int:key>`, `/boats/:key(\\d+)` and `/boats/{key:int}` are all `/boats/{key:int}`, shown as `/boats/{key}`.
`{key?}` may be left out, and `{rest...}` takes any number of segments.
"""

from __future__ import annotations

import re

from gate.contracts.http import holes
from gate.regex import lazy

_NESTED = r"(?:[^{}]|\{[^{}]*\})*"
_PARAMETER = lazy(
    rf"\{{/:(?P<maybe>\w+)\}}|\{{(?P<braced>{_NESTED})\}}|<(?P<angled>[^<>]+)>"
    rf"|(?<![^/.-]):(?P<colon>\w+)(?P<limit>\([^)]*\)|\{{{_NESTED}\}})?(?P<count>[?*+]?)|\*+(?P<star>\w*)"
)
_NUMBER = lazy(r"(int|long)\b.*|[({]?(\\+d|\[0-9\])\+[)}]?")
_ANYTHING = lazy(r"path|[({]?\.[*+][)}]?")
_FOLDER = lazy(r"\[\[?(\.\.\.)?(\w+)(=\w+)?\](\]?)")
_GROUP = lazy(r"\((?:\?P<(\w+)>)?((?:\\.|[^()\\]|\([^()]*\))*)\)\??")


def canonical(path: str) -> str:
    """A part that the source does not show is a parameter without a name."""
    path = re.sub(r"\?<.*|\{\$\}", "", path)  # Rocket lists a query's fields, and Go marks a path's end.
    return holes.shown(_PARAMETER.sub(_parameter, holes.HOLE.sub(holes.UNKNOWN, path)))


def _parameter(found: re.Match[str]) -> str:
    if found["maybe"]:
        return f"/{{{found['maybe']}?}}"
    if found["star"] is not None:
        return f"{{{found['star']}...}}"
    if found["colon"]:
        name, limit = found["colon"] + found["count"], found["limit"] or ""
    elif found["angled"]:
        limit, _, name = found["angled"].rpartition(":")
    else:
        name, _, limit = found["braced"].partition(":")
    bare = re.sub(r"=.*|\W", "", name)
    if "*" in name or name.endswith(("..", "+")) or _ANYTHING.fullmatch(limit.strip()):
        return f"{{{bare}...}}"
    is_optional = name.endswith("?") or "=" in name or limit in ("int?", "long?", "guid?")
    return f"{{{bare}{':int' if _NUMBER.fullmatch(limit.strip()) else ''}{'?' * is_optional}}}"


def shown(pattern: str) -> str:
    return re.sub(r":int(?=\??\})", "", pattern)


def shape(path: str) -> str:
    """What two spellings of one route have in common: no names, and no slash at the end."""
    return re.sub(r"\{[^{}]*\}", "{}", canonical(path)).rstrip("/")


def of_regex(regex: str) -> str:
    """`boats/{key:int}/` for `^boats/(?P<key>\\d+)/$`."""

    def parameter(group: re.Match[str]) -> str:
        kind = "..." if _ANYTHING.fullmatch(group[2]) else ":int" if _NUMBER.fullmatch(group[2]) else ""
        return f"{{{group[1] or ''}{kind}}}"

    path = _GROUP.sub(parameter, regex.removeprefix("^").removesuffix("$").removesuffix("\\Z"))
    return re.sub(r"\.[*+]", "{...}", path).replace("/?", "").replace("\\", "")


def of_folders(folders: str) -> str:
    """`boats/{key}` for `(shop)/boats/[key]`. Folders in parentheses and slots such as `@modal` are not in the URL."""
    kept = [each for each in folders.split("/") if each and not re.fullmatch(r"\(.*\)|@.*", each)]
    spelled = (_FOLDER.sub(lambda p: f"{{{p[2]}{'...' if p[1] else '?' if p[4] else ''}}}", each) for each in kept)
    return "/" + "/".join(spelled)


def joined(prefix: str, path: str) -> str:
    """With one slash between them."""
    return f"{prefix.rstrip('/')}/{path.lstrip('/')}" if prefix and path else prefix or path
