import codecs
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support import Project

# «name» marks a word that must be renamed, and «before|after» any other edit. All else must stay.
CASES = {
    "helper in components": ("u.ts::old", {
        "u.ts": "export function «old»() {}\n",
        "A.vue": '<script setup>import { «old» } from "./u"</script>\n'
        '<template><p :class="{ «old|old: fresh» }">old {{ «old»() }}</p></template>\n',
        "B.astro": '---\nimport { «old» } from "./u";\n---\n<p title={«old»()}>{«old»}</p>\n',
    }),
    "component in markup": ("ui.tsx::Old", {
        "ui.tsx": "export function «Old»() {}\n",
        "A.astro": '---\nimport { «Old» } from "./ui";\n---\n<«Old»>Old</«Old»>\n',
    }),
    "member in razor": ("Cart.Old", {
        "Cart.cs": "class Cart { public int «Old»; }\n",
        "A.razor": "@inject Cart Cart\n<p>Old @Cart.«Old»</p>\n",
    }),
    "python function": ("lib/a.py::old", {
        "lib/a.py": '__all__ = ["«old»"]\ndef «old»(old=1):\n    "old"\n    return old\n'
        'print("é", «old»(old=«old»()))\n',
        "lib/__init__.py": 'from .a import «old» as «old»\n__all__ = ["x"]\n__all__ += ("«old»",)\n',
        "b.py": "from lib import «old»\nfrom lib.a import «old» as other\nimport lib\n«old»(other(), lib.«old»)\n",
        "c.py": "def old(): ...\nold()\n",
        "d.py": "import lib\ndef f():\n    old = lib.«old»\n    return old()\n",
    }),
    "python overrides": ("B.old", {
        "a.py": "class A:\n    def «old»(self): ...\nclass B(A):\n    def «old»(self):\n        super().«old»()\n"
        "class C(A):\n    def «old»(self): ...\nclass D:\n    def old(self): ...\n"
        "def f(a: A, d: D, x):\n    a.«old»(); d.old(); x.old()\n",
        "a.pyi": "class A:\n    def «old»(self) -> None: ...\n",
    }),
    "python local heir": ("A.old", {
        "a.py": "class A:\n    def «old»(self): ...\ndef f():\n    class B(A):\n        def «old»(self): ...\n"
        "    class C(B):\n        «old» = None\n    class D(list[A]):\n        def old(self): ...\n"
        "    B().«old»(); D().old()\n",
    }),
    "typescript local heir": ("A.old", {
        "a.ts": "class A { «old»() {} }\nfunction f() {\n  class B extends A { «old»() {} }\n  new B().«old»()\n"
        "  return class extends A { «old»() {} }\n}\n",
    }),
    "java anonymous heir": ("A.old", {
        "A.java": "interface A { void «old»(); }\ninterface O<T> { void old(); }\nclass B { void f() {\n"
        "  new A() { public void «old»() {} };\n  new O<A>() { public void old() {} };\n} }\n",
    }),
    "kotlin property": ("P.old", {
        "P.kt": 'data class P(val «old»: Int) { fun show() = "$«old» old ${«old»}" }\n',
        "Use.kt": "fun g(old: Int) = P(«old» = old).copy(«old» = 1)\n"
        "fun h() = g(old = 2).run { «old» } + P::«old».name.length\n",
    }),
    "kotlin function from java": ("a/Each.kt::old", {
        "a/Each.kt": "package a\nfun <T> «old»(f: () -> T) = f()\n",
        "b/Use.kt": "package b\nimport a.«old»\nfun use() = «old»<Int> { return@«old» 1 }\n",
        "b/J.java": "package b;\nclass J { void f() { a.EachKt.«old»(() -> 1); } }\n",
    }),
    "kotlin heirs of java": ("A.old", {
        "A.java": "interface A { void «old»(); }\n",
        "B.kt": "class B : A { override fun «old»() {} }\nfun f() = object : A { override fun «old»() {} }\n",
    }),
    "python field": ("P.old", {
        "a.py": "from dataclasses import dataclass\n@dataclass\nclass P:\n    «old»: int\n"
        "def f(old):\n    p = P(«old»=old)\n    p.«old» += 1\n    return dict(old=p.«old»)\n",
    }),
    "python attribute": ("A.old", {
        "a.py": "class A:\n    __slots__ = ('«old»',)\n    def __init__(self, old):\n        self.«old» = old\n"
        "    def set(self):\n        self.«old» = 2\nclass B(A):\n    «old» = 3\n",
    }),
    "python property": ("A.old", {
        "a.py": "class A:\n    @property\n    def «old»(self): ...\n    @«old».setter\n    def «old»(self, v): ...\n"
        "A().«old» = 1\n",
    }),
    "python global": ("old", {
        "a.py": "«old» = 0\ndef f():\n    global «old»\n    «old» = «old» + 1\n    «old» += 1\n    return f'{«old»}'\n",
    }),
    "python annotation": ("old", {
        "a.py": "class «old»: ...\ndef f(x: '«old»', y: 'list[«old»]') -> \"«old» | None\": ...\n",
    }),
    "typescript function": ("a.ts::old", {
        "a.ts": "export function «old»(n: number) { return n }\nexport const f = () => ({ «old|old: fresh» })\n",
        "i.ts": "export { «old» } from './a'\nexport { «old» as other } from './a'\n",
        "b.ts": "import { «old», other } from './i'\nimport * as all from './a'\n«old»(other(all.«old»(1)))\n",
    }),
    "typescript default": ("a.ts::old", {
        "a.ts": "export default function «old»() {}\n",
        "b.ts": "import old from './a'\nold()\n",
    }),
    "typescript field": ("P.old", {
        "a.ts": "export interface P { «old»: number }\nexport function f(p: P, n: number): P {\n"
        "  const { «old|fresh: old» } = p\n  const q: P = { «old»: old + p.«old» }\n  return { «old|fresh: old» }\n}\n",
    }),
    "typescript parameter property": ("A.old", {
        "a.ts": "export class A {\n  constructor(private «old»: number) { console.log(«old», { «old|old: fresh» }) }\n"
        "  get() { return this.«old» }\n}\n",
    }),
    "jsx": ("Old", {
        "a.tsx": "export function «Old»() { return null }\nexport const x = <«Old» a='1'>\n  <«Old» />\n</«Old»>\n",
    }),
    "commonjs": ("a.js::old", {
        "a.js": "function «old»() {}\nmodule.exports = { «old» }\n",
        "b.js": "const { «old» } = require('./a')\n«old»()\nrequire('./a').«old»()\n",
    }),
    "go interface": ("T.Old", {
        "go.mod": "module m\n",
        "a.go": "package m\ntype I interface{ «Old»() }\ntype T struct{}\nfunc (T) «Old»() {}\n"
        "func f(i I, t T) { i.«Old»(); t.«Old»() }\n",
    }),
    "go embedded": ("a.go::Old", {
        "go.mod": "module m\n",
        "a.go": "package m\ntype «Old» struct{}\nfunc (o *«Old») M() {}\ntype T struct{ «Old» }\n"
        "func f(t T) T { return T{«Old»: t.«Old»} }\n",
    }),
    "java overload": ("A.old(int)", {
        "A.java": 'class A { void «old»(int n) {} void old(String s) {} void f() { «old»(1); old("s"); } }\n'
        "class B extends A { @Override void «old»(int n) {} }\n",
    }),
    "c prototype": ("a.c::old", {
        "a.h": "int «old»(int n);\n",
        "a.c": '#include "a.h"\nint «old»(int n) { return n; }\n',
        "b.c": '#include "a.h"\nint main(void) { return «old»(1); }\n',
    }),
    "c typedef": ("a.h::old", {
        "a.h": "struct «old»;\ntypedef struct «old» { struct «old» *next; } «old»;\n«old» *make(struct «old» *a);\n",
    }),
    "c++ class": ("a.h::Old", {
        "b.h": "class «Old»;\nvoid take(«Old»* o);\n",
        "a.h": "class «Old» {\n public:\n  «Old»();\n  ~«Old»();\n  void run(const «Old»& o);\n};\n",
        "a.cc": '#include "a.h"\n«Old»::«Old»() {}\n«Old»::~«Old»() {}\n'
        'void «Old»::run(const «Old»& o) { new «Old»(); }\n',
    }),
    "c++ method": ("A.old", {
        "a.h": "class A {\n public:\n  virtual void «old»() = 0;\n};\n"
        "class B : public A {\n  void «old»() override;\n};\n",
        "a.cc": '#include "a.h"\nvoid B::«old»() {}\nvoid f(A* a) { a->«old»(); }\n',
    }),
    "c# class": ("a.cs::Old", {
        "a.cs": "class «Old» { public «Old»() {} ~«Old»() {} static «Old» Make() => new «Old»(); }\n",
    }),
    "rust field": ("P.old", {
        "Cargo.toml": '[package]\nname = "m"\n',
        "src/lib.rs": "pub struct P { «old»: u8 }\nfn f(p: P) -> P {\n    let P { «old|fresh: old» } = p;\n"
        "    let _ = p.«old»;\n    P { «old|fresh: old» }\n}\n",
    }),
}  # fmt: skip


