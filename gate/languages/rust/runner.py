"""What `cargo test` collects, beside the files that have `#[test]` functions.

`tests/cart.rs` and `tests/cart/main.rs` are test crates. `tests/common/mod.rs` is not.
"""

from gate.languages.runner import NEVER, Runner


class RustRunner(Runner):
    test_files = r"(^|/)tests/([^/]+|[^/]+/main)\.rs$"
    test_functions = NEVER


RUNNER = RustRunner()
