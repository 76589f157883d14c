"""The rules for broken references and suspects. Each is one file in `rules/`; to add one, start from `rule.py`.

After `Cart.total` is removed, `cart.total()` goes through three steps:

1. While its file is linked, `inspection` hands the reference to `missing-member`, whose `Fault` is stored.
2. When the change is checked, the fault is new, so the rule judges it with the `Change`, and makes a `Finding`.
3. The rule names the `Cause`, and words the message.

The other modules hold what several rules share. They use these words:

gone        Removed, renamed or moved by the change.
before      The id of what a site reached at the base.
doubt       Why a finding is only a suspect. A broken site has none.
guard       What may keep a reference from running or compiling: `try`, `#ifdef`, a test of the platform.
opening     What lets a type or a module have names that it does not list: an outside base, `__getattr__`, `import *`.
stand-in    What supplies a name from outside the index: a generator, another language, a new dependency.
mention     A place where any file's text spells a name.
bearer      Anything that has a name: a symbol, a key, a column.
orphan      A name that is gone, and that no other symbol has.
"""
