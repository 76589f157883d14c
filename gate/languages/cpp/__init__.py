"""C and C++: which files it has. `language.py` says how they are read.

`cart.cc` and `cart.h` are source, and `cart_unittest.cc` is a test.
"""

from gate.languages.family import Family, TestSigns

CPP_SOURCES = (".cc", ".cpp", ".cxx", ".c++", ".C", ".ino")
MODULE_INTERFACES = (".cppm", ".ccm", ".cxxm", ".c++m", ".ixx", ".mpp", ".mxx")
CPP_HEADERS = (".hh", ".hpp", ".hxx", ".h++")
IMPLEMENTATION_HEADERS = (".ipp", ".tpp", ".inl", ".tcc", ".txx")

_CPP = dict.fromkeys((*CPP_SOURCES, *MODULE_INTERFACES, *CPP_HEADERS, *IMPLEMENTATION_HEADERS), "cpp")

FAMILY = Family(
    name="cpp",
    # Compilers take `.C` for C++, but code from DOS means C by it. As for a header, the content decides.
    sources={".c": "c", ".h": "header", ".H": "header", **_CPP, ".C": "header"},
    configs={},
    tests=r"(^|/)(test([_-][^/]*)?|tests|[^/]*[_-](unit)?tests?)\.(c|cc|cpp|cxx)$",
    other_names=("c",),
    special_methods=r"operator\b.*|~\w+",
    test_signs=TestSigns(frameworks="gtest|gmock|catch2"),
)
