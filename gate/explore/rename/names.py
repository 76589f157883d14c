"""Which names a symbol can be given."""

from __future__ import annotations

import keyword

from gate.errors import UsageError
from gate.index.graph import GraphNode
from gate.model import name_of

_COMMON = "break case const continue default else for if return switch "
_C_LIKE = _COMMON + "catch class do enum false new this throw true try void while "
_NUMBERS = "char double float int long short "
_RESERVED = {
    "python": " ".join(keyword.kwlist),
    "typescript": _C_LIKE + "await debugger delete export extends finally function implements import in instanceof "
    "interface let null package private protected public static super typeof var with yield",
    "go": _COMMON + "chan defer fallthrough func go goto import interface map package range select struct type var",
    "java": _C_LIKE + _NUMBERS + "abstract assert boolean byte extends final finally goto implements import instanceof "
    "interface native null package private protected public static strictfp super synchronized throws transient "
    "volatile",
    "csharp": _C_LIKE + _NUMBERS + "abstract as base bool byte checked decimal delegate event explicit extern finally "
    "fixed foreach goto implicit in interface internal is lock namespace null object operator out override params "
    "private protected public readonly ref sbyte sealed sizeof stackalloc static string struct typeof uint ulong "
    "unchecked unsafe ushort using virtual volatile",
    "rust": "Self abstract as async await become box break const continue crate do dyn else enum extern false final fn "
    "for if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true "
    "try type typeof unsafe unsized use virtual where while yield",
    "cpp": _C_LIKE + _NUMBERS + "alignas alignof and asm auto bool concept constexpr decltype delete explicit export "
    "extern friend goto inline mutable namespace noexcept not nullptr operator or private protected public register "
    "requires restrict signed sizeof static struct template typedef typeid typename union unsigned using virtual "
    "volatile xor",
}


def check_name(node: GraphNode, new: str) -> None:
    """Raise UsageError unless `node` has a name of its own, and `new` can take its place."""
    old, script = node.name, node.family == "typescript"
    is_member = "." in name_of(node.id).partition("(")[0]
    if node.kind == "file":
        raise UsageError(f"{node.id} is a file. Name a symbol in it.")
    if node.kind == "constructor":
        raise UsageError(f"{node.id} is a constructor. Rename its class.")
    if node.family == "python" and old.startswith("__") and old.endswith("__"):
        raise UsageError(f"Python itself looks for the name {old}, so it cannot be changed.")
    if new == old:
        raise UsageError(f"{node.id} already has that name.")
    letters = new.removeprefix("#" if old.startswith("#") else "")
    if not (letters.replace("$", "_") if script or node.family == "java" else letters).isidentifier():
        raise UsageError(f"'{new}' is not an identifier. Give the bare name, such as '{old}2'.")
    if old.startswith("#") and not new.startswith("#"):
        raise UsageError(f"{old} is a private name, so the new one must start with '#' too.")
    if new in _RESERVED.get(node.family, "").split() and not (script and is_member):
        raise UsageError(f"'{new}' is a reserved word.")
