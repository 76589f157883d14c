"""C#: which files it has. `language.py` says how they are read.

`Shop/Cart.cs` is source, `Shop.Tests/CartTests.cs` a test, and `Shop.csproj` configuration.
"""

from gate.languages.family import Family, TestSigns

FAMILY = Family(
    name="csharp",
    sources={".cs": "csharp", ".razor": "razor", ".cshtml": "cshtml"},
    configs={r".*\.csproj": "csproj", r".*\.(?:props|targets|projitems)": "props"},
    tests=r"(^|/)[^/]*[.a-z]Tests?/|(^|/)Tests?/",
    special_methods=r"operator\b.*|~\w+",
    test_signs=TestSigns(frameworks="Xunit|NUnit"),
)
