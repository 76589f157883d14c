"""Python: which files it has. `language.py` says how they are read."""

from gate.languages.family import Family

FAMILY = Family(
    name="python",
    sources={".py": "python", ".pyw": "python", ".pyi": "stub"},
    configs={r"pyproject\.toml": "pyproject", r"setup\.cfg": "setup.cfg"},
    tests=r"(^|/)(test_[^/]*|[^/]*_test|tests|conftest)\.py$",
    interpreters=dict.fromkeys(("python", "pythonw", "pypy", "ipython", "micropython", "uv", "pipx"), "python"),
)
