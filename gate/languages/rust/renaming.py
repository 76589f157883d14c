"""What `rename` must know of Rust.

Renaming the field `a` to `b` makes `Point { a }` into `Point { b: a }`.
"""

from gate.languages.renaming import Renaming, words


class RustRenaming(Renaming):
    reserved_words = words(
        "Self abstract as async await become box break const continue crate do dyn else enum extern false final fn "
        "for if impl in let loop macro match mod move mut override priv pub ref return self static struct super "
        "trait true try type typeof unsafe unsized use virtual where while yield"
    )
    shorthands = ("shorthand_field_identifier",)
    shorthand_holders = ("shorthand_field_initializer",)
    macro_nodes = ("token_tree",)


RENAMING = RustRenaming()
