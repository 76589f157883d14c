"""What the proofs of a harmless edit ask about a language's syntax. A language answers in its `effects.py`.

Every default proves nothing, so an edit in a language that gives no answer is rated as one of behaviour.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from tree_sitter import Node

from gate.facts.file import Symbol
from gate.languages import part_in
from gate.regex import Regex, lazy

_DOES_MORE = lazy(
    r"\b(raise|throw|global)\s|\b(_?[eE]xit|panic|abort|Fatal\w*|next|pop\w*|shift)!?\("
    r"|\b(self|this)\.[\w.#]+\s*([-+|]?=[^=]|\+\+|--)|(\+\+|--)this\b"
)

ALWAYS = lazy("")
"""For a member that runs without being named, such as a destructor: any code that has its type can see it."""

Span = tuple[int, int]
"""A range of bytes."""

Role = Literal["declares", "uses", "exposes"]
"""What a node does with a variable's name. It `exposes` the name where that is more than a label: a parameter that
callers can pass by keyword, or the `status` in JavaScript's `{ status }`."""


class Conditional(NamedTuple):
    """An `if` statement or a conditional expression. `otherwise` follows `else`: a block, an `if` or a value."""

    condition: Node
    then: Node
    otherwise: Node | None = None


class Parameter(NamedTuple):
    name: str
    node: Node
    type: Node | None = None
    default: str | None = None
    """The text of its default, if it has one: "undefined" for TypeScript's `a?: A`."""
    is_keyword_only: bool = False


class Option(NamedTuple):
    """A key of the destructured parameter at `position`: the `compact` of `({ id, compact = false })`."""

    position: int
    key: str
    parameter: Parameter
    also_drops: Sequence[Node]
    """What else is there only for it, such as its line in the parameter's type."""


class PlainCall(NamedTuple):
    """A call of a function by its bare name, or of a method on `self`, with arguments by position only."""

    name: Node
    arguments: Sequence[Node]


