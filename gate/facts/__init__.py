"""What one file says, before any other file is read. Facts are a pure function of a blob and its dialect.

For `def total(): return rate()`, `file.py` has a Symbol and a Decl for `total`, and a Ref for the call.
The Ref holds `Call(Name("rate"))`, an expression of `exprs.py`. Which `rate` that means is left to `gate.resolve`.
"""
