"""Reads a Django or an Alembic migration: its steps, and its place in the chain. The file is not run.

`op.drop_column("boat", "berth")` and `migrations.RemoveField("boat", "berth")` are both a step that drops a column.
"""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gate.boundaries.migrations.steps import Step
from gate.regex import lazy

_MARK = lazy(r"^(?:class Migration\(|down_revision\b)", re.MULTILINE)


class Migration(NamedTuple):
    path: str
    name: str
    """Alembic's revision, or Django's `app.0002_berth`."""
    line: int
    """Where it names its parents."""
    parents: list[tuple[str, int]]
    """With the line that names each."""
    replaces: list[str]
    """The migrations that it squashes."""
    is_django: bool
    starts_branch: bool
    calls: list[ast.Call]
    batches: dict[ast.Call, str]
    """The table of each call inside `with op.batch_alter_table(...)`."""


def parse(source: str) -> ast.Module | None:
    """None for a syntax error, and for syntax that is newer than the Python that runs the gate."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def is_unreadable(path: str, source: str) -> bool:
    """Whether it looks like a migration, and does not parse."""
    return read(path, source) is None and bool(_MARK.search(source)) and parse(source) is None


def app_of(path: str) -> str:
    """By default a Django app is labelled as the folder that holds its `migrations`."""
    return "".join(path.split("/")[-3:-2])


@lru_cache(maxsize=4096)
def read(path: str, source: str) -> Migration | None:
    module = parse(source) if _MARK.search(source) else None
    if module is None:
        return None
    django = next((each for each in module.body if isinstance(each, ast.ClassDef) and each.name == "Migration"), None)
    values = assigned(django or module)
    if django is not None:
        name = f"{app_of(path)}.{path.rpartition('/')[2].removesuffix('.py')}"
        parents, replaces = (_pairs(values.get(key)) for key in ("dependencies", "replaces"))
        line = getattr(values.get("dependencies"), "lineno", django.lineno)
        calls = list(_operations(values.get("operations")))
        return Migration(path, name, line, parents, [each for each, _ in replaces], True, False, calls, {})
    if not (revision := string(values.get("revision"))) or (down := values.get("down_revision")) is None:
        return None
    parents = [(string(each), each.lineno) for each in getattr(down, "elts", [down]) if string(each)]
    labels = values.get("branch_labels")
    starts_branch = bool(string(labels) or getattr(labels, "elts", ()))
    return Migration(path, revision, down.lineno, parents, [], False, starts_branch, *_upgrade_calls(module))


def assigned(holder: ast.Module | ast.ClassDef) -> dict[str, ast.expr]:
    found = {}
    for node in holder.body:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value is not None:
            found[ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)] = node.value
    return found


def string(node: ast.AST | None) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def last_name(node: ast.AST | None) -> str:
    """`Column` of `sa.Column(...)`."""
    node = node.func if isinstance(node, ast.Call) else node
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def argument(call: ast.Call, position: int | None, keyword: str) -> ast.expr | None:
    named = next((each.value for each in call.keywords if each.arg == keyword), None)
    return call.args[position] if position is not None and position < len(call.args) else named


def _pairs(node: ast.expr | None) -> list[tuple[str, int]]:
    pairs = [(list(map(string, getattr(each, "elts", ()))), each.lineno) for each in getattr(node, "elts", ())]
    return [(".".join(names), line) for names, line in pairs if len(names) == 2 and all(names)]


def _operations(node: ast.expr | None) -> Iterator[ast.Call]:
    for each in getattr(node, "elts", ()):
        if isinstance(each, ast.Call) and last_name(each) == "SeparateDatabaseAndState":
            yield from _operations(argument(each, 0, "database_operations"))
        elif isinstance(each, ast.Call):
            yield each


def _upgrade_calls(module: ast.Module) -> tuple[list[ast.Call], dict[ast.Call, str]]:
    """In the order of the source: the calls of `upgrade()`, and of the file's functions that it calls."""
    functions = {each.name: each for each in module.body if isinstance(each, ast.FunctionDef)}
    calls: list[ast.Call] = []
    batches: dict[ast.Call, str] = {}

    def visit(node: ast.AST, table: str) -> None:
        for item in node.items if isinstance(node, ast.With) else ():
            if isinstance(item.context_expr, ast.Call) and last_name(item.context_expr) == "batch_alter_table":
                table = string(argument(item.context_expr, 0, "table_name"))
        if isinstance(node, ast.Call):
            calls.append(node)
            batches.update({node: table} if table else {})
            if isinstance(node.func, ast.Name) and node.func.id in functions:
                visit(functions.pop(node.func.id), "")
        for child in ast.iter_child_nodes(node):
            visit(child, table)

    for name in [*functions]:
        if "upgrade" in name and name in functions:
            visit(functions.pop(name), "")
    return calls, batches


