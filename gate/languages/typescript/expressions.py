"""Names, members, calls, operators and JSX."""

from __future__ import annotations

import re
from functools import lru_cache

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import NULL, UNKNOWN, VALUE, Expr, builtin, either
from gate.facts.file import extension_table
from gate.languages.typescript.annotations import BOOLEAN, NUMBER, STRING, Annotations
from gate.languages.typescript.names import EXPORTS, FAMILY, INDEX, MAY_PROVE, PROVES, REQUIRED, WHOLE
from gate.languages.typescript.reader import THIS, any_of, awaited, part_of
from gate.languages.typescript.syntax import FUNCTIONS, bare, chain_end, last_word, literal
from gate.syntax.nodes import children, nth, text
from gate.syntax.parents import parent_type

_ASSERTS = re.compile(r"assert|ensure|invariant|check|validate|verify|expect|require", re.IGNORECASE)
_GUARDS = re.compile(r"_?(is|has)[A-Z]")
_MAY_BE_A_TEST = ("expression_statement", "variable_declarator")
_GIVES_A_VALUE = ("await_expression", "return_statement", "arrow_function")
_SELECTS = ("filter", "find", "findLast")
_MAY_NARROW = re.compile(rb"\b(is|in|instanceof)\b|(?<![.\w])\w+\(|\.is")
_COMPARES = ("==", "===", "!=", "!==", "<", "<=", ">", ">=")
_MIXES_IN = re.compile(r"assign|mixin|extend|inherit|definePropert|setPrototypeOf|merge|delegate", re.IGNORECASE)
_TESTS_FOR_A_KEY = ("hasOwnProperty", "hasOwn", "has", "defineProperty")
_LOGICAL = ("&&", "||", "??")
_PATHS = ("identifier", "member_expression", "this")
_NOT_PROPS = ("key", "ref")


@lru_cache(maxsize=4096)
def _mixes_in(word: str) -> bool:
    return _MIXES_IN.search(word) is not None


@lru_cache(maxsize=4096)
def _may_prove(word: str) -> bool:
    """Whether a function of this name may assert or test the type of its arguments."""
    return bool(_ASSERTS.search(word) or _GUARDS.match(word))


def _has_spread(args: list[Node]) -> bool:
    return "spread_element" in [arg.type for arg in args]


def _path(node: Node | None) -> str:
    """The text of `a` or `a.b`, whose type a test can narrow; else ""."""
    node = bare(node)
    return text(node) if node is not None and node.type in _PATHS else ""


