"""The kit that every language's extractor is made of. Start at `extractor.py`, and then read `context.py`.

A language writes one handler for each construct, such as `read_call(cx, node)`.
`reading.read_facts` runs them over a file, and gives its symbols, declarations and references.
"""
