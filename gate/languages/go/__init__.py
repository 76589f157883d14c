"""Go: which files it has. `language.py` says how they are read.

`cart.go` is source, `cart_test.go` a test, and `go.mod` configuration.
"""

from gate.languages.family import Family, TestSigns

FAMILY = Family(
    name="go",
    sources={".go": "go"},
    configs={r"go\.mod": "go.mod", r"go\.work": "go.work"},
    tests=r"_test\.go$",
    test_signs=TestSigns(frameworks="testing", never_shipped=r"_test\.go$"),
)
