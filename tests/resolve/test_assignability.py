"""`assignable` between two stated types. Each row is a value's type, the wanted type, and the answer."""

import pytest

from gate.resolve.assignability import assignable
from tests.resolve.world import World

LANGUAGES = {
    "a.py": (
        "from typing import Literal, Protocol, Sequence\nfrom datetime import timedelta\nfrom outside import Base\n"
        "class Animal: ...\nclass Cat(Animal): ...\nclass Cart: ...\nclass Model(Base): ...\n"
        "class Named(Protocol):\n    name: str\nFUNCTIONS",
        "def f{at}(a: {given}, b: {wanted}): ...",
        """Cat; Animal; yes / Cat; Cart; no / Animal; Cat; unknown / Cat; Named; unknown / Model; str; unknown
        int; float; yes / float; int; no / str; int; no / timedelta; int; no / None; Cat; no / Cat; Cat | None; yes
        Cat | None; Cat; unknown / Cat | None; str; no / list[str]; list[int]; no / list[Cat]; Sequence[Animal]; yes
        str; Sequence[str]; unknown / int; Sequence[int]; no / Literal["a"]; Literal["b", "c"]; no
        str; Literal["b"]; unknown / tuple[int, str]; tuple[int, int]; no / Base; Cat; unknown""",
    ),
    "a.ts": (
        "interface Named { id: string }\ninterface Counted { id: number }\ninterface Other { id: string }\nFUNCTIONS",
        "function f{at}(a: {given}, b: {wanted}) {{}}",
        """string; number; no / "a"; "a" | "b"; yes / "c"; "a" | "b"; no / Named; Counted; no / Named; Other; unknown
        string; Named; no / string; { length: number }; unknown / string[]; number[]; no / string; string[]; no
        null; string; no / null; unknown; unknown / Promise<string>; string; no / () => string; () => number; no
        () => string; () => void; unknown / string & { _brand: 1 }; string; unknown""",
    ),
    "a.go": (
        "package a\ntype User struct{}\ntype Admin struct{ User }\ntype Users []User\ntype Closer interface{ Close() }"
        "\nFUNCTIONS",
        "func f{at}(a {given}, b {wanted}) {{}}",
        """int; int64; no / byte; uint8; yes / Admin; User; no / []User; Users; yes / []int; []string; no
        string; Closer; no / User; Closer; unknown / func(int); func(int) error; no / int; any; unknown""",
    ),
    "A.java": (
        "import java.util.*;\ninterface Animal {} class Cat implements Animal {} class Cart {}\nclass A { FUNCTIONS }",
        "void f{at}({given} a, {wanted} b) {{}}",
        """Cat; Animal; yes / Cat; Cart; no / Integer; long; yes / long; int; no / int; byte; unknown / String; int; no
        Optional<Cat>; Cat; no / Cat; Optional<Cat>; no / List<Cat>; List<Cart>; no / int; Object; unknown""",
    ),
    "A.cs": (
        "class Cat {} class Cart {} class Name { public static implicit operator Name(string s) => new(); }\n"
        "class A { FUNCTIONS }",
        "void f{at}({given} a, {wanted} b) {{}}",
        """Cat; Cart; no / string; Name; unknown / string; Cat; no / int; long?; yes / int?; int; no
        int?; long?; yes""",
    ),
    "src/lib.rs": (
        "struct Boat; struct Dock; struct Shared; trait Floats {}\n"
        "impl std::ops::Deref for Shared { type Target = Boat; fn deref(&self) -> &Boat { &Boat } }\nFUNCTIONS",
        "fn f{at}(a: {given}, b: {wanted}) {{}}",
        """u32; u64; no / Boat; Dock; no / Option<Boat>; Boat; no / &Shared; &Boat; unknown / &String; &str; unknown
        &str; String; no / &Boat; &dyn Floats; unknown / Vec<u8>; Vec<u16>; no / Box<Boat>; &Boat; unknown""",
    ),
    "a.cc": (
        "struct Base {}; struct Cart : Base {}; struct User {}; struct Id { Id(int); };\nFUNCTIONS",
        "void f{at}({given} a, {wanted} b) {{}}",
        """char; double; yes / Cart; Cart*; no / Cart*; Base*; yes / Cart*; User*; no / int; Id; yes / int; User; no
        void*; Cart*; unknown""",
    ),
}


@pytest.mark.parametrize("path", LANGUAGES)
def test_answers(path):
    source, function, table = LANGUAGES[path]
    rows = [tuple(row.strip().split("; ")) for line in table.split("\n") for row in line.split(" / ")]
    functions = [function.format(at=at, given=given, wanted=wanted) for at, (given, wanted, _) in enumerate(rows)]
    world = World({path: source.replace("FUNCTIONS", "\n".join(functions))})
    resolver, answers = world.resolver, []
    for at, (given, wanted, _) in enumerate(rows):
        decl = next(decl for decl in world.published if decl.name == f"f{at}")
        values = [resolver.declared(decl, param.type).value for param in decl.params]
        answers.append((given, wanted, assignable(resolver, *values).value))
    assert [answer for answer, row in zip(answers, rows, strict=True) if answer != row] == []
