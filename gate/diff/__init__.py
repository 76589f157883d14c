"""What a change does to symbols and to the references between them.

`outlines` parses both sides, and `symbol_diff` compares their symbols: neither needs the index.
`drift` then compares the two graphs, and adds what changed in meaning though not in text.
"""