def fresh(old):
    return "Fresh" if "Old" in old else "fresh"


def side(text, after):
    return re.sub(r"«([^»|]*)(?:\|([^»]*))?»", lambda m: (m[2] or fresh(m[1])) if after else m[1], text)


def contents(project):
    files = (file for file in project.root.rglob("*") if file.is_file() and ".git" not in file.parts)
    return {file.relative_to(project.root).as_posix(): file.read_bytes() for file in files}


@pytest.mark.parametrize("name", CASES)
def test_it_edits_exactly_what_means_the_symbol(project, name):
    symbol, files = CASES[name]
    project.write({path: side(text, False) for path, text in files.items()})
    done = project.gate("rename", symbol, fresh(symbol), "--apply")
    assert done.code == 0, done.err
    assert {path: data.decode() for path, data in contents(project).items()} == {
        path: side(text, True) for path, text in files.items()
    }


REFUSED = {
    "shorthand attribute": (
        {"u.js": "export const old = 1\n", "A.svelte": '<script>import { old } from "./u"</script>\n<a {old} />'},
        "u.js::old", "fresh", "A.svelte:2 has `old` as both",
    ),
    "sibling": ({"a.py": "def old(): ...\ndef fresh(): ...\n"}, "old", "fresh", "collides with a.py::fresh"),
    "import": (
        {"a.py": "def old(): ...\n", "b.py": "from a import old\nfrom os import fresh\n"},
        "old", "fresh", "b.py already has",
    ),
    "local": ({"a.py": "def old(): ...\ndef f(fresh):\n    return old()\n"}, "old", "fresh", "a.py:3"),
    "builtin": ({"a.py": "def old(): ...\ndef f():\n    return len([])\n"}, "old", "len", "a.py:3"),
    "subclass": (
        {"a.py": "class A:\n    def old(self): ...\nclass B(A):\n    def fresh(self): ...\n"},
        "old", "fresh", "collides with a.py::B.fresh",
    ),
    "package": (
        {"go.mod": "module m\n", "a.go": "package m\nfunc old() {}\n", "b.go": "package m\nfunc fresh() {}\n"},
        "old", "fresh", "collides with b.go::fresh",
    ),
    "unexported": (
        {"go.mod": "module m\n", "a/a.go": "package a\nfunc Old() {}\n",
         "b.go": 'package m\nimport "m/a"\nfunc f() { a.Old() }\n'},
        "Old", "fresh", "b.go:3",
    ),
    "outside base": (
        {"a.py": "import x\nclass A(x.Base):\n    def old(self):\n        super().old()\n"},
        "old", "fresh", "outside the repository",
    ),
    "outside field": (
        {"go.mod": "module m\n", "a.go": 'package m\nimport "x.org/y"\ntype T struct{ y.Mutex }\n'},
        "T.Mutex", "Fresh", "does not spell",
    ),
    "keyword": ({"a.py": "def old(): ...\n"}, "old", "class", "reserved"),
    "not a name": ({"a.py": "def old(): ...\n"}, "old", "a.b", "not an identifier"),
    "same": ({"a.py": "def old(): ...\n"}, "old", "old", "already has"),
    "file": ({"a.py": "def old(): ...\n"}, "a.py", "b", "is a file"),
    "special": ({"a.py": "class A:\n    def __len__(self): ...\n"}, "__len__", "size", "Python itself"),
    "encoding": ({"a.py": b"# \xe9\ndef old(): ...\n"}, "old", "\u540d", "latin-1"),
}  # fmt: skip


