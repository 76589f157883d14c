"""The facts of a package manager's settings: pnpm-workspace.yaml, .yarnrc.yml and .npmrc.

`linkWorkspacePackages: true` and `link-workspace-packages=true` both give the setting `links`. Only what decides
which packages are linked is kept, so a token in .npmrc never reaches the index.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from gate.facts.file import FILE, Decl, Facts, Scope
from gate.languages.language import unread
from gate.packages.configs import config_facts, dig, strings
from gate.regex import lazy

_INI_LINE = lazy(r"""^[ \t]*([\w-]+)[ \t]*(?:=[ \t]*["']?([^\s"';#]*)|\r?$)""", re.MULTILINE)


def items(value: object) -> list[tuple[str, object]]:
    return list(value.items()) if isinstance(value, dict) else []


def yaml_facts(source: str) -> Facts:
    import yaml

    try:
        # This loader leaves every scalar as text, so the version `1.10` stays what it is.
        data = yaml.load(source, yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        return unread(f"syntax error at line {mark.line + 1}" if mark else "syntax error")
    if data and not isinstance(data, dict):
        return unread("not a mapping of settings")
    patterns = strings(dig(data, "packages"))
    facts = workspace_facts(source, {"packages": patterns, **_linking(dict(items(data)))}, patterns)
    facts.decls += versions(catalogs(data) | overrides(dig(data, "overrides")))
    return facts


def npmrc_facts(source: str) -> Facts:
    return workspace_facts(source, _linking({key: value or "true" for key, value in _INI_LINE.findall(source)}), [])


def _linking(options: Mapping[str, object]) -> dict[str, list[str]]:
    said = {key.replace("-", "").lower(): "".join(strings(value)).lower() for key, value in options.items()}
    links = said.get("linkworkspacepackages") or said.get("enabletransparentworkspaces")
    hoists = said.get("shamefullyhoist") == "true" or said.get("nodelinker") == "hoisted"
    return {"links": [links] if links else [], "hoists": ["true"] * hoists}


def workspace_facts(source: str, settings: Mapping[str, list[str]], patterns: list[str]) -> Facts:
    """The facts of a file that lists a workspace's members as `patterns`."""
    for pattern in [each for each in patterns if "{" in each]:
        import bracex

        try:
            bracex.expand(pattern)
        except bracex.ExpansionLimitException:
            return unread(f"the workspace pattern {pattern} has too many alternatives")
    return config_facts(source, {name: values for name, values in settings.items() if values})


def catalogs(data: object) -> dict[str, object]:
    """What `catalog:` and `catalog:NAME` stand for."""
    named = [("default", dig(data, "catalog")), *items(dig(data, "catalogs"))]
    return {f"catalog {catalog} {name}": wanted for catalog, listed in named for name, wanted in items(listed)}


def overrides(listed: object) -> dict[str, object]:
    """What replaces every request for a package. `"$a"` repeats the root's own request, and so says nothing new."""
    return {
        f"override {name.removeprefix('**/')}": wanted
        for name, wanted in items(listed)
        if isinstance(wanted, str) and not wanted.startswith("$")
    }


def versions(settings: Mapping[str, object]) -> list[Decl]:
    """Settings that seldom steer resolution, so that a new dependency or version is no change of the file."""
    return [Decl(FILE, name, "setting", Scope(FILE), data=tuple(strings(value))) for name, value in settings.items()]
