"""The syntax of TypeScript and JavaScript, as the proofs of a harmless edit see it.

`console.warn(reason)` is a log statement, and the `note` of `(id, note?: string)` has the default `undefined`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from tree_sitter import Node

from gate.facts.file import Symbol
from gate.languages.effect_syntax import Conditional, EffectSyntax, Option, Parameter, PlainCall, Role, Span
from gate.languages.typescript import COMPONENT_DIALECTS, bindings, log_statements, new_members, options
from gate.languages.typescript.bindings import ANY_FUNCTION, declaration_of, holds, names_in
from gate.languages.typescript.repairs import read_tree
from gate.languages.typescript.syntax import FUNCTIONS, bare, last_word, literal, unbracketed, words
from gate.regex import Regex, lazy
from gate.syntax.nodes import child, children, nth, squeezed, text
from gate.syntax.relatives import ancestors, inside, nodes_in

_HOLDS_A_VALUE = ("variable_declarator", "public_field_definition", "field_definition", "pair")
_WRAPS_A_COMPONENT = ("memo", "forwardRef")
_READS_NAMES = lazy(rb"\beval\b|\bwith\s*\(")
_COUNTS_ARGUMENTS = lazy(r"\b(arguments|eval)\b")
_NEEDS_ITS_FUNCTION = lazy(r"\b(return|yield|await|super|arguments|eval|using|var|new\.target)\b")
_MAY_NOT_FIT = lazy(r"\b(null|undefined|unknown|never|is|asserts)\b|[|?]")
"""In a result's type: what a caller that fitted the inferred type may not expect."""
_FALSY = {"$": False, "!$": True, "$ === true": False, "$ !== true": True}
_NULLISH = _FALSY | {"$ == null": True, "$ != null": False}


