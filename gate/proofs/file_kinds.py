"""What a file's name says about the names in it: whether they can be uses, and of which language's symbols.

`kind_of("ui/Cart.vue")` is a component that can use TypeScript's symbols; `kind_of("CHANGELOG.md")` is not searched.
"""

from __future__ import annotations

import posixpath
import re
from functools import cache
from typing import Literal, NamedTuple

from gate.languages import FAMILIES, dialect_of
from gate.languages.idioms import idioms_of
from gate.regex import lazy


class FileKind(NamedTuple):
    role: Literal["source", "template", "config", "data", "prose"]
    """Data can define a name, as a key or a column, but uses none. Prose does neither."""
    syntax: str
    """How its comments and strings are written: see `regions`."""
    family: str | None = None
    """For source: the language whose symbols it can use."""


MARKUP_SYNTAXES = ("template", "component", "razor")
PROSE_ENDINGS = (
    ".md", ".mdx", ".markdown", ".rst", ".adoc", ".tex", ".po", ".pot", ".mo", ".xlf", ".xliff", ".resx",
    ".lock", ".sum", ".map", ".snap", ".log", ".patch", ".diff", ".svg", ".css", ".scss", ".sass", ".less", ".min.js",
    ".png", ".jpg", ".jpeg", ".gif", ".ico", ".webp", ".pdf", ".woff", ".woff2", ".ttf", ".zip", ".gz", ".jar", ".mp4",
)  # fmt: skip
_PROSE = lazy(
    r"(^|/)(docs?|documentation|changelogs?|\.changeset|release[-_]?notes|locales?|lang|i18n|l10n|translations?)/"
    r"|(^|/)(change(s|log)|history|news|readme|license|authors|todo)(\.(html?|ya?ml|json|xml))?$"
    r"|[-.]lock\.\w+$|shrinkwrap\.json$|(^|/)messages(_\w+)?\.properties$",
    re.IGNORECASE,
)
_MIGRATION = lazy(r"(^|/)(\w*migrations?|migrate|alembic/versions)/", re.IGNORECASE)
_KINDS = {
    FileKind(
        "template", "template"
    ): ".html .htm .xhtml .jinja .jinja2 .j2 .njk .twig .liquid .hbs .handlebars .mustache"
    " .ejs .erb .tmpl .tpl .gohtml .gotmpl .tera .ftl .ftlh .vm .jsp .mako .aspx .ascx",
    FileKind("config", "config"): ".yaml .yml .toml .ini .cfg .conf .config .properties .xml .json .jsonc .env .sh .tf"
    " .service .xaml .fxml Procfile Dockerfile Makefile",
}


@cache
def _by_ending() -> dict[str, FileKind]:
    related = {
        ending: FileKind("source", syntax, family.name)
        for family in FAMILIES
        for syntax, endings in idioms_of(family.name).related_files.items()
        for ending in endings
    }
    return {ending: kind for kind, endings in _KINDS.items() for ending in endings.split()} | related


def kind_of(path: str) -> FileKind:
    name = posixpath.basename(path)
    dialect = dialect_of(path)
    kind = _by_ending().get(posixpath.splitext(name)[1].lower() or name, FileKind("data", "config"))
    # Markup keeps its own syntax, whichever language reads it.
    if dialect is not None and not dialect.config and kind.syntax not in MARKUP_SYNTAXES:
        kind = FileKind("source", idioms_of(dialect.family).syntax, dialect.family)
    if name.endswith(".txt"):  # The plain version of an email is a template too.
        kind = FileKind("template" if "templates/" in path else "prose", "template")
    # A package called `lang` or `docs` may be live code.
    is_prose = path.endswith(PROSE_ENDINGS) or (kind.role != "source" and _PROSE.search(path))
    return kind._replace(role="prose") if is_prose or _MIGRATION.search(path) else kind
