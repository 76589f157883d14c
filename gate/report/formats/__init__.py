"""The output formats of `check`. Each module is one, and has `render(report)`. No list names them.

`blast-gate check --format sarif` prints what `sarif.render` returns.
"""