@pytest.mark.parametrize("name", REFUSED)
def test_it_refuses_and_changes_nothing(project, name):
    files, symbol, new, cause = REFUSED[name]
    project.write(files)
    before = contents(project)
    done = project.gate("rename", symbol, new, "--apply")
    assert (done.code, contents(project)) == (2, before)
    assert cause in done.err


def test_the_default_is_a_diff_that_git_applies(project):
    project.commit({"a b.py": "def old(): ...\r\nold()", "c.py": "x = 1\n"})
    done = project.gate("rename", "old", "fresh")
    assert project.git("status", "--short") == ""
    subprocess.run(["git", "apply"], input=done.out.encode(), cwd=project.root, check=True, capture_output=True)
    assert contents(project)["a b.py"] == b"def fresh(): ...\r\nfresh()"


def test_what_it_cannot_prove_is_listed(project):
    source = "class A:\n    def old(self): ...\ndef f(x):\n    x.old()  # old\n    return getattr(x, 'old')\n"
    project.write({"a.py": source, "b.py": "def old(): ...\nold()\n", "README.md": "Call old().\n", "c.rb": "old\n"})
    result = project.gate("rename", "A.old", "fresh", "--format", "json").json
    assert [(each["path"], each["line"], each["column"], each["reason"]) for each in result["uncertain"]] == [
        ("a.py", 4, 7, "the receiver's type is unknown"),
        ("a.py", 5, 24, "in a string"),
        ("c.rb", 1, 1, "in another language"),
        ("README.md", 1, 6, "not a source file"),
        ("a.py", 4, 16, "in a comment"),
    ]
    assert (result["applied"], result["edits"]) == (False, [{"path": "a.py", "line": 2, "column": 9, "text": "fresh"}])


