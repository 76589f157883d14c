"""C#: which files it has. `language.py` says how they are read."""

from gate.languages.family import Family

FAMILY = Family(
    name="csharp",
    sources={".cs": "csharp"},
    configs={r".*\.csproj": "csproj", r".*\.(?:props|targets|projitems)": "props"},
    tests=r"(^|/)[^/]*[.a-z]Tests?/|(^|/)Tests?/",
)
