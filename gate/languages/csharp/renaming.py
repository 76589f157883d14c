"""What `rename` must know of C#.

Renaming `class Cart` also changes its finaliser, `~Cart()`.
"""

from collections.abc import Sequence

from tree_sitter import Node as Syntax

from gate.languages.renaming import Renaming, words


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

    def trees(self, source: bytes, dialect: str) -> Sequence[Syntax]:
        """The grammar of C# cannot read Razor, where a reference is renamed by its place alone."""
        return super().trees(source if dialect == "csharp" else b"", "csharp")


RENAMING = CSharpRenaming()