def steps_of(migration: Migration) -> Iterator[Step]:
    """It raises `InvalidSql`. A squashed migration only repeats the steps of others."""
    for call in () if migration.replaces else migration.calls:
        if last_name(call) in ("execute", "RunSQL"):
            yield from _sql_steps(argument(call, 0, "sql"))
            continue
        step = _django_step(call, app_of(migration.path)) if migration.is_django else _alembic_step(call, migration)
        if step is not None:
            yield step._replace(line=call.lineno)


def _sql_steps(node: ast.expr | None) -> Iterator[Step]:
    for each in ast.walk(node) if node is not None and not isinstance(node, ast.JoinedStr) else ():
        if re.search(r"(?i)\b(table|view)\b", string(each)) and isinstance(each, ast.Constant):
            from gate.boundaries.migrations.sql import steps_in

            yield from (step._replace(line=each.lineno) for step in steps_in(string(each)))


def _django_step(call: ast.Call, app: str) -> Step | None:
    def given(*keywords: str) -> list[str]:
        return [string(argument(call, at, keyword)) for at, keyword in enumerate(keywords)]

    def table(model: str) -> str:
        return f"{app}_{model}".lower()

    match last_name(call):
        case "AddField" | "RemoveField" as name if all(names := given("model_name", "name")):
            return Step("create" if name == "AddField" else "drop", table(names[0]), names[1], model=names[0])
        case "RenameField" if all(names := given("model_name", "old_name", "new_name")):
            return Step("rename", table(names[0]), names[1], names[2], model=names[0])
        case "CreateModel" | "DeleteModel" as name if all(names := given("name")):
            return Step("create" if name == "CreateModel" else "drop", table(names[0]), model=names[0])
        case "RenameModel" if all(names := given("old_name", "new_name")):
            return Step("rename", table(names[0]), new_name=table(names[1]), model=names[0])
    return None


def _alembic_step(call: ast.Call, migration: Migration) -> Step | None:
    name, batch = last_name(call), migration.batches.get(call, "")
    table = batch or string(argument(call, 0, "old_table_name" if name == "rename_table" else "table_name"))
    second = argument(
        call, 0 if batch else 1, {"add_column": "column", "rename_table": "new_table_name"}.get(name, "column_name")
    )
    column = string(argument(second, 0, "name") if isinstance(second, ast.Call) else second)
    new_name = string(argument(call, None, "new_column_name"))
    if not table:
        return None
    if name in ("add_column", "drop_column") and column:
        return Step("create" if name == "add_column" else "drop", table, column)
    if name == "alter_column" and column and new_name:
        return Step("rename", table, column, new_name)
    if name == "rename_table" and column:
        return Step("rename", table, new_name=column)
    if name == "create_table":
        columns = [each for each in call.args if isinstance(each, ast.Call) and last_name(each) == "Column"]
        return Step("create", table, columns=tuple(string(argument(each, 0, "name")) for each in columns))
    return Step("drop", table) if name == "drop_table" else None
