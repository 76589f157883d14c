"""Java: which files it has. `language.py` says how they are read."""

from gate.languages.family import Family

FAMILY = Family(
    name="java",
    sources={".java": "java"},
    configs={},
    tests=r"(^|/)src/(\w+Test|testFixtures|it)/",
)
