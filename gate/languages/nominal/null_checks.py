"""Finds what a condition or an assertion shows not to be null.

`cart != null && cart.owner instanceof Member` shows that of `cart` and `cart.owner`, where it holds.
A test never changes a declared type in these languages, so null is all that it can take away.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.extract import narrowing
from gate.extract.narrowing import SAYS_NOTHING, Condition, Test
from gate.facts.exprs import NULL, Expr
from gate.languages.nominal.context import NominalContext
from gate.languages.nominal.variables import can_be_null, not_null, reassigned
from gate.regex import lazy
from gate.syntax.nodes import children, nth

_MAY_TEST_NULL = lazy(rb"[nN]ull|\bis\b|instanceof|\?\.|isEmpty|isBlank|isNot[EB]|\b(Is|Has|Try)[A-Z]")
_MAY_BE_A_GUARD = lazy(r"(Is|Has|Try)[A-Z]")
_PATH = lazy(r"(?:\w+(?:\(\))?\??\.)*\w+(?:\(\))?")
"""`cart`, `this.cart`, `cart?.Owner` or `cart.getOwner()`."""
_MAX_PATH_BYTES = 120
_MAX_CONDITION_NODES = 600
"""A condition is read by recursion, so a longer one says nothing."""

_TRUE_OF_NULL = frozenset({"isNull", "isNullOrEmpty", "isEmpty", "isBlank", "IsNullOrEmpty", "IsNullOrWhiteSpace"})
_FALSE_OF_NULL = frozenset({"nonNull", "isNotEmpty", "isNotBlank"})
_ASSERTS_NOT_NULL = frozenset(
    {"requireNonNull", "checkNotNull", "notNull", "assertNotNull", "NotNull", "IsNotNull", "AgainstNull"}
    | {"ThrowIfNull", "ThrowIfNullOrEmpty", "ThrowIfNullOrWhiteSpace"}
)
_ASSERTS_TRUE = frozenset({"checkArgument", "checkState", "assertTrue", "isTrue", "Assert", "True", "IsTrue"})
ASSERTIONS = _ASSERTS_NOT_NULL | _ASSERTS_TRUE


def _path(cx: NominalContext, node: Node | None) -> str:
    """How a test names the value of `node`, or "" if it cannot. `this.cart` is `cart`, unless a local hides that."""
    if node is None or node.end_byte - node.start_byte > _MAX_PATH_BYTES:
        return ""
    spelled = cx.source[node.start_byte : node.end_byte].decode().replace("!", "")
    if not _PATH.fullmatch(spelled):
        return ""
    own = spelled.removeprefix("this.")
    return own if own is spelled or cx.locals.find(own.partition(".")[0]) is None else spelled


def _is_not_null(cx: NominalContext, node: Node | None) -> Condition:
    """If `cart?.Owner` is not null, then neither is `cart`."""
    while node is not None and node.type in ("parenthesized_expression", "assignment_expression", "argument"):
        node = nth(node, -1 if node.type == "argument" else 0)
    parts = _path(cx, node).split("?")
    paths = ["".join(parts[: at + 1]) for at, part in enumerate(parts) if part]
    open_ = [path for path in paths if (local := cx.locals.get(path)) is None or can_be_null(local)]
    return Condition(tuple([Test(path, NULL, False) for path in open_]))


def condition_of(cx: NominalContext, node: Node | None) -> Condition:
    """What is not null where `node` is true, and where it is false. It records no reference."""
    if node is None or node.descendant_count > _MAX_CONDITION_NODES:
        return SAYS_NOTHING
    if not _MAY_TEST_NULL.search(cx.source, node.start_byte, node.end_byte):
        return SAYS_NOTHING
    kind = node.type
    if kind in ("parenthesized_expression", "argument"):
        return condition_of(cx, nth(node, -1))
    if kind == "binary_expression":
        return _of_operator(cx, node)
    if kind in ("unary_expression", "prefix_unary_expression") and node.children[0].type == "!":
        return condition_of(cx, nth(node, 0)).negated()
    if kind in ("instanceof_expression", "is_expression"):
        return _is_not_null(cx, node.children[0])
    if kind == "is_pattern_expression":
        matches = matches_null(node.children[-1])
        tested = SAYS_NOTHING if matches is None else _is_not_null(cx, node.children[0])
        return tested.negated() if matches else tested
    arguments = node.child_by_field_name("arguments")
    if arguments is None:
        return SAYS_NOTHING
    name = cx.source[node.start_byte : arguments.start_byte].rpartition(b".")[2].strip().decode()
    tested = _is_not_null(cx, nth(arguments, 0))
    if name not in _TRUE_OF_NULL and _MAY_BE_A_GUARD.match(name):
        # `[NotNullWhen(true)]` and `[NotNullWhen(false)]` stand in another file, so either outcome may rule null out.
        tests = tuple([test for each in children(arguments) for test in _is_not_null(cx, each).if_true])
        return Condition(tests, tests)
    return tested.negated() if name in _TRUE_OF_NULL else tested if name in _FALSE_OF_NULL else SAYS_NOTHING


def _of_operator(cx: NominalContext, node: Node) -> Condition:
    left, operator, right = [node.child_by_field_name(name) for name in ("left", "operator", "right")]
    if left is None or operator is None or right is None:
        return SAYS_NOTHING
    if operator.type == "&&":
        return condition_of(cx, left).both(condition_of(cx, right))
    if operator.type == "||":
        return condition_of(cx, left).one_of(condition_of(cx, right))
    if left.type.endswith("_literal"):
        left, right = right, left
    if not right.type.endswith("_literal") or operator.type not in ("==", "!=", "<", ">", "<=", ">="):
        return SAYS_NOTHING
    # `cart?.Count > 0` and `cart?.IsOpen == true` are false of null, as `cart != null` is.
    is_true_of_null = operator.type == ("==" if right.type == "null_literal" else "!=")
    tested = _is_not_null(cx, left)
    return tested.negated() if is_true_of_null else tested


def matches_null(pattern: Node) -> bool | None:
    """Whether a C# pattern such as `not null` or `null or ""` matches null. None for `var cart`, which is no test."""
    parts = children(pattern)
    if pattern.type == "null_literal":
        return True
    if pattern.type in ("var_pattern", "discard") or (parts and parts[0].type == "implicit_type"):
        return None
    if pattern.type not in (
        "constant_pattern",
        "parenthesized_pattern",
        "negated_pattern",
        "or_pattern",
        "and_pattern",
    ):
        return False
    inner = [matches_null(part) for part in parts]
    if None in inner:
        return None
    return not any(inner) if pattern.type == "negated_pattern" else all(inner) if "and" in pattern.type else any(inner)


