"""What a change does to symbols and to the references between them.

`outlines` parses both sides, and `symbol_diff` compares their symbols: neither needs the index.
`drift` then compares the two graphs, and adds what changed in meaning though not in text.

If `rate` gains a parameter, `symbol_diff` gives Edit("signature", ...) for `tax.py::rate`.
If shop.py now imports `rate` from vat.py, `drift` adds an edit for `shop.py::total`, which calls it.
"""
