"""C and C++: which files it has. `language.py` says how they are read."""

from gate.languages.family import Family

_CPP = dict.fromkeys((".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".ipp", ".tpp", ".inl"), "cpp")

FAMILY = Family(
    name="cpp",
    sources={".c": "c", ".h": "header", **_CPP},
    configs={},
    tests=r"(^|/)(test([_-][^/]*)?|tests|[^/]*[_-](unit)?tests?)\.(c|cc|cpp|cxx)$",
)
