"""Takes new keys out of a table that is only read by other literal keys.

`"no": "Refused"` goes from `WORDS` if every use is like `WORDS["ok"]`. One `key in WORDS` would see it.
"""

from __future__ import annotations

from gate.effects.comparison import Comparison, Undone
from gate.effects.drafts import only_reads


def undo(edit: Comparison) -> Undone | None:
    syntax = edit.syntax
    old, new = syntax.entries(edit.old.node), syntax.entries(edit.new.node)
    if old is None or new is None:
        return None
    added = [key for key in new if key not in old]
    items = [item for key in added for item in syntax.entry_items(new[key])]
    if not added or not all(only_reads(syntax, item) for item in items):
        return None
    # A table that nothing names is read in another way, as a framework reads its settings.
    if not edit.uses.names:
        return None
    for name in edit.uses.names:
        key = syntax.key_read(name)
        # A reader of the new key may be older than it, as `WORDS.get("no")` can be, and now gets another answer.
        if key is None or key in added:
            return None
    edit.new.drop_listed(*items)
    return Undone(f"{'a key' if len(added) == 1 else 'keys'} that no existing use reads", is_addition=True)
