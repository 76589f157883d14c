"""Rust: which files it has. `language.py` says how they are read."""

from gate.languages.family import Family

FAMILY = Family(
    name="rust",
    sources={".rs": "rust"},
    configs={r"Cargo\.toml": "cargo"},
    tests=r"(^|/)(benches/|tests?\.rs$)",
)
