"""Takes out the type annotations that nothing reads at run time, and narrows a widened parameter again.

`def wrap(text: str) -> dict:` becomes `def wrap(text):`, unless a framework is handed `wrap` and may read its hints.
"""

from __future__ import annotations

from gate.effects.comparison import Comparison, Undone
from gate.effects.drafts import free_names_in
from gate.syntax.nodes import squeezed, text


def undo(edit: Comparison) -> Undone | None:
    sides = ((edit.old, edit.new), (edit.new, edit.old))
    # Asking how the symbol is used costs a query, so first see whether the answer can matter.
    spans = [edit.syntax.annotations(side.node, other.node, True) for side, other in sides]
    was, now = ([side.draft.source[a:b] for a, b in each] for (side, _), each in zip(sides, spans, strict=True))
    if was == now:
        return None
    if not edit.uses.is_only_called:
        spans = [edit.syntax.annotations(side.node, other.node, False) for side, other in sides]
    for (side, _), each in zip(sides, spans, strict=True):
        for span in each:
            side.rewrite(span, "")
    return Undone("type annotations") if any(spans) else None


def undo_inference(edit: Comparison) -> Undone | None:
    """Write `var` on both sides wherever it would give the type that is stated."""
    old, new = (edit.syntax.inferable_types(side.node) for side in (edit.old, edit.new))
    if [each.text for each in old] == [each.text for each in new]:
        return None
    for side, stated in ((edit.old, old), (edit.new, new)):
        for each in stated:
            side.rewrite(each.byte_range, edit.syntax.inferred_type)
    return Undone("type annotations")


def undo_widening(edit: Comparison) -> Undone | None:
    old, new = edit.syntax.parameters(edit.old.node), edit.syntax.parameters(edit.new.node)
    widened, spelled = [], set()
    for was, now in zip(old or (), new or (), strict=False):
        if was.type is None or now.type is None or squeezed(was.type) == squeezed(now.type):
            continue
        if edit.syntax.is_wider(was.type, now.type):
            edit.new.rewrite(now.type.byte_range, text(was.type))
            widened.append(f"`{now.name}`")
            spelled |= free_names_in(edit.old.item, was.type)
    brings = frozenset(spelled)
    return Undone(f"a wider type for {', '.join(widened)}", is_addition=True, brings=brings) if widened else None
