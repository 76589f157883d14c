"""Joins Angular's components with their templates, and publishes their selectors and pipes.

With `@Component({ templateUrl: "./cart.html" }) class Cart {}`, the names in `cart.html` are members of `Cart`,
and `Cart` depends on all that they reach.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from tree_sitter import Node

from gate.extract.embedded import as_whole_file
from gate.extract.extractor import Extractor
from gate.extract.reading import read_facts
from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN, Expr
from gate.facts.file import CALLS, FILE, IMPORTS, USES, Facts, Scope
from gate.languages.typescript.classes import read_class_declaration
from gate.languages.typescript.components.angular_markup import read_member_name, read_template
from gate.languages.typescript.components.context import ComponentContext, inside_markup
from gate.languages.typescript.conditions import read_condition
from gate.languages.typescript.declarations import new_table
from gate.languages.typescript.expressions import read_identifier
from gate.languages.typescript.extractor import EXTRACTOR, FOR_REPAIRED_FILES
from gate.languages.typescript.names import (
    ANGULAR_PIPES,
    ANGULAR_SELECTORS,
    AS_TEMPLATE,
    CONTENT,
    EXPORTS,
    TEMPLATE_OWNER,
    TEMPLATE_USES,
)
from gate.languages.typescript.objects import split_member
from gate.languages.typescript.repairs import read_tree
from gate.languages.typescript.syntax import key_of, last_word, literal
from gate.regex import lazy
from gate.syntax.embedded import masked
from gate.syntax.fingerprints import Fingerprinter
from gate.syntax.markup import digest
from gate.syntax.nodes import all_of, children, nth, text

_SELECTOR = lazy(r"^\s*([\w-]+)\s*$|(\[\w+)[^\]]*\]\s*$")
"""One of a list: the name of an element, or else its last attribute."""
_BINDING_MAKERS = ("Input", "Output", "input", "output", "model", "outputFromObservable")


def extract_module(text_: str, dialect: str, fingerprinter: Fingerprinter | None) -> Facts:
    """A file of TypeScript that imports Angular."""
    source = text_.encode()
    parsed = read_tree(source, dialect)
    cx = ComponentContext(_extractor(bool(parsed.hidden or parsed.tag_arguments)), source, dialect, parsed, source)
    facts = read_facts(cx, fingerprinter)
    facts.markup = cx.markup.lines
    return facts


def extract_template(text_: str, fingerprinter: Fingerprinter | None) -> Facts:
    source = text_.encode()
    script = bytes(masked(source, ()))
    cx = ComponentContext(_extractor(False), script, "typescript", read_tree(script, "typescript"), source)
    this = x.Attr(x.Table(TEMPLATE_OWNER), TEMPLATE_OWNER)
    with inside_markup(cx), cx.inside(scope=Scope("", cx.scope, this)):
        comments = read_template(cx, this, 0, len(source))
    # The component's own file reads these, to depend on what its template does.
    for expr in dict.fromkeys([x.bounded(_named(ref.expr)) for ref in cx.refs if ref.kind in (CALLS, USES)]):
        cx.declare(TEMPLATE_USES, "marker", value=expr, table=TEMPLATE_OWNER)
    as_whole_file(cx.declare("default", "constant", table=EXPORTS))
    cx.outline.note(0, digest(source, comments))
    cx.is_module = True
    facts = read_facts(cx, fingerprinter)
    facts.markup = cx.markup.lines_outside(())
    return facts


def _named(expr: Expr) -> Expr:
    return expr.callee if type(expr) is x.Call else expr


def _read_class(cx: ComponentContext, node: Node) -> None:
    whole, name = cx.statement or node, text(node.child_by_field_name("name"))
    read_class_declaration(cx, node)
    symbol = cx.outline.find(name)
    decorators = [found for each in dict.fromkeys((whole, node)) for found in each.children_by_field_name("decorator")]
    for decorator in decorators if symbol is not None and cx.scope.table == FILE else ():
        call = nth(decorator, 0)
        options = nth(call.child_by_field_name("arguments"), 0) if call is not None else None
        if options is not None and last_word(decorator) in ("Component", "Directive", "Pipe"):
            with cx.inside(symbol or -1):
                for key, given in map(split_member, children(options)):
                    if given is not None and (value := literal(given)) is not None:
                        class_ = x.Attr(x.Table(FILE), name, x.VALUE)
                        seen = _with_aliases(cx, class_, node) if key_of(key) == "selector" else class_
                        _read_option(cx, seen, key_of(key), value, given)


def _with_aliases(cx: ComponentContext, class_: x.Attr, node: Node) -> Expr:
    """A class as a parent's template sees it. `@Input("size") width` is `size` there, and nowhere else."""
    aliases = dict(_aliases(node))
    if not aliases:
        return class_
    table = new_table(cx)
    for alias, member in aliases.items():
        cx.declare(alias, "field", cx.outline.find(f"{class_.name}.{member}") or -1, table=table)
    holder = new_table(cx)
    cx.declare(class_.name, "class", cx.owner, table=holder, members=table, bases=[x.Of(class_)])
    return x.Attr(x.Table(holder), class_.name, x.VALUE)


