"""Takes out new optional parameters, by running the function as its old callers do: with the defaults.

With `hint=None`, `if hint is not None: ...` goes. With `timeout=30`, `get(url, timeout)` becomes `get(url, 30)`.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.effects.comparison import Comparison, Undone
from gate.effects.drafts import Side, is_decorated, reindented, variables
from gate.facts import exprs as x
from gate.languages.effect_syntax import Conditional, EffectSyntax, Parameter
from gate.regex import lazy
from gate.syntax.nodes import squeezed, text
from gate.syntax.relatives import nodes_in

_CONSTANT = lazy(r"""-?\d[\w.]*|"[^"\\{$]*"|'[^'\\{$]*'""")
"""A default that means the same wherever it is written. `[]` does not: Python makes it once for all calls."""
_YIELD = lazy(r"\byield\b")


def undo(edit: Comparison) -> Undone | None:
    added = _added(edit)
    return take_defaults(edit, added) if added and _old_callers_leave_them_out(edit, added) else None


def take_defaults(edit: Comparison, added: Sequence[Parameter]) -> Undone | None:
    """Take the parameters out, and leave the function as it runs with their defaults."""
    syntax, side = edit.syntax, edit.new
    if (body := syntax.body(side.node)) is None or syntax.reads_names(side.node):
        return None
    # A `yield` makes a generator even in a branch that is not taken, and `-1 ** 2` is not the square of -1.
    if bool(_YIELD.search(text(body))) != bool(_YIELD.search(text(edit.old.node))):
        return None
    if "**" in text(body) and any((each.default or "").startswith("-") for each in added):
        return None
    named = variables(syntax, body)
    if any(syntax.role(node) != "uses" for each in added for node in named.get(each.name, ())):
        return None
    defaults = {each.name: each.default or "" for each in added}
    for node in nodes_in(body):
        if (conditional := syntax.conditional(node)) is not None:
            _decide(syntax, side, node, conditional, defaults)
    listed = [each.node for each in added]
    side.drop_listed(*listed, *syntax.separators_of(listed))
    for parameter in added:
        for node in named.get(parameter.name, ()):
            side.rewrite(node.byte_range, defaults[parameter.name])
    names = ", ".join(f"`{name}`" for name in defaults)
    subject = (
        f"the optional {names}, whose default takes"
        if len(added) == 1
        else f"the optional {names}, whose defaults take"
    )
    return Undone(f"{subject} the old path", is_addition=True)


def _added(edit: Comparison) -> Sequence[Parameter]:
    """The new parameters, if each has a constant default and none takes the position of an old one."""
    old, new = edit.syntax.parameters(edit.old.node), edit.syntax.parameters(edit.new.node)
    if old is None or new is None:
        return ()
    known = {each.name for each in old}
    added = [each for each in new if each.name not in known]
    by_position = [each.name in known for each in new if not each.is_keyword_only]
    if len(new) != len(old) + len(added) or by_position != sorted(by_position, reverse=True):
        return ()
    return added if all(has_constant_default(edit.syntax, each) for each in added) else ()


def has_constant_default(syntax: EffectSyntax, parameter: Parameter) -> bool:
    return parameter.default in syntax.outcomes or _CONSTANT.fullmatch(parameter.default or "") is not None


def earlier_calls(edit: Comparison) -> list[x.Call]:
    """The calls that the base had, in the files that call the function now. In a changed file they go by name."""
    found, changed = [], set()
    for source, ref in edit.uses.references or ():
        if source.path in edit.changed_paths:
            changed.add((source.path, x.last_name(ref.expr)))
        else:
            found.append(ref.expr)
    for path, name in changed:
        if (old := edit.changed_paths[path].old) is not None:
            found += [ref.expr for ref in old.facts.refs if x.last_name(ref.expr) == name]
    return [each for each in found if type(each) is x.Call]


def _old_callers_leave_them_out(edit: Comparison, added: Sequence[Parameter]) -> bool:
    """A framework may fill any parameter, `items.map(f)` passes an index, and JavaScript allows a surplus argument."""
    item = edit.new.item
    if is_decorated(item.version.facts, item.symbol) or not edit.uses.is_only_called or edit.uses.references is None:
        return False
    taken = len(edit.syntax.parameters(edit.old.node) or ())
    # A new call is rated with its own symbol.
    return not any(call.spread or len(call.args) > taken for call in earlier_calls(edit))


def _decide(syntax: EffectSyntax, side: Side, node: Node, conditional: Conditional, defaults: dict[str, str]) -> None:
    """Put the branch that the defaults take in place of a conditional."""
    outcome = _outcome(syntax, conditional.condition, defaults)
    if outcome is None and _outcome(syntax, syntax.first_conjunct(conditional.condition), defaults) is False:
        outcome = False
    if outcome is None:
        return
    taken = conditional.then if outcome else conditional.otherwise
    is_statement = node.parent is not None and node.parent.type in syntax.blocks
    if taken is not None and taken.type not in syntax.blocks:
        side.rewrite(node.byte_range, text(taken) if is_statement else f"({text(taken)})")
    elif syntax.vanishes_if_false(node):
        side.drop_listed(node)
    elif is_statement:
        statements = list(syntax.statements(taken)) if taken is not None else []
        kept = reindented(side.draft.source, statements, node.start_point[1]) if statements else syntax.empty_statement
        if kept is not None:
            side.rewrite(node.byte_range, kept)


def _outcome(syntax: EffectSyntax, condition: Node, defaults: dict[str, str]) -> bool | None:
    spelled = squeezed(condition)
    for name, default in defaults.items():
        for test, outcome in syntax.outcomes.get(default, {}).items():
            test = "".join(test.split()).replace("$", name)
            if spelled in (test, f"({test})") and name in variables(syntax, condition):
                return outcome
    return None