class TypeScriptEffects(EffectSyntax):
    null_word = "null or undefined"
    blocks = frozenset({"statement_block", "switch_case", "switch_default"})
    empty_statement = ";"
    """Without it, `a = b` and a following line that starts with `(` would join."""
    literals = log_statements.LITERALS
    outcomes = {  # noqa: RUF012
        "undefined": _NULLISH | {"$ === undefined": True, "$ !== undefined": False},
        "null": _NULLISH | {"$ === null": True, "$ !== null": False},
        "false": _FALSY | {"$ === false": True, "$ !== false": False},
        "true": {"$": True, "!$": False, "$ === true": True, "$ === false": False, "$ !== false": True},
    }

    def parse(self, source: bytes, dialect: str) -> Node | None:
        if dialect in COMPONENT_DIALECTS:
            from gate.languages.typescript.components.files import script_tree

            return script_tree(source, dialect)
        return read_tree(source, dialect).root if dialect in ("typescript", "tsx", "javascript") else None

    def definition(self, name: Node) -> Node | None:
        parent = name.parent
        if parent is not None and parent.type == "interface_declaration":
            return parent
        if parent is not None and parent.type == "member_expression":  # exports.deny = function () {}
            parent = parent.parent
            return parent if parent is not None and parent.type == "assignment_expression" else None
        return parent if parent is not None and (parent.type in ANY_FUNCTION or parent.type in _HOLDS_A_VALUE) else None

    def body(self, definition: Node) -> Node | None:
        function = _function(definition)
        return function.child_by_field_name("body") if function is not None else None

    def conditional(self, node: Node) -> Conditional | None:
        if self.vanishes_if_false(node):
            return Conditional(unbracketed(node.children[0]), children(node)[-1])
        if node.type not in ("if_statement", "ternary_expression"):
            return None
        condition, then, *rest = children(node)
        if node.type == "ternary_expression":
            return None if _is_called(node) else Conditional(condition, then, rest[0])
        otherwise = nth(rest[0], 0) if rest else None
        if any(_needs_its_scope(each) for each in (then, otherwise) if each is not None):
            return None
        return Conditional(unbracketed(condition), then, otherwise)

    def first_conjunct(self, condition: Node) -> Node:
        while condition.type == "binary_expression" and child(condition, "&&"):
            condition = unbracketed(condition.children[0])
        return condition

    def vanishes_if_false(self, conditional: Node) -> bool:
        return options.vanishes_if_false(conditional)

    def log_arguments(self, statement: Node) -> Sequence[Node] | None:
        return log_statements.log_arguments(statement)

    def parts_read(self, node: Node) -> Sequence[Node] | None:
        return log_statements.parts_read(node)

    def role(self, node: Node) -> Role | None:
        return bindings.role(node)

    def reads_names(self, definition: Node) -> bool:
        """Also where one name is a local in one block and something outside the function in another."""
        function = _function(definition)
        if function is None or _READS_NAMES.search(definition.text or b""):
            return True
        names = [each for each in names_in(function) if self.role(each) is not None]
        outer = {each.text for each in names if (found := declaration_of(each)) is None or not holds(function, found)}
        return any(each.text in outer and self.role(each) == "declares" for each in names)

    def parameters(self, definition: Node) -> Sequence[Parameter] | None:
        function = _function(definition)
        if function is None or _has_unseen_callers(definition) or _COUNTS_ARGUMENTS.search(text(function)):
            return None
        if function.parent is not None and function.parent.type == "arguments":
            return None  # `forwardRef` passes a second argument.
        found = []
        for node in bindings.parameter_nodes(function):
            pattern = node.child_by_field_name("pattern") or node.child_by_field_name("left") or node
            if pattern.type in ("rest_pattern", "this") or pattern.start_byte != node.start_byte:
                return None  # The last has a decorator, or a modifier that makes it a field.
            default = text(node.child_by_field_name("value") or node.child_by_field_name("right"))
            if node.type == "optional_parameter":
                default = default or "undefined"
            found.append(Parameter(squeezed(pattern), node, nth(node.child_by_field_name("type"), 0), default or None))
        return found

    def new_options(self, old_definition: Node, new_definition: Node) -> Sequence[Option]:
        old, new = _function(old_definition), _function(new_definition)
        if old is None or new is None or _has_unseen_callers(new_definition) or _COUNTS_ARGUMENTS.search(text(new)):
            return ()
        return list(options.new_options(old, new))

    def keys_passed(self, name: Node, position: int) -> set[str] | None:
        return options.keys_passed(name, position)

    def longhand(self, node: Node) -> str | None:
        is_shorthand = node.type in bindings.SHORTHANDS and text(node) != "__proto__"
        return f"{text(node)}: {text(node)}" if is_shorthand else None

    def is_wider(self, old_type: Node, new_type: Node) -> bool:
        old, new = set(_alternatives(old_type)), set(_alternatives(new_type))
        return not new.isdisjoint(("any", "unknown")) or all(not new.isdisjoint(_takers(each)) for each in old)

    def annotations(self, definition: Node, other: Node, is_only_called: bool) -> Sequence[Span]:
        """Those of locals, and a result's type that was inferred on the other side. Callers must fit a parameter's."""
        function, counterpart, body = _function(definition), _function(other), self.body(definition)
        if function is None or counterpart is None or body is None:
            return ()
        found = [each.child_by_field_name("type") for each in nodes_in(body) if each.type == "variable_declarator"]
        result = function.child_by_field_name("return_type")
        is_inferred = counterpart.child_by_field_name("return_type") is None
        if is_inferred and not _is_decorated(definition) and not _MAY_NOT_FIT.search(text(result)):
            found.append(result)
        return sorted(each.byte_range for each in found if each is not None)

    def plain_call(self, node: Node) -> PlainCall | None:
        arguments = log_statements.arguments_of(node)
        if arguments is None or _is_called(node):
            return None
        callee = node.children[0]
        name = callee.child_by_field_name("property") if text(nth(callee, 0)) == "this" else callee
        helper = _helper_meant(callee, name) if name is not None else None
        if name is None or helper is None or any(_may_change_meanwhile(each, helper) for each in arguments):
            return None
        return PlainCall(name, arguments)

    def result(self, definition: Node) -> Node | None:
        body = _plain_body(definition)
        if body is not None and body.type == "statement_block":
            only = nth(body, 0) if len(children(body)) == 1 else None
            body = nth(only, 0) if only is not None and only.type == "return_statement" else None
        return None if _NEEDS_ITS_FUNCTION.search(text(body)) else body

    def procedure(self, definition: Node) -> Sequence[Node] | None:
        body = _plain_body(definition)
        if body is None or body.type != "statement_block" or _NEEDS_ITS_FUNCTION.search(text(body)):
            return None
        # The proof checks only plain locals against the caller's names, and `const { a } = b` is none.
        return children(body) if all(self.role(each) == "declares" for each in bindings.declared_by(body)) else None

    def steps(self, definition: Node) -> Sequence[Node] | None:
        body = _plain_body(definition)
        statements = children(body) if body is not None and body.type == "statement_block" else []
        if body is None or len(statements) < 2 or statements[-1].type != "return_statement":
            return None
        if any(_NEEDS_ITS_FUNCTION.search(text(each)) for each in [*statements[:-1], *children(statements[-1])]):
            return None
        return statements if all(self.role(each) == "declares" for each in bindings.declared_by(body)) else None

    def entries(self, definition: Node) -> Mapping[str, Node] | None:
        table = bare(definition.child_by_field_name("value")) if definition.type == "variable_declarator" else None
        if table is not None and text(table.child_by_field_name("function")) == "Object.freeze":
            table = bare(nth(child(table, "arguments"), 0))
        if table is None or table.type != "object":
            return None
        found = {_key(each.child_by_field_name("key")): each for each in children(table)}
        keyed = {key: entry for key, entry in found.items() if key is not None and key != "__proto__"}
        return keyed if len(keyed) == len(children(table)) else None

    def key_read(self, name: Node) -> str | None:
        table = name.parent if name.parent and name.parent.child_by_field_name("property") == name else name
        use = table.parent
        # `WORDS.hasOwnProperty(key)` sees every key.
        if use is None or use.child_by_field_name("object") != table or _is_called(use):
            return None
        return _key(use.child_by_field_name("property") or use.child_by_field_name("index"))

    def sees_new_members(self, enum: str, shifts_others: bool) -> Regex[str] | None:
        return new_members.sees_enum_member(enum, shifts_others)

    def sees_gained_member(self, holder: Symbol, member: Symbol) -> Regex[str] | None:
        return new_members.sees_member(holder, member)

    def is_order_free(self, definition: Node, uses: Sequence[Node]) -> bool:
        """An interface leaves nothing at run time. A class's fields are set, and serialised, in their order."""
        members = children(definition.child_by_field_name("body"))
        return definition.type == "interface_declaration" and all(each.type == "property_signature" for each in members)


