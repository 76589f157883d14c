"""Where a repository's files stand while one of its consumers is judged.

The consumer is resolved as one tree with the provider's files in `FOLDER`. Each language lets a package there take
the place of the release that the consumer's manifests ask for, as an override in a package manager would.

takes(importer="app/main.go", package="provider@blast-gate/go.mod")     # True
"""

from __future__ import annotations

FOLDER = "provider@blast-gate"


def is_provided(path: str) -> bool:
    """Whether a file or a folder is the provider's."""
    return path.partition("/")[0] == FOLDER


def takes(importer: str, package: str) -> bool:
    """Whether `package` is the provider's and `importer` the consumer's. The provider's own files resolve as usual."""
    return is_provided(package) and not is_provided(importer)
