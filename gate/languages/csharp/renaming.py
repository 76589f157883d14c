"""What `rename` must know of C#.

Renaming `class Cart` also changes its finaliser, `~Cart()`.
"""

from collections.abc import Iterable
from types import MappingProxyType

from gate.languages import markup_renaming
from gate.languages.renaming import FileRename, Part, Renaming, Spot, words


class CSharpRenaming(Renaming):
    reserved_words = words(
        "abstract as base bool break byte case catch char checked class const continue decimal default delegate do "
        "double else enum event explicit extern false finally fixed float for foreach goto if implicit in int "
        "interface internal is lock long namespace new null object operator out override params private protected "
        "public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw "
        "true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while"
    )
    destructors = ("destructor_declaration",)
    macro_nodes = ("preproc",)
    unparsed = MappingProxyType({"razor": "csharp", "cshtml": "csharp"})

    def companions(self, rename: FileRename, spot: Spot) -> Iterable[tuple[Spot, Part]]:
        return markup_renaming.companions(rename, spot) if rename.document.path.endswith(".razor") else ()


RENAMING = CSharpRenaming()
