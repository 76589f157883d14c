"""Declares the members that Lombok's annotations add to a type.

`@Data class Cart { final int size; }` gains `getSize()` and `Cart(int)`, and a call of `setSize` is still broken.
"""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from gate.facts import exprs as x
from gate.facts.exprs import UNKNOWN
from gate.facts.file import INTERNAL, NO_FLAGS, PRIVATE, PROTECTED, READ_ONLY, SIGNATURE_UNKNOWN, STATIC, Param
from gate.languages.java.context import EnclosingType, JavaContext
from gate.languages.java.lombok import builders, config
from gate.languages.java.lombok.annotations import CONSTRUCTORS, FOREIGN, LOGGERS, Mark, marks_of
from gate.languages.java.lombok.model import Field, Target, capitalised
from gate.languages.java.members import annotations_of


def has_extension_methods(cx: JavaContext, node: Node) -> bool:
    """Inside such a class, any value may have any method. So it is after a local class under `@Helper`."""
    return "ExtensionMethod" in marks_of(cx, node) or cx.imported.get("Helper") == "lombok.experimental.Helper"


def generate(cx: JavaContext, type_: EnclosingType, node: Node, members: Sequence[Node], first: int) -> bool:
    """Call it when a type's members have been read, from the declaration `first` on. False if it has no marks."""
    marked = [marks for each in (node, *members) if annotations_of(each) and (marks := marks_of(cx, each))]
    if not marked:
        return False
    target = Target(cx, type_, node, members, first)
    if any(FOREIGN in marks or "Delegate" in marks for marks in marked):
        cx.leave_open(type_.members)
    _change_modifiers(target)
    for field in target.fields:
        _add_accessors(target, field)
    _add_constructors(target)
    if not target.marks.keys().isdisjoint(LOGGERS):
        cx.declare("log", "constant", table=type_.members, flags=STATIC | PRIVATE)
    if target.marks.keys() & {"Data", "Value", "EqualsAndHashCode"}:
        target.add_method("canEqual", value=cx.boolean, params=[Param("other")], flags=PROTECTED)
    for table in [type_.members, *builders.add(target), *_add_field_names(target)]:
        cx.declare(config.CONFIGURABLE, "marker", table=table)
    return bool(target.marks)


def _change_modifiers(target: Target) -> None:
    defaults, is_value = target.marks.get("FieldDefaults", Mark()), "Value" in target.marks
    level = defaults.access("level") if "level" in defaults.options else PRIVATE if is_value else None
    for decl, marks in [(each.decl, each.marks) for each in target.fields if not each.decl.flags & STATIC]:
        if decl.flags & INTERNAL and level is not None and "PackagePrivate" not in marks:
            decl.flags = decl.flags & ~INTERNAL | level
        if (is_value or defaults.is_on("makeFinal")) and "NonFinal" not in marks:
            decl.flags |= READ_ONLY
    for decl, _ in target.written if "UtilityClass" in target.marks else ():
        decl.flags |= STATIC * (decl.table == target.type.members)


def _asking(target: Target, field: Field, names: Sequence[str], implied_by: Sequence[str] = ()) -> Mark | None:
    """The annotation that asks for one of a field's accessors. One on the type passes over static fields."""
    own = [field.marks[name] for name in names if name in field.marks]
    shared = [target.marks[name] for name in names if name in target.marks]
    shared += [Mark() for name in implied_by if name in target.marks]
    return next(iter(own or ([] if field.decl.flags & STATIC else shared)), None)


def _add_accessors(target: Target, field: Field) -> None:
    stem, decl, is_fluent = field.stem, field.decl, field.accessors.is_on("fluent")
    has_is = field.is_boolean and stem.startswith("is") and not stem[2:3].islower() and len(stem) > len("is")
    word = stem.removeprefix("is") if has_is else capitalised(stem)
    getter = stem if is_fluent else ("is" if field.is_boolean else "get") + word
    setter = "" if decl.flags & READ_ONLY else stem if is_fluent else f"set{word}"
    # A setter is taken to return its object, as it does where `lombok.config` says `accessors.chain`.
    this = UNKNOWN if decl.flags & STATIC else target.cx.this
    for mark, name, value, params in (
        (_asking(target, field, ["Getter"], ["Data", "Value"]), getter, decl.value, []),
        (_asking(target, field, ["Setter"], ["Data"]), setter, this, [field.param]),
        (_asking(target, field, ["With", "Wither"]), f"with{word}" * field.is_settable, target.value, [field.param]),
        (_asking(target, field, ["WithBy"]), f"with{word}By" * field.is_settable, target.value, [Param("change")]),
    ):
        if stem and mark is not None and (access := mark.access("value")) is not None:
            target.add_method(name, field.symbol, value, params, flags=access | decl.flags & STATIC)


def _add_constructors(target: Target) -> None:
    marks, fields = target.marks, [each for each in target.fields if each.is_settable]
    required = [each for each in fields if each.decl.flags & READ_ONLY or "NonNull" in each.marks]
    # Lombok's versions differ on whether a final field under `@Builder.Default` is required.
    doubt = SIGNATURE_UNKNOWN * any("Default" in each.marks for each in required)
    required = [each for each in required if not each.is_initialised]
    # A call that fits none is held against the first, which should be the one with the most parameters.
    for name, taken in zip(CONSTRUCTORS[::-1], (fields, required, []), strict=True):
        if name in marks:
            _add_constructor(target, taken, marks[name], "staticName", bool(doubt) and taken is required)
    if "StandardException" in marks:
        message, cause = Param("message", target.cx.text_type), Param("cause", x.builtin("Throwable"))
        for params in ([], [message], [cause], [message, cause]):
            target.add_constructor(params)
    if "SuperBuilder" in marks:
        target.add_constructor([Param("builder")], PROTECTED)
    if target.type.kind == "record" or target.type.constructors or not marks.keys().isdisjoint(CONSTRUCTORS):
        return
    if "Builder" in marks:
        target.add_constructor([each.param for each in fields], INTERNAL)
    for name, taken in (("Value", fields), ("Data", required)):
        if name in marks and ("Builder" not in marks or "staticConstructor" in marks[name].options):
            _add_constructor(target, taken, marks[name], "staticConstructor", bool(doubt) and taken is required)


def _add_constructor(target: Target, fields: Sequence[Field], mark: Mark, factory: str, is_in_doubt: bool) -> None:
    params, access = [each.param for each in fields], mark.access("access")
    if access is not None:
        name, doubt = mark.text(factory), SIGNATURE_UNKNOWN if is_in_doubt else NO_FLAGS
        target.add_constructor(params, doubt | (PRIVATE if name else access))
        flags = doubt | access | STATIC
        target.add_method(name, value=target.value, params=params, flags=flags, type_params=target.type_params)


def _add_field_names(target: Target) -> list[str]:
    """`Cart.Fields.size` is the text "size", or with `asEnum` a constant of an enum."""
    mark = target.marks.get("FieldNameConstants")
    if mark is None:
        return []
    is_enum = mark.is_on("asEnum")
    table = target.add_type(mark.text("innerTypeName") or "Fields", bases=[UNKNOWN] * is_enum)
    for field in target.fields:
        is_wanted = not (field.decl.flags & STATIC or mark.is_on("onlyExplicitlyIncluded") or "Exclude" in field.marks)
        if is_wanted or "Include" in field.marks:
            value = UNKNOWN if is_enum else x.Text(target.cx.text_type, (field.decl.name,))
            target.cx.declare(field.decl.name, "constant", field.symbol, value, table=table, flags=STATIC)
    return [table]
