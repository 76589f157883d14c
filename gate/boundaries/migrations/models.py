"""The tables and columns that a file's models map: Django's, SQLAlchemy's, SQLModel's, Prisma's, Diesel's and JPA's.

`class Boat(Base): __tablename__ = "boats"; berth = Column("berth_no")` maps `boats` and `boats.berth_no`.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gate.boundaries.migrations.python import argument, assigned, last_name, parse, string
from gate.facts.file import Symbol
from gate.proofs.regions import without_comments
from gate.regex import lazy
from gate.text import snake_case

_COLUMN_CALL = lazy(r"Column|mapped_column|\w*Field|ForeignKey")
_DIESEL_TABLE = lazy(
    r"""table!\s*[{(][^{}]*?(?:sql_name\s*=\s*"(\w+)"[^{}]*?)?(\w+)\s*(?:\([^()]*\))?\s*\{([^{}]*)\}"""
)
_DIESEL_COLUMN = lazy(r"""(?:sql_name\s*=\s*"(\w+)"[^>]*?)?(\w+)\s*->""")
_JPA_NAME = r"""@(?:{})\s*\((?:[^()]|\([^()]*\))*?\bname\s*=\s*"[\\"`]*(\w+)"""
_JPA_UNMAPPED = lazy(
    r"@(Transient|OneToMany|ManyToMany|ElementCollection|Embedded|Formula)|mappedBy|\b(static|transient)\b"
)


class Mapped(NamedTuple):
    table: str
    column: str
    """"" for the model itself."""
    line: int
    model: str = ""
    field: str = ""
    """With `model`: what Django's migrations call it."""


def mapped_in(path: str, text: str, symbols: Sequence[Symbol]) -> Iterator[Mapped]:
    if path.endswith(".py") and (module := parse(text)):
        yield from _python(path, module)
    elif path.endswith(".prisma"):
        yield from _prisma(text)
    elif path.endswith(".rs"):
        yield from _diesel(text)
    elif "@Entity" in text:
        yield from _jpa(path, text.split("\n"), symbols)


def _python(path: str, module: ast.Module) -> Iterator[Mapped]:
    classes = {node.name: node for node in ast.walk(module) if isinstance(node, ast.ClassDef)}
    app = "".join(re.sub(r"/models(/.*|\.py)$", "/", f"/{path}").split("/")[-2:-1])
    for node in classes.values():
        lineage = _lineage(node, classes)
        meta = next(
            (assigned(each) for each in node.body if isinstance(each, ast.ClassDef) and each.name == "Meta"), {}
        )
        if any(ast.unparse(meta.get(key, node)) == value for key, value in (("abstract", "True"), ("proxy", "True"))):
            continue
        is_sqlmodel = any(each.arg == "table" for each in node.keywords)
        fields = [each for holder in lineage for each in _fields(holder, is_sqlmodel)]
        bases = [ast.unparse(base) for each in lineage for base in each.bases]
        is_django = not is_sqlmodel and any(re.fullmatch(r"\w+Field|ForeignKey", call) for *_, call in fields)
        is_django = (is_django or "models.Model" in bases) and not re.search(r"Form|Serializer|Filter", " ".join(bases))
        default = node.name if is_sqlmodel else snake_case(node.name) if "db.Model" in bases[: len(node.bases)] else ""
        table = string(assigned(node).get("__tablename__") or meta.get("db_table"))
        table = table or (f"{app}_{node.name}" if is_django else default)
        model = f"{app}_{node.name}" if is_django else ""
        if table:
            yield Mapped(table, "", node.lineno, model)
            yield from (Mapped(table, column, line, model, field) for field, column, line, _ in fields)
    for call in ast.walk(module):
        if isinstance(call, ast.Call) and last_name(call) == "Table" and (table := string(argument(call, 0, "name"))):
            columns = [each for each in call.args if isinstance(each, ast.Call) and last_name(each) == "Column"]
            yield from [Mapped(table, "", call.lineno)] * bool(columns)
            yield from (Mapped(table, string(argument(each, 0, "name")), each.lineno) for each in columns)


def _lineage(node: ast.ClassDef, classes: dict[str, ast.ClassDef]) -> list[ast.ClassDef]:
    """A class, and those of its file that give it columns. A base with a table of its own keeps them there."""
    found = [node]
    for each in found:
        bases = [classes[name] for name in map(last_name, each.bases) if name in classes]
        found += [base for base in bases if base not in found and "__tablename__" not in assigned(base)]
    return found


def _fields(holder: ast.ClassDef, is_sqlmodel: bool) -> Iterator[tuple[str, str, int, str]]:
    """The attribute, its column, its line and what it calls."""
    for node in holder.body:
        if not isinstance(node, ast.Assign | ast.AnnAssign):
            continue
        name, value = last_name(node.targets[0] if isinstance(node, ast.Assign) else node.target), node.value
        annotation = ast.unparse(node.annotation) if isinstance(node, ast.AnnAssign) else ""
        call = last_name(value) if isinstance(value, ast.Call) else ""
        is_annotated = not call and annotation and (is_sqlmodel or "Mapped[" in annotation)
        if name.startswith("__") or "ClassVar" in annotation or not (is_annotated or _COLUMN_CALL.fullmatch(call)):
            continue
        column = f"{name}_id" if call in ("ForeignKey", "OneToOneField") else name
        if isinstance(value, ast.Call):
            inner = argument(value, None, "sa_column")
            stating = inner if isinstance(inner, ast.Call) else value
            is_column = last_name(stating) in ("Column", "mapped_column")
            column = string(argument(stating, 0, "name") if is_column else argument(value, None, "db_column")) or column
        yield name, column, node.lineno, call


def _prisma(text: str) -> Iterator[Mapped]:
    from gate.languages.schema import prisma

    entities = prisma.read(text).entities
    tables = {each.name.text: prisma.stored_name(each) for each in entities if each.kind == "struct"}
    for each in entities:
        if each.path[0] in tables and each.holds not in tables:
            yield Mapped(tables[each.path[0]], prisma.stored_name(each) if each.kind == "field" else "", each.name.line)


def _diesel(text: str) -> Iterator[Mapped]:
    for found in _DIESEL_TABLE.finditer(text):
        table = found[1] or found[2]
        yield Mapped(table, "", text.count("\n", 0, found.start(2)) + 1)
        for column in _DIESEL_COLUMN.finditer(text, *found.span(3)):
            if "//" not in text[text.rfind("\n", 0, column.start(2)) : column.start(2)]:
                yield Mapped(table, column[1] or column[2], text.count("\n", 0, column.start(2)) + 1)


def _jpa(path: str, lines: Sequence[str], symbols: Sequence[Symbol]) -> Iterator[Mapped]:
    """Without a stated name, Hibernate keeps `berthNumber` and Spring makes it `berth_number`, so both count."""

    def line_of(symbol: Symbol) -> int:
        return symbol.places[0][0] if symbol.places else symbol.start_line

    def header(symbol: Symbol) -> str:
        first = min(symbol.start_line, line_of(symbol))
        while (
            first > 1
            and lines[first - 2].lstrip().startswith("@")
            and not lines[first - 2].rstrip().endswith((";", ","))
        ):
            first -= 1
        return without_comments(path, "\n".join(lines[first - 1 : line_of(symbol)]))

    def names(symbol: Symbol, annotations: str, suffix: str = "") -> set[str]:
        stated = re.search(
            _JPA_NAME.format(annotations), re.sub(r"@(Index|UniqueConstraint)\([^()]*\)", "", header(symbol))
        )
        return {stated[1]} if stated else {symbol.name + suffix, snake_case(symbol.name) + suffix}

    for at, entity in enumerate(symbols):
        for table in names(entity, "Table") if entity.kind == "class" and "@Entity" in header(entity) else ():
            yield Mapped(table, "", line_of(entity))
            for field in symbols:
                if (
                    field.parent == at
                    and field.kind in ("field", "property")
                    and not _JPA_UNMAPPED.search(header(field))
                ):
                    suffix = "_id" if re.search(r"@\w+ToOne", header(field)) else ""
                    yield from (
                        Mapped(table, each, line_of(field)) for each in names(field, "Column|JoinColumn", suffix)
                    )
