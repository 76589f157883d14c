"""From bytes to syntax trees and their fingerprints. Nothing here knows a language.

`parsing.parse("go", source)` gives a tree, `nodes` reads its parts, and `errors` finds what did not parse.
`fingerprints` then digests each symbol, so that `f(a,)` and `f( a )` compare equal.
"""
