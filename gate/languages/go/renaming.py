"""What `rename` must know of Go.

Renaming a method `Close` may get a warning: an outside interface can ask for it without being named.
"""

from types import MappingProxyType

from gate.languages.renaming import Renaming, words


class GoRenaming(Renaming):
    unparsed = MappingProxyType({"template": "go", "template text": "go"})
    reserved_words = words(
        "break case chan const continue default defer else fallthrough for func go goto if import interface map "
        "package range return select struct switch type var"
    )
    is_duck_typed = True


RENAMING = GoRenaming()