class Expressions(Annotations):
    testing = 0
    """Above zero inside a condition, where a call may be a type guard."""
    is_module = False
    """The file imports, exports or requires something."""

    # Names and members

    def on_identifier(self, node: Node) -> Expr:
        if self.repaired_imports and node.start_byte in self.repaired_imports:
            return self.type_name(node)
        name = text(node)
        if name == "exports" and not self.typed:
            return self.escaped_exports()
        known = self.local(name)
        if known is not None:
            return known
        return self.refer(self.shared_name(name, VALUE), node)

    on_shorthand_property_identifier = on_identifier

    def escaped_exports(self) -> Expr:
        """`exports` is used as a value, so anything may be added to it."""
        self.leave_open(EXPORTS)
        self.is_module = True
        return x.Table(EXPORTS)

    def is_exports(self, node: Node | None) -> bool:
        if node is None or node.end_byte - node.start_byte not in (7, 14):
            return False
        return text(node) == "module.exports" or (text(node) == "exports" and not self.typed)

    def on_this(self, node: Node) -> Expr:
        return self.local(THIS) or UNKNOWN

    def on_super(self, node: Node) -> Expr:
        return x.Super(self.on_this(node))

    def receiver(self, node: Node | None) -> Expr:
        """What stands before a dot."""
        if node is None:
            return UNKNOWN
        if self.says_exports and self.is_exports(node):
            return x.Table(EXPORTS)
        value, kind = self.expr(node), node.type
        if kind == "identifier" and self.narrowed and text(node) in self.narrowed:
            return either(value, self.narrowed[text(node)])
        if kind == "call_expression" and (function := node.child(0)) is not None and function.type == "import":
            return value if last_word(node.parent) in ("then", "catch", "finally") else awaited(value)
        return value

    def on_member_expression(self, node: Node) -> Expr:
        if self.says_exports and self.is_exports(node):
            return self.escaped_exports()
        subject, name = node.child(0), node.child(node.child_count - 1)
        base = self.receiver(subject)
        if name is None or (subject is not None and subject.type in ("as_expression", "satisfies_expression")):
            return UNKNOWN  # The grammar may cut a type such as `a.b.C` short, and take the rest for a member.
        value = self.member(base, name)
        if self.narrowed and node.end_byte - node.start_byte < 80 and text(node) in self.narrowed:
            return either(value, self.narrowed[text(node)])
        return awaited(value) if node.id in self.awaited_chains else value

    def on_subscript_expression(self, node: Node) -> Expr:
        base, index = self.receiver(node.child_by_field_name("object")), node.child_by_field_name("index")
        if node.id in self.awaited_chains:
            self.expr(index)
            return awaited(part_of(base, INDEX))
        if index is not None and index.type == "string":
            # Brackets are how TypeScript reaches what is private or undeclared.
            with self.guard():
                return self.member(base, index)
        self.expr(index)
        position = text(index) if index is not None and index.type == "number" else ""
        item = part_of(base, INDEX)
        return x.Item(base, int(position), item) if len(position) == 1 and base is not UNKNOWN else item

    # Calls

    def on_call_expression(self, node: Node) -> Expr:
        function, arguments = node.child_by_field_name("function"), node.child_by_field_name("arguments")
        if function is None or arguments is None:
            return UNKNOWN
        args: list[Node] = children(arguments) if arguments.type == "arguments" else [arguments]
        # The grammar reads `await f<T>()` as a call of `await f`, and `!f<T>()` likewise.
        kind = function.type
        if kind == "await_expression":
            self.awaited_chains.add(chain_end(node).id)
        elif arguments.start_byte in self.parsed.tag_arguments:
            self.expr(self.parsed.tag_arguments[arguments.start_byte])
        while kind in ("await_expression", "unary_expression"):
            function = function.named_children[-1]
            kind = function.type
        word = last_word(function)
        if args and (kind == "import" or (word == "require" and kind == "identifier")):
            # A bundle passes its modules a `require` of its own, whose paths are not this repository's.
            with self.guard(word == "require" and self.local(word) is not None):
                return self._load(args, dynamic=kind == "import")
        if word == "all" and len(args) == 1 and args[0].type == "array" and text(function) == "Promise.all":
            items = [awaited(self.expr(item)) for item in children(args[0])]
            together = builtin("Array") if b"..." in (args[0].text or b"") else x.Row(tuple(items))
            return together if node.id in self.awaited_chains else builtin("Promise", together)
        if self.may_reshape or word in _TESTS_FOR_A_KEY or _mixes_in(word):
            self._side_effects(function, word, args)
        has_more = node.child_count > 2
        callee = self._callee(function, optional=has_more and node.children[1].type == "?.")
        spread, entries = arguments.type != "arguments" or _has_spread(args), len(self.entry_points)
        value = self._invoke(callee, function, node if has_more else None, args, spread)
        if len(self.entry_points) > entries and parent_type(node) in _GIVES_A_VALUE:
            # `await api.post("/a", body())` sends a request, and registers nothing.
            self.entry_points[entries:] = [e for e in self.entry_points[entries:] if type(e.handler) is not x.Call]
        if self.typed and (self.testing or _may_prove(word)):
            for subject in args[:2] or function.children_by_field_name("object"):
                self.narrow_to(subject, part_of(value, PROVES))
        elif self.typed and args and kind == "identifier" and _path(args[0]) and parent_type(node) in _MAY_BE_A_TEST:
            self.narrow_to(args[0], part_of(value, MAY_PROVE))
        if type(value) is x.Call and word == "assign" and text(function) == "Object.assign":
            value = either(*value.args, UNKNOWN)
        elif word in _SELECTS and args and (args[0].type not in FUNCTIONS or _MAY_NARROW.search(args[0].text or b"")):
            # A type guard may select items of a narrower type.
            value = either(value, UNKNOWN)
        return awaited(value) if node.id in self.awaited_chains else value

    def on_new_expression(self, node: Node) -> Expr:
        function = node.child_by_field_name("constructor")
        if function is None:
            return UNKNOWN
        args = children(node.child_by_field_name("arguments"))
        return self._invoke(self._callee(function), function, node, args, _has_spread(args), new=True)

    def _callee(self, node: Node, optional: bool = False) -> Expr:
        kind = node.type
        if kind == "super":
            return self.local("super") or UNKNOWN
        count, callee = len(self.refs), self.expr(node)
        is_local = kind == "identifier" and callee is self.local(text(node))
        is_wrapped_local = len(self.refs) == count and type(callee) in (x.Name, x.Attr)
        if callee is not UNKNOWN and (is_local or is_wrapped_local):
            # What a local was bound to has been referred to already, where it was bound.
            return callee if type(callee) is x.Attr and type(callee.base) is x.Table else x.Either((callee,))
        if optional and not self.typed and (ref := self.ref_to(callee)) is not None:
            ref.guarded = True
        return callee

    def _invoke(
        self, callee: Expr, function: Node, node: Node | None, args: list[Node], spread: bool, new: bool = False
    ) -> Expr:
        """`node` is the whole call, unless that is known to have no type arguments."""
        last, stated = len(self.refs) - 1, node and node.child_by_field_name("type_arguments")
        type_args = [self.expr(arg) for arg in children(stated)] if stated is not None else ()
        if type_args and last >= 0:
            self.refs.append(self.refs.pop(last))  # `call` looks for the callee among the latest references.
        if type(callee) is x.Func:
            for arg in args:
                self.expr(arg)
            return callee.returns
        value = self.call(callee, function, args, spread=spread, type_args=type_args, new=new)
        return UNKNOWN if callee is UNKNOWN else value

    def _load(self, args: list[Node], dynamic: bool) -> Expr:
        """`import(...)` or `require(...)`."""
        self.is_module = self.is_module or not dynamic
        for arg in args:
            self.expr(arg)
        if literal(args[0]) is None:
            return UNKNOWN
        module = self.module(args[0], "" if dynamic else REQUIRED)
        if dynamic:
            self.refs[-1].guarded |= self.source.startswith(b").catch(", args[0].end_byte)
            return builtin("Promise", module)
        return x.Attr(module, WHOLE)

    def _side_effects(self, function: Node, word: str, args: list[Node]) -> None:
        """Calls that test for members, or add ones that the source does not spell."""
        if word in _TESTS_FOR_A_KEY or text(function.child_by_field_name("object")).endswith("hasOwnProperty"):
            self.optional.update(filter(None, map(literal, args)))
        for at, arg in enumerate(args):
            if arg.type == "member_expression" and last_word(arg) == "prototype":
                self.open_type(last_word(nth(arg, 0)))
            elif arg.type == "identifier" and text(arg) == "module":
                self.leave_open(EXPORTS)
            elif at == 0 and _mixes_in(word):
                if arg.type == "this" and self.members and not self.typed:
                    self.leave_open(self.members)
                elif arg.type == "identifier" and self.local(text(arg)) is None:
                    self.open_type(text(arg))

    def open_type(self, name: str) -> None:
        """Say that a class or object of this name, in any file, may gain members at run time."""
        self.leave_open(extension_table(FAMILY, name))

    def on_decorator(self, node: Node) -> None:
        inner = nth(node, 0)
        value = self.expr(inner)
        if inner is not None and inner.type != "call_expression":
            self.call(value, inner, spread=True)
        label = literal(nth(inner and inner.child_by_field_name("arguments"), 0))
        if not self.nested:
            self.entry_point("decorator", last_word(node), "", label)

    # Conditions

    def condition(self, node: Node | None) -> Expr:
        """Read something whose truth is tested."""
        self.testing += 1
        value = self.expr(node)
        self.testing -= 1
        self._tested(node)
        return value

    def _tested(self, node: Node | None) -> None:
        """In JavaScript, `if (a.b)` allows for `b` to be absent."""
        node = bare(node)
        if node is not None and node.type == "member_expression" and not self.typed:
            self.optional.add(last_word(node))

    def narrow_to(self, node: Node | None, value: Expr) -> None:
        path = _path(node)
        if not path:
            return
        block = next((block for block in reversed(self._locals) if path in block), None)
        if block is not None:
            # The stated type comes first, so that it outlasts any number of tests.
            block[path].value = either(block[path].value, value)
        else:
            self.narrowed[path] = either(self.narrowed.get(path, NULL), value)

    def on_binary_expression(self, node: Node) -> Expr:
        chain, first = [], node
        while first.type == "binary_expression":
            left = first.child_by_field_name("left")
            if left is None:
                return UNKNOWN
            chain.append((left, text(first.child_by_field_name("operator")), first.child_by_field_name("right")))
            first = left
        logical = chain[0][1] in ("&&", "||")
        self.testing += logical
        value = self.expr(first)
        for left, operator, right in reversed(chain):
            if operator in _LOGICAL:
                self._tested(left)
            other = self.expr(right)
            if operator == "instanceof":
                self.narrow_to(left, x.Of(other))
            elif operator == "in":
                self.optional.add(literal(left) or "")
                self.narrow_to(right, UNKNOWN)
            elif other is NULL or (operator in _LOGICAL and self.testing > logical):
                self._tested(left if other is NULL else right)
            if operator in _LOGICAL:
                value = other if operator == "&&" else either(value, other)
            else:
                value = BOOLEAN if operator in _COMPARES else UNKNOWN
        self.testing -= logical
        return value

    def on_unary_expression(self, node: Node) -> None:
        operand, operator = node.child_by_field_name("argument"), text(node.child_by_field_name("operator"))
        if operator == "typeof" and operand is not None and operand.type == "identifier":
            if self.local(text(operand)) is None:
                self.optional.add(text(operand))
            self.expr(operand)
        elif operator in ("!", "typeof", "delete"):
            self.condition(operand)
        else:
            self.expr(operand)

    def on_ternary_expression(self, node: Node) -> Expr:
        expected = self.take_expected()
        self.condition(node.child_by_field_name("condition"))
        with self.branch():
            arms = [node.child_by_field_name(arm) for arm in ("consequence", "alternative")]
            return either(*[self.expecting(expected, arm) for arm in arms])

    # Values

    def on_parenthesized_expression(self, node: Node) -> Expr:
        return self.expecting(self.take_expected(), nth(node, 0))

    def on_non_null_expression(self, node: Node) -> Expr:
        inner = nth(node, 0)
        if inner is not None and inner.type in ("binary_expression", "unary_expression"):
            # The grammar reads `a === b!.c` as `(a === b)!.c`. The member is b's, and the whole is something else.
            while inner.type in ("binary_expression", "unary_expression"):
                self.condition(inner.child_by_field_name("left"))
                inner = children(inner)[-1]
            return either(self.expr(inner), UNKNOWN)
        value = self.expr(inner)
        return awaited(value) if node.id in self.awaited_chains else value

    def on_instantiation_expression(self, node: Node) -> Expr:
        self.field(node, "type_arguments")
        return self.expr(nth(node, 0))

    def on_sequence_expression(self, node: Node) -> Expr:
        return [self.expr(part) for part in children(node)][-1]

    def on_await_expression(self, node: Node) -> Expr:
        return awaited(self.expr(nth(node, 0)))

    def on_as_expression(self, node: Node) -> Expr:
        if nth(node, 1) is None:
            return self.expr(nth(node, 0))
        return self._asserted(self.expr(nth(node, 1)), nth(node, 0))

    def on_type_assertion(self, node: Node) -> Expr:
        stated = nth(nth(node, 0), 0)
        return self.expr(nth(node, 1)) if text(stated) == "const" else self._asserted(self.expr(stated), nth(node, 1))

    def _asserted(self, stated: Expr, node: Node | None) -> Expr:
        # An assertion allows keys that the type lacks, and what may be anything has no keys to check.
        self.expecting(UNKNOWN if stated is UNKNOWN else x.Either((stated, UNKNOWN)), node)
        return stated

    def on_satisfies_expression(self, node: Node) -> Expr:
        return self.expecting(self.expr(nth(node, 1)), nth(node, 0))

    def on_array(self, node: Node) -> Expr:
        item = part_of(self.take_expected())
        return builtin("Array", any_of([self.expecting(item, part) for part in children(node)]))

    def on_spread_element(self, node: Node) -> Expr:
        return part_of(self.expr(nth(node, 0)))

    def on_string(self, node: Node) -> Expr:
        return STRING

    def on_template_string(self, node: Node) -> Expr:
        self.descend(node)
        return STRING

    def on_number(self, node: Node) -> Expr:
        return NUMBER

    def on_true(self, node: Node) -> Expr:
        return BOOLEAN

    on_false = on_true

    def on_null(self, node: Node) -> Expr:
        return NULL

    on_undefined = on_null

    def on_regex(self, node: Node) -> Expr:
        return builtin("RegExp")

    # JSX

    def on_jsx_opening_element(self, node: Node) -> None:
        name = node.child_by_field_name("name")
        props: Expr = UNKNOWN
        if name is not None and (name.type == "member_expression" or not text(name)[0].islower()):
            component = self._callee(name) if name.type != "jsx_namespace_name" else UNKNOWN
            self.call(component, name, spread=True)
            props = x.Input(component, 0) if component is not UNKNOWN else UNKNOWN
        self.field(node, "type_arguments")
        for attribute in node.children_by_field_name("attribute"):
            key, given = (
                (nth(attribute, 0), nth(attribute, 1)) if attribute.type == "jsx_attribute" else (None, attribute)
            )
            expected = self.key(props, key) if text(key).isidentifier() and text(key) not in _NOT_PROPS else UNKNOWN
            self.expecting(expected, nth(given, 0) if given is not None and given.type == "jsx_expression" else given)

    on_jsx_self_closing_element = on_jsx_opening_element

    def on_jsx_closing_element(self, node: Node) -> None:
        """The opening tag has named the component already."""
