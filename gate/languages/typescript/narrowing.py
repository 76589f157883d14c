"""Turns tests into what they say about the variables that they name.

Where `user?.cart` holds, neither `user` nor `user.cart` is null. Where `pet instanceof Cat` fails, `pet` is no `Cat`.
"""

from __future__ import annotations

from tree_sitter import Node

from gate.extract.narrowing import SAYS_NOTHING, Condition, Test, is_instance, is_null, of_path
from gate.facts import exprs as x
from gate.facts.exprs import NEVER, NULL, UNKNOWN, Expr, either
from gate.languages.typescript.context import TypeScriptContext
from gate.languages.typescript.names import RULED_OUT
from gate.languages.typescript.syntax import bare, last_word, literal, unbracketed
from gate.languages.typescript.values import BOOLEAN, NUMBER, STRING, THIS
from gate.regex import lazy
from gate.syntax.nodes import nth, text

MAX_PATH_BYTES = 80
"""A longer `a.b.c` is not looked up among the narrowed ones, which would copy the text of every chain."""
GUARD_NAME = lazy(r"_?(is|has)[A-Z]")
_PATHS = ("identifier", "member_expression", "this")
_PRIMITIVES = {"string": STRING, "number": NUMBER, "boolean": BOOLEAN}
_EXITS = ("return_statement", "throw_statement", "continue_statement", "break_statement")
_ASSERTS_ITS_ARGUMENT = ("assert", "invariant", "ok")


def narrowable_path(node: Node | None) -> str:
    """The text of `a` or `a.b`, whose type a test can narrow; else ""."""
    node = bare(node)
    return text(node) if node is not None and node.type in _PATHS else ""


def narrow_to(cx: TypeScriptContext, node: Node | None, value: Expr) -> None:
    """Let `a` or `a.b` also be `value` from here on, as after `isCat(a)`. This takes no option away."""
    path = narrowable_path(node)
    if not path:
        return
    if (local := cx.locals.find(path)) is not None:
        # The stated type comes first, so that it outlasts any number of tests.
        local.value = either(local.value, value)
    else:
        cx.narrowed[path] = either(cx.narrowed.get(path, NEVER), value)


def after_tests(cx: TypeScriptContext, spelled: str, value: Expr) -> Expr:
    """The value of something that is no local, such as `this.user`, as the tests so far leave it."""
    path = _plain(spelled)
    return of_path(cx, path, value) if path in cx.locals.tested_paths else value


def note_assignment(cx: TypeScriptContext, target: Node, value: Expr) -> None:
    """After `this.user = new User()`, earlier tests of `this.user` are void, and it is not null."""
    if path := _plain(_subject(target)):
        cx.locals.forget_path(path)
        if x.without_null(value) is value:
            cx.locals.refine_path(path, (NULL, False))


def condition_of(cx: TypeScriptContext, node: Node | None) -> Condition:
    """What the truth of `node` says. It must have been read, since its operators leave theirs in `cx.conditions`."""
    if node is None:
        return SAYS_NOTHING
    node = unbracketed(node)
    if node.type in ("binary_expression", "unary_expression"):
        return cx.conditions.get(node.id, SAYS_NOTHING)
    if node.type != "call_expression":
        return Condition(_not_null(node))
    function = node.child_by_field_name("function")
    if GUARD_NAME.match(last_word(function)):
        # `isUser(a)` rules null out where it holds, and `isNil(a)` where it fails. The name does not say which.
        tests = _not_null(nth(node.child_by_field_name("arguments"), 0))
        return Condition(tests, tests)
    return Condition(_not_null(function)[:-1])  # `user?.isAdmin()`


def asserted_by(cx: TypeScriptContext, word: str, argument: Node) -> Condition:
    """What holds after `assert(argument)` or `assertDefined(argument)`, where `word` is the callee's name."""
    if word in _ASSERTS_ITS_ARGUMENT:
        return condition_of(cx, argument)
    return Condition(_not_null(argument)) if word.startswith(("assert", "ensure")) else SAYS_NOTHING


def equality(cx: TypeScriptContext, left: Node, value: Expr, right: Node, other: Expr) -> Condition:
    """What `left === right` says. `value` and `other` are the values of the two."""
    if left.type in ("null", "undefined", "string"):
        left, right, other = right, left, value
    if right.type in ("null", "undefined"):
        return _null_test(cx, left)
    if left.type == "unary_expression" and left.children[0].type == "typeof":
        return _typeof_test(cx, nth(left, -1), literal(right))
    if type(other) is x.Text or other is NUMBER or other is BOOLEAN:
        return Condition(_not_null(left))
    # `tab?.name === SEARCH` is written to fail where there is no `tab`.
    return Condition(_not_null(left)[:-1] + _not_null(right)[:-1])


def instance_test(cx: TypeScriptContext, subject: Node, class_: Expr) -> Condition:
    """What `subject instanceof class_` takes away. `narrow_to` adds the class, since the test may be stored."""
    name = _subject(subject)
    local = cx.locals.find(name)
    if local is None or name == THIS or type(class_) not in (x.Name, x.Attr):
        return Condition(_not_null(subject))
    instance = x.Of(class_)
    ruled_out = NULL if local.stated is None else x.Intrinsic(RULED_OUT, (instance, local.stated))
    return Condition((Test(name, ruled_out, False),), (Test(name, instance, False),))


def always_exits(node: Node | None) -> bool:
    """Whether a statement ends in `return`, `throw`, `continue` or `break`, whichever way it goes."""
    while node is not None:
        if node.type in ("statement_block", "else_clause"):
            node = nth(node, -1)
        elif node.type == "if_statement" and always_exits(node.child_by_field_name("consequence")):
            node = node.child_by_field_name("alternative")
        else:
            return node.type in _EXITS
    return False


def _null_test(cx: TypeScriptContext, node: Node | None) -> Condition:
    """Only a local is taken to stay null, since any call may fill `this.user`."""
    name = _subject(node)
    return is_null(name) if cx.locals.find(name) is not None else Condition((), _not_null(node))


def _typeof_test(cx: TypeScriptContext, node: Node | None, type_name: str | None) -> Condition:
    if type_name is None:
        return SAYS_NOTHING
    if type_name == "undefined":
        return _null_test(cx, node)
    name = _subject(node)
    if type_name in _PRIMITIVES and (cx.locals.get(name) or UNKNOWN) is not UNKNOWN:
        return is_instance(name, _PRIMITIVES[type_name])
    return Condition(_not_null(node))


def _subject(node: Node | None) -> str:
    """The variable or path that a test of `node` is about: `match` in `(match = next()) !== null`."""
    node = bare(node)
    if node is not None and node.type == "assignment_expression":
        node = node.child_by_field_name("left")
    if node is None or node.type not in ("identifier", "member_expression"):
        return ""
    return text(node) if node.end_byte - node.start_byte < MAX_PATH_BYTES else ""


def _not_null(node: Node | None) -> tuple[Test, ...]:
    """That `a?.b.c` is not null says so of `a`, and last of `a.b.c`."""
    links = subject.split("?.") if (subject := _subject(node)) else []
    return tuple([Test(_plain(".".join(links[: at + 1])), NULL, False) for at in range(len(links))])


def _plain(path: str) -> str:
    """`a?.b` and `a!.b` are `a.b`."""
    return path.replace("?.", ".").replace("!.", ".")
