"""Rust: which files it has. `language.py` says how they are read.

`src/cart.rs` is source, `benches/cart.rs` a test, and `Cargo.toml` configuration.
"""

from gate.languages.family import Family, TestSigns

FAMILY = Family(
    name="rust",
    sources={".rs": "rust"},
    configs={r"Cargo\.toml": "cargo"},
    tests=r"(^|/)(benches/|tests?\.rs$)",
    test_signs=TestSigns(blocks=r"#\[cfg\((all\(.*)?\btest\b"),
)
