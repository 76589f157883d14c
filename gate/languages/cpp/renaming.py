"""What `rename` must know of C and C++.

Renaming `class Cart` also changes `~Cart()` and the forward declaration `class Cart;`.
"""

from collections.abc import Iterator
from types import MappingProxyType

from gate.facts import exprs as x
from gate.languages.renaming import FileRename, ParsedFile, Part, Renaming, Spot, spot_of, words

_RECORDS = ("struct_specifier", "class_specifier", "union_specifier", "enum_specifier")
_TAG_TO_TYPEDEF = 3
"""The nodes from the tag of `typedef struct T {...}` outwards: the tag, the struct and the typedef."""


class CppRenaming(Renaming):
    reserved_words = words(
        "alignas alignof and asm auto bool break case catch char class concept const constexpr continue decltype "
        "default delete do double else enum explicit export extern false float for friend goto if inline int long "
        "mutable namespace new noexcept not nullptr operator or private protected public register requires restrict "
        "return short signed sizeof static struct switch template this throw true try typedef typeid typename union "
        "unsigned using virtual void volatile while xor"
    )
    grammars = MappingProxyType({"header": "cpp"})
    destructors = ("destructor_name",)
    macro_nodes = ("preproc",)

    def other_spots(self, rename: FileRename) -> list[Spot]:
        """`class Name;`, in a file where that name means the renamed type in every scope that knows it."""
        file = rename.document
        spots = [spot for spot in rename.occurrences if not rename.is_reference(spot) and _is_forward(file, spot)]
        if not spots:
            return []
        scopes = {None, *[ref.scope for ref in file.facts.refs], *[decl.scope for decl in file.facts.decls]}
        meant = {id_ for scope in scopes for id_ in rename.symbols_meant(x.Name(rename.old, x.TYPE), scope)}
        return spots if meant and meant <= set(rename.group) else []

    def companions(self, rename: FileRename, spot: Spot) -> Iterator[tuple[Spot, Part]]:
        """`typedef struct T {...} T` is one symbol that is named twice."""
        around = list(rename.document.ancestors(spot))[:_TAG_TO_TYPEDEF]
        typedef = next((node for node in around if node.type == "type_definition"), None)
        if spot in rename.definitions and typedef is not None:
            record = typedef.child_by_field_name("type")
            names = (record and record.child_by_field_name("name"), typedef.child_by_field_name("declarator"))
            yield from ((spot_of(name), Part.WHOLE) for name in names if name)


def _is_forward(file: ParsedFile, spot: Spot) -> bool:
    record = file.token(spot).parent
    return record is not None and record.type in _RECORDS and not record.child_by_field_name("body")


RENAMING = CppRenaming()
