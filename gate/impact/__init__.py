"""What depends on a symbol: its radius, modules, processes and tests.

`symbol.impact` answers for one symbol, such as `rate`, and `selection.reaching_tests` for a whole change.
Start at `radius.py`, which walks from `tax.py::rate` to `shop.py::total` and on.
"""