class EffectSyntax:
    null_word = "null"
    inferred_type = "var"

    blocks: frozenset[str] = frozenset()
    """The types of the nodes whose children are statements, any of which can be left out."""
    empty_statement = ""
    """What stands for a statement that is left out, where a block cannot be empty."""
    reads: frozenset[str] = frozenset()
    """The types of the named nodes that only read, if their children do: names, members, literals, comparisons."""
    literals: frozenset[str] = frozenset()
    """The types of the nodes that are constants. With a name inside, as in a template, a node is none."""
    outcomes: Mapping[str, Mapping[str, bool]] = {}
    """By a parameter's default: the tests of the parameter, `$`, that it decides. {"None": {"$ is None": True}}"""

    def parse(self, source: bytes, dialect: str) -> Node | None:
        """The tree of a file, with every byte in its place."""
        return None

    def definition(self, name: Node) -> Node | None:
        """The function, variable or type that `name` is the name of, with its whole signature and body."""
        return None

    def body(self, definition: Node) -> Node | None:
        """A function's block, or its expression. None for anything that is not a function."""
        return None

    def statements(self, block: Node) -> Sequence[Node]:
        return [each for each in block.named_children if not each.is_extra] if block.type in self.blocks else [block]

    def conditional(self, node: Node) -> Conditional | None:
        return None

    def first_conjunct(self, condition: Node) -> Node:
        """The `a` of `a && b`, which ends the test if it is false."""
        return condition

    def vanishes_if_false(self, conditional: Node) -> bool:
        """Whether an expression without `otherwise` then counts for nothing, as JSX's `{wide && <Hint />}` does."""
        return False

    # Log statements

    def log_arguments(self, statement: Node) -> Sequence[Node] | None:
        """What a statement logs, if it does nothing else. One that also exits or raises, like `log.Fatal`, is none."""
        return None

    def parts_read(self, node: Node) -> Sequence[Node] | None:
        """What must only read for `node` to: its children, or the arguments of a call such as `len(a)`. Else None."""
        return node.named_children if node.type in self.reads or node.type in self.literals else None

    def is_more_than_a_logger(self, source: str, is_macro: bool) -> bool:
        """Whether a function or a macro of the repository that a log statement uses may exit, raise or count."""
        return _DOES_MORE.search(source) is not None

    # Locals and parameters

    def macro_sees(self, source: str, name: str) -> bool:
        """Whether a macro of the repository that a function uses can see what one of its locals is called."""
        return False

    def role(self, node: Node) -> Role | None:
        """None for a node that is no variable's name, such as the member in `a.status` or the key in `f(status=1)`."""
        return None

    def reads_names(self, definition: Node) -> bool:
        """Whether a function can see the names of its locals, as with `locals()`, `eval` or `nameof`."""
        return True

    def parameters(self, definition: Node) -> Sequence[Parameter] | None:
        """None if they are not all plain, as with a destructured one, or if the body can count them (`arguments`)."""
        return None

    def separators_of(self, parameters: Sequence[Node]) -> Sequence[Node]:
        """What goes when these parameters do: the `*` of Python's `(text, *, hint=None)`."""
        return ()

    def new_options(self, old_definition: Node, new_definition: Node) -> Sequence[Option]:
        return ()

    def keys_passed(self, name: Node, position: int) -> set[str] | None:
        """The keys of the argument at `position`, in the call of `name`. None unless the call spells them all out."""
        return None

    def longhand(self, node: Node) -> str | None:
        """`status: status` for the `status` of `{ status }`. None for any other node."""
        return None

    def is_wider(self, old_type: Node, new_type: Node) -> bool:
        """Whether a parameter of `new_type` takes every argument that one of `old_type` took, with the same result."""
        return False

    def annotations(self, definition: Node, other: Node, is_only_called: bool) -> Sequence[Span]:
        """The annotations that nothing reads at run time, and that no caller has to fit.

        `other` is the definition on the other side of the change. `is_only_called`: nothing passes it as a value.
        """
        return ()

    def compiler_settings(self, source: bytes, dialect: str) -> Sequence[Span]:
        """A file's directives that alter no compiled code, such as the levels of lints, in source order."""
        return ()

    def inferable_types(self, definition: Node) -> Sequence[Node]:
        """The stated types of locals that `inferred_type` would give too: the first `A` of `A a = new A()`."""
        return ()

    # Helpers

    def plain_call(self, node: Node) -> PlainCall | None:
        return None

    def result(self, definition: Node) -> Node | None:
        """The expression of a function that only returns it, and runs at once: no decorator, `async` or `yield`."""
        return None

    def in_place_of(self, call: Node, expression: str) -> str:
        """A helper's result, written so that it can stand where its call does."""
        return f"({expression})"

    def procedure(self, definition: Node) -> Sequence[Node] | None:
        """The statements of a function that would do the same in its caller: no `return`, `defer` or copied value."""
        return None

    def steps(self, definition: Node) -> Sequence[Node] | None:
        """As `procedure`, for a function whose last statement is its only `return`. That one is included."""
        return None

    # Tables and fields

    def entries(self, definition: Node) -> Mapping[str, Node] | None:
        """The entries of a variable that holds a literal table, by key. None unless each key is a distinct literal."""
        return None

    def entry_items(self, entry: Node) -> Sequence[Node]:
        """The items of the table's list that make up an entry: two in Java's `Map.of("a", 1)`."""
        return [entry]

    def key_read(self, name: Node) -> str | None:
        """The literal key that a table is read by where `name` names it: "ok" for `WORDS["ok"]`."""
        return None

    def sees_new_members(self, enum: str, shifts_others: bool) -> Regex[str] | None:
        """What a file that uses an enum says if it can see a new member: `Role.values()`.

        `shifts_others`: the new member stands before old ones.
        """
        return None

    def sees_gained_member(self, holder: Symbol, member: Symbol) -> Regex[str] | None:
        """What a file that has or uses an object or a class says if it can see a new member: `Object.keys(a)`."""
        return None

    def changed_by_member(self, name: Node, uses: Callable[[], Sequence[Node]]) -> Sequence[str]:
        """What a new member changes for existing code, by name: its type, or others of its members.

        `uses` gives the type's name wherever the repository refers to it.
        """
        return ()

    def is_order_free(self, definition: Node, uses: Sequence[Node]) -> bool:
        """Whether no position, layout or serialised order depends on the order of a type's fields.

        `uses` are its name wherever the repository refers to it.
        """
        return False


@cache
def effect_syntax_of(folder: str) -> EffectSyntax:
    return part_in(folder, "effects", EffectSyntax())
