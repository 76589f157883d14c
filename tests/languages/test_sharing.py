"""Each mention of a name is a reference of its own, though the mentions share one expression."""

import pytest

from gate.facts.exprs import last_name
from gate.languages import dialect_of, language_of


@pytest.mark.parametrize(
    ("path", "source", "name", "expected"),
    [
        ("A.java", "class A extends Box<\nBox<String>> {}", "Box", [("EXTENDS", 1), ("USES", 2)]),
        ("a.rs", "trait Sub: Tr<Box<dyn\nTr<u8>>> {}", "Tr", [("EXTENDS", 1), ("USES", 2)]),
        ("a.py", "class A(Box[\nBox]): ...", "Box", [("EXTENDS", 1), ("USES", 2)]),
        ("a.rs", "fn h() { let a = f;\nlet b = f;\n(a)(1); }", "f", [("USES", 1), ("USES", 2)]),
        ("a.ts", "function h() { const a = f\nconst b = f\na!(1) }", "f", [("USES", 1), ("USES", 2)]),
        ("a.py", "def h():\n a = f\n b = f\n (a)(1)", "f", [("USES", 2), ("USES", 3)]),
        ("a.py", "f(\nf)", "f", [("CALLS", 1), ("USES", 2)]),
    ],
)
def test_only_the_right_mention_changes_its_kind(path, source, name, expected):
    dialect = dialect_of(path)
    facts = language_of(dialect.family).read(source.encode(), dialect.name)
    assert [(ref.kind, ref.line) for ref in facts.refs if last_name(ref.expr) == name] == expected
