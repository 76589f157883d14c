"""Go: which files it has. `language.py` says how they are read."""

from gate.languages.family import Family

FAMILY = Family(
    name="go",
    sources={".go": "go"},
    configs={r"go\.mod": "go.mod", r"go\.work": "go.work"},
    tests=r"_test\.go$",
)