def _function(definition: Node) -> Node | None:
    """The function itself, also in `const Row = memo(() => ...)`."""
    if definition.type in ANY_FUNCTION:
        return definition
    value = bare(definition.child_by_field_name("value") or definition.child_by_field_name("right"))
    while value is not None and value.type == "call_expression" and last_word(value) in _WRAPS_A_COMPONENT:
        value = bare(nth(child(value, "arguments"), 0))
    return value if value is not None and value.type in FUNCTIONS else None


def _is_decorated(definition: Node) -> bool:
    """With `emitDecoratorMetadata`, a decorator can read the types."""
    before = definition.prev_named_sibling
    while before is not None and before.is_extra:
        before = before.prev_named_sibling
    is_after_one = before is not None and before.type == "decorator"
    return is_after_one or ("@" in text(definition) and any(inside(definition, "decorator")))


def _has_unseen_callers(definition: Node) -> bool:
    """Whether a framework, a base class or an interface may call it with more arguments than it takes."""
    if _is_decorated(definition):
        return True
    holder = definition.parent
    if holder is None or holder.type != "class_body":
        return holder is not None and holder.type == "object"
    if child(holder.parent, "decorator") or child(holder.parent and holder.parent.parent, "decorator"):
        return text(definition.child_by_field_name("name")) == "constructor" or _is_inherited(definition, holder)
    return _is_inherited(definition, holder)


def _is_inherited(member: Node, class_body: Node) -> bool:
    is_private = "private" in words(member) or child(member, "private_property_identifier") is not None
    return not is_private and child(class_body.parent, "class_heritage") is not None


