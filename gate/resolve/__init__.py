"""Turns references into edges. It names no language: each one supplies a `Semantics`.

`link.link` goes through a file's references, and `evaluator.py` works out what each means: `rate()` in shop.py
becomes the edge `shop.py::total` CALLS `tax.py::rate`. Read `values.py` first, and then `resolver.py`.
"""