def test_encodings_line_ends_and_modes_are_kept(project):
    def files(name):
        text = f"from a import {name}\r\nprint('é', {name}())\n{name}()\r"
        return {
            "a.py": f"def {name}(): ...\n".encode("utf-8-sig"),
            "latin.py": text.encode("latin-1"),
            "big.py": codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
            "little.py": text.encode("utf-16"),
        }

    project.commit(files("old"))
    (project.root / "latin.py").chmod(0o755)
    assert project.gate("rename", "old", "renamed", "--apply").code == 0
    assert contents(project) == files("renamed")
    assert os.access(project.root / "latin.py", os.X_OK)


def test_a_getter_of_a_renamed_kotlin_property_is_listed(project):
    project.commit({"P.kt": "class P(val size: Int)\n", "J.java": "class J { int f(P p) { return p.getSize(); } }\n"})
    found = json.loads(project.gate("rename", "P.size", "count", "--format", "json").out)
    assert [(each["path"], each["reason"]) for each in found["uncertain"]] == [("J.java", "in another language")]
    assert "J.java:1" in found["notices"][0]


def test_a_java_file_follows_its_class(project):
    project.commit({"Old.java": "public class Old { Old() {} }\n", "B.java": "class B { Old o = new Old(); }\n"})
    assert project.gate("rename", "Old", "Fresh", "--apply").code == 0
    assert contents(project) == {
        "Fresh.java": b"public class Fresh { Fresh() {} }\n",
        "B.java": b"class B { Fresh o = new Fresh(); }\n",
    }


def test_a_failed_write_puts_every_file_back(project, monkeypatch):
    project.commit({"a.py": "def old(): ...\n", "b.py": "from a import old\n", "c.py": "from a import old\n"})
    before, replace = contents(project), Path.replace

    def full_disk(draft, file):
        if file.name == "c.py":
            raise OSError(28, "No space left on device")
        return replace(draft, file)

    monkeypatch.setattr(Path, "replace", full_disk)
    done = project.gate("rename", "old", "fresh", "--apply")
    assert (done.code, contents(project)) == (3, before)
    assert "cannot write c.py: No space left on device. No file was changed." in done.err


def test_a_bare_repository_has_nothing_to_edit(tmp_path):
    assert "bare" in Project.create(tmp_path / "bare", "--bare").gate("rename", "a", "b").err


def test_it_warns_where_outside_code_may_call_the_method(project):
    source = "import json, x\nclass A:\n    def loads(self, s):\n        return json.loads(s)\n    def own(self): ...\n"
    project.write({"a.py": source + "A().own()\nclass B(x.Base):\n    def hook(self): ...\n"})
    notices = [
        project.gate("rename", name, "z", "--format", "json").json["notices"] for name in ("loads", "hook", "own")
    ]
    assert "has a 'loads' too (a.py:4)" in notices[0][0]
    assert notices[1:] == [["B inherits from x.Base, outside the repository. Check that it has no 'hook'."], []]