def _aliases(class_: Node) -> Iterator[tuple[str, str]]:
    """Each other name of an input or an output, with its member's. A setter's decorator stands before it."""
    calls: list[Node | None] = []
    for member in children(class_.child_by_field_name("body")):
        if member.type == "decorator":
            calls.append(nth(member, 0))
            continue
        calls += [*[nth(each, 0) for each in all_of(member, "decorator")], member.child_by_field_name("value")]
        for alias in filter(None, map(_alias_in, filter(None, calls))):
            yield alias, key_of(member.child_by_field_name("name"))
        calls = []


def _alias_in(call: Node) -> str | None:
    """`size` in `Input("size")`, `Input({ alias: "size" })` and `input(0, { alias: "size" })`."""
    maker, given = text(call.child_by_field_name("function")), nth(call.child_by_field_name("arguments"), -1)
    if given is None or maker.removesuffix(".required") not in _BINDING_MAKERS:
        return None
    if given.type != "object":
        return literal(given) if maker[0].isupper() else None
    return next((literal(value) for key, value in map(split_member, children(given)) if key_of(key) == "alias"), None)


def _read_option(cx: ComponentContext, class_: Expr, key: str, value: str, node: Node) -> None:
    if key == "selector":
        for found in filter(None, map(_SELECTOR.search, value.split(","))):
            cx.alias(found[1] or f"{found[2]}]", class_, table=ANGULAR_SELECTORS)
    elif key == "name":
        cx.alias(value, class_, table=ANGULAR_PIPES)
    elif key == "templateUrl":
        module = cx.refer(x.Module(value, AS_TEMPLATE), node, IMPORTS)
        cx.refer(x.Attr(module, TEMPLATE_USES), node)
        cx.declare(AS_TEMPLATE, "marker", value=x.Of(class_), data=[value])
    elif key == "template" and "\\" not in value:
        with inside_markup(cx), cx.inside(scope=Scope("", cx.scope, x.Of(class_))):
            read_template(cx, x.Of(class_), node.start_byte + 1, node.end_byte - 1)
        cx.markup.lines.append((node.start_point[0] + 1, node.end_point[0] + 1))


def _read_name(cx: ComponentContext, node: Node) -> Expr:
    return read_member_name(cx, node) if cx.in_markup else read_identifier(cx, node)


def _read_operation(cx: ComponentContext, node: Node) -> Expr | None:
    """In a template, `|` is a pipe, and `^` stands for the colon before its argument."""
    operator = node.child_by_field_name("operator")
    if not cx.in_markup or operator is None or operator.type not in ("|", "^"):
        return EXTRACTOR.handlers["binary_expression"](cx, node)
    operands = children(node)
    if operator.type == "|" and cx.markup.text(*operands[-1].byte_range) == "async":
        return x.Intrinsic(CONTENT, (cx.expr(operands[0]),))
    for operand in operands:
        read_condition(cx, operand)
    return UNKNOWN


@cache
def _extractor(is_repaired: bool) -> Extractor[Any]:
    usual: Extractor[Any] = FOR_REPAIRED_FILES if is_repaired else EXTRACTOR
    own = {
        "class_declaration": _read_class,
        "abstract_class_declaration": _read_class,
        "identifier": _read_name,
        "shorthand_property_identifier": _read_name,
        "binary_expression": _read_operation,
    }
    return replace(usual, handlers={**usual.handlers, **own}, unread=lambda cx: cx.markup.unread())
