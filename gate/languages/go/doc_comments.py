"""Which Go comments are documentation.

`// Package cart adds up prices.` is. `//go:build linux` is not.
"""

from gate.languages.doc_comments import DocComments


class GoDocComments(DocComments):
    directives = ("//go:",)


DOC_COMMENTS = GoDocComments()
