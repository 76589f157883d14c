"""Follows a change to what code uses without a compiler's help: dependencies, schemas and database columns.

`read_boundaries` needs no index, and finds that requirements.txt upgrades `tabulator`.
`with_users` then finds that `sheet.py::draw` calls it. Both run at check time, and only for what changed.
"""
