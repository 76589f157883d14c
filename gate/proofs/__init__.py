"""The rules for broken references and suspects. Each is one file in `rules/`, and `rule.py` says what it holds.

While a file is linked, `inspection` hands the rules its references, and their faults are stored. When a change is
checked, each new fault goes back to its rule, with the `Change`. The other modules hold what several rules share.
"""
