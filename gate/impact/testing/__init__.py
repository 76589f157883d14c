"""Which tests can run a symbol, where no reference shows it. docs/tests.md has the rules.

`walk` follows `traffic` (requests and routes) and `templates`. Where it ends at code that a framework runs,
`widening` adds the tests that might run it. `other_files` does that for files without code.
"""
