"""The source files of tests/cases, as material."""

from collections import defaultdict

from gate.languages import dialect_of, template_dialect
from tests.test_cases import CASES

PROJECTS = [case.get("files") or case["base"] for case in CASES]
_CONFIGS = {
    "setup.cfg": "[options]\npackage_dir =\n    =src\n[options.entry_points]\nconsole_scripts =\n    a = b.c:d\n",
    "pyproject.toml": '[project.scripts]\na = "b:c"\n[tool.pytest.ini_options]\npythonpath = ["lib"]\n',
    "src/b/c.pyi": "from typing import overload\n@overload\ndef d(x: int = ...) -> str: ...\nclass E:\n    f: int\n",
    "lerna.json": '{"packages": ["p/*"]}',
    "go.work": "go 1.22\nuse (\n\t./a\n)\nreplace x => ./b\n",
    "Directory.Build.props": '<Project><ItemGroup><Using Include="A" /></ItemGroup></Project>\n',
}
PROJECTS.append(_CONFIGS | {"src/b/c.py": "import a\ndef d(): ...\n", "a/a.go": "package a\n", "A.cs": "class A {}\n"})


def dialect_in(files, path):
    return dialect_of(path) or template_dialect(path, files[path].encode())


SOURCES = defaultdict(list)
"""By dialect: texts that are valid in it."""
for _files in PROJECTS:
    for _path, _text in _files.items():
        if _text and (_dialect := dialect_in(_files, _path)):
            SOURCES[_dialect].append(_text)