def assume_not_null(cx: NominalContext, node: Node | None) -> None:
    """From here on, as after `cart!` or `cart ?? throw ...`."""
    narrowing.assume(cx, _is_not_null(cx, node))


def after_assertion(cx: NominalContext, name: str, arguments: Sequence[Node], result: Expr) -> Expr:
    """Apply a call of one of `ASSERTIONS`, and give its result: `requireNonNull(cart)` returns the cart."""
    if name in _ASSERTS_TRUE:
        for argument in arguments:
            narrowing.assume(cx, condition_of(cx, argument))
        return result
    for argument in arguments:  # JUnit 4 takes the message first.
        assume_not_null(cx, argument)
    return not_null(result)


def as_tested(cx: NominalContext, node: Node, value: Expr) -> Expr:
    """The value of a field, property or getter, as the tests so far leave it."""
    tested = cx.locals.tested_paths
    return not_null(value) if tested and _path(cx, node).replace("?", "") in tested else value


def note_assignment(cx: NominalContext, target: Node | None, value: Expr) -> None:
    """What was assigned is taken not to be null. For a local that outlasts the branch, since each may assign it."""
    path = _path(cx, target)
    if (local := cx.locals.find(path)) is not None:
        local.value = reassigned(local.value)
    if path and cx.locals.tested_paths:
        cx.locals.forget_path(path)
    if path and local is None and value is not NULL and cx.frames:
        cx.locals.refine_path(path, (NULL, False))