def _is_called(node: Node) -> bool:
    """`(a.b)()` passes `a` as `this`, and `(ok ? a.b : c)()` does not."""
    for parent in ancestors(node):
        if parent.type not in ("parenthesized_expression", "non_null_expression"):
            return parent.child_by_field_name("function") == node
        node = parent
    return False


def _needs_its_scope(branch: Node) -> bool:
    """Whether a name that a branch declares is also used outside it, or is disposed of at its end."""
    declared = {each.text for each in (*bindings.declared_by(branch), *bindings.hoisted(branch))}
    if re.search(r"\busing\s+\w+\s*=", text(branch)):
        return True
    functions = [each for each in ancestors(branch) if each.type in ANY_FUNCTION] if declared else []
    return any(each.text in declared and not holds(branch, each) for top in functions[-1:] for each in names_in(top))


def _alternatives(type_: Node) -> Iterator[str]:
    if type_.type in ("union_type", "parenthesized_type"):
        for part in children(type_):
            yield from _alternatives(part)
    else:
        yield text(type_)


def _takers(type_: str) -> list[str]:
    """The types that take every value of one: `string` for `"a"`, and `readonly A[]` for `A[]`."""
    if re.fullmatch(r"""(["'])[^"']*\1""", type_):
        return [f'"{type_[1:-1]}"', f"'{type_[1:-1]}'", "string"]
    if type_.endswith("[]"):
        return [type_, f"readonly {type_}", f"ReadonlyArray<{type_[:-2]}>"]
    return [type_, "number"] if type_.isdigit() else [type_]


def _helper_meant(callee: Node, name: Node) -> Node | None:
    """The definition that `f(...)` means in this file, or `this.f(...)` in this class."""
    if callee.type == "identifier":
        declared = bindings.declared_by(bindings.root_of(callee)) if declaration_of(callee) is None else ()
        return next((each.parent for each in declared if each.text == name.text), None)
    caller = next((each for each in ancestors(callee) if each.type in ANY_FUNCTION - {"arrow_function"}), None)
    if callee == name or caller is None or caller.type != "method_definition":
        return None
    methods = (each for each in children(caller.parent) if ("static" in words(each)) == ("static" in words(caller)))
    return next((each for each in methods if text(each.child_by_field_name("name")) == text(name)), None)


def _may_change_meanwhile(argument: Node, helper: Node) -> bool:
    """A helper has a copy of its argument. With a closure on either side, the variable may change before it is read."""
    declaration = declaration_of(argument) if argument.type == "identifier" else None
    if declaration is None:
        return argument.type == "identifier"
    owner = next((each for each in ancestors(declaration) if each.type in ANY_FUNCTION), None)
    names = names_in(owner or bindings.root_of(argument))
    writes = [each for each in names if each.text == argument.text and bindings.is_assigned(each)]
    if writes and sum(each.type in ANY_FUNCTION for each in nodes_in(helper)) > 1:
        return True
    return any(
        next((each for each in ancestors(write) if each.type in ANY_FUNCTION), None) != owner for write in writes
    )


def _plain_body(definition: Node) -> Node | None:
    """The body of a function that runs when it is called, and leaves its parameters as they were passed."""
    function = _function(definition)
    if function is None or "generator" in function.type or words(function) & {"async", "*", "get", "set"}:
        return None
    if function.type != "method_definition" and any(each.type == "this" for each in nodes_in(function)):
        return None
    listed = bindings.parameter_nodes(function)
    names = [each.child_by_field_name("pattern") or each for each in listed]
    if any(each.type != "identifier" for each in names) or any(child(each, "=") for each in listed):
        return None
    if any(bindings.is_assigned(each) and declaration_of(each) in names for each in names_in(function)):
        return None
    return function.child_by_field_name("body")


def _key(node: Node | None) -> str | None:
    """A name, or the content of a plain string. An escape could spell one key in two ways."""
    key = text(node) if node is not None and node.type == "property_identifier" else literal(node)
    return None if key is None or "\\" in key else key


EFFECTS = TypeScriptEffects()
