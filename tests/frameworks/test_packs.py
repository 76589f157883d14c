"""The interpreter, on packs that are made here."""

import re
from pathlib import Path

import pytest

from gate.errors import AnalysisError
from gate.frameworks.catalog import Catalog, catalog_of
from gate.languages import FAMILIES
from gate.proofs.inspection import link_and_inspect
from tests.resolve.world import World

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "frameworks.md").read_text("utf-8")


def catalog(root, family, sections="", imports="kit", **stubs):
    (root / "kit").mkdir()
    (root / "kit/pack.yaml").write_text(f"name: Kit\nlanguage: {family}\nimports: ['{imports}']\n---\n{sections}")
    for module, text in stubs.items():
        (file := root / f"kit/{module}.stub").parent.mkdir(exist_ok=True)
        file.write_text(text)
    return Catalog(family, root)


def linked(world):
    """Every edge as `source target`, and every fault as `rule name`."""
    results = [link_and_inspect(world.resolver, path, facts) for path, facts in world.facts.items()]
    edges = {f"{edge.source} {edge.target}" for links, _ in results for edge in links.edges}
    return edges, {f"{fault.rule} {fault.name}" for _, faults in results for fault in faults}


JAVA_STUB = "package org.kit; public class Store<T> { public T first() { return null; } }"
JAVA = "class Boat { void sail() {} } class B extends Store<Boat> { void go(B b) { b.first().«sail»(); b.«no»(); } }"


@pytest.mark.parametrize(
    ("family", "module", "stub", "path", "source"),
    [
        (
            "python", "kit", "class Store[T]:\n def first(self) -> T: ...", "a.py",
            "import kit\nclass Boat:\n def sail(self): ...\nclass Boats(kit.Store[Boat]): ...\n"
            "Boats().first().«sail»()\nBoats().«no»()",
        ),
        (
            "typescript", "@org/kit", "export declare class Store<T> { first(): T }", "a.ts",
            "import { Store } from '@org/kit'\nclass Boat { sail() {} }\nclass Boats extends Store<Boat> {}\n"
            "new Boats().first().«sail»()\nnew Boats().«no»()",
        ),
        ("java", "org.kit", JAVA_STUB, "a.java", f"import org.kit.Store; {JAVA}"),
        ("java", "org.kit", JAVA_STUB, "a.java", f"import org.kit.*; {JAVA}"),
        (
            "csharp", "Org.Kit", "namespace Org.Kit; public class Store<T> { public T first() => default; }", "a.cs",
            "using Org.Kit; class Boat { public void sail() {} }\n"
            "class Boats : Store<Boat> { void go(Boats b) { b.first().«sail»(); b.«no»(); } }",
        ),
    ],
    ids=["python", "typescript", "java", "java on demand", "csharp"],
)  # fmt: skip
def test_a_stub_gives_types_and_a_closed_base_proves_absence(tmp_path, family, module, stub, path, source):
    packs = catalog(tmp_path, family, f"closed: [{{types: ['{module}.Store']}}]", module, **{module: stub})
    assert World({path: source}, packs).targets() == [f"{path}::Boat.sail", "absent"]


def test_a_namesake_from_another_library_is_not_the_frameworks(tmp_path):
    sections = "closed: [{types: [kit.Store]}]\ndecorators: [{names: [kit.mark], keep: [signature, members]}]"
    packs = catalog(tmp_path, "python", sections, kit="class Store: ...")
    source = (
        "from {} import Store, mark\nclass A(Store): ...\n@mark\nclass B: ...\n@mark()\ndef f(a): ...\n"
        "A().one, B().two, f()"
    )
    faults = {"missing-member one", "missing-member two", "argument-mismatch f"}
    assert faults <= linked(World({"a.py": source.format("kit")}, packs))[1]
    assert not faults & linked(World({"a.py": source.format("kitchen")}, packs))[1]


def test_a_pack_is_not_read_until_a_file_imports_it(tmp_path):
    packs = catalog(tmp_path, "python", "nonsense: [")
    assert linked(World({"a.py": "import os\nclass A(os.PathLike): ...\nA().b"}, packs))[1] == set()
    with pytest.raises(AnalysisError, match=r"kit.pack\.yaml is malformed: .*line \d"):
        World({"a.py": "import kit"}, packs)


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ("hook: []", "`hook` is no section; there are .*closed, .*decorators"),
        ("closed: [{type: [a]}]", r"in `closed`: .*unknown field `type` - at `\$\[0\]`"),
        ("hooks: [{bases: [a]}]", "in `hooks`: an entry needs `decorated`, or `bases`"),
        ("names: [{calls: [a], at: [keywords], of: [sender]}]", r"in `names`: .* at `\$\[0\].of\[0\]`"),
        ("names: [{variables: [a], files: '('}]", "is no regular expression"),
        ("supplies: [{calls: [a], name: ['{field}']}]", r"`name` cannot fill \{field\}"),
        ("modules: {kit.a: kit.b}", "names 'kit.b', which has no stub"),
        ("- a", "in its sections"),
    ],
)
def test_a_malformed_pack_names_its_fault(tmp_path, sections, message):
    with pytest.raises(AnalysisError, match=message):
        catalog(tmp_path, "python", sections).pack("kit")


def test_a_wrong_header_or_stub_is_an_error(tmp_path):
    with pytest.raises(AnalysisError, match=r"kit\.stub cannot be read: syntax error at line 1"):
        catalog(tmp_path, "python", kit="class (:").pack("kit").stub("kit")
    (other := tmp_path / "other").mkdir()
    with pytest.raises(AnalysisError, match="`language` is 'cobol', and must be one of python"):
        catalog(other, "cobol")


def test_every_shipped_pack_and_stub_can_be_read_and_is_in_the_manual():
    packs = [catalog_of(family.name).pack(key) for family in FAMILIES for key in catalog_of(family.name).listings]
    assert packs
    for pack in packs:
        assert pack.header.name in MANUAL
        assert all(pack.stub(module) and catalog_of(pack.family).of_name(module) is pack for module in pack.modules)


def test_the_manuals_pack_does_what_the_manual_says(tmp_path):
    blocks = re.findall(r"```\w+\n# rules/frameworks/(\S+)\n(.*?)```", (DOCS / "packs.md").read_text("utf-8"), re.S)
    for path, text in blocks:
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    source = (
        "from ledgerkit import Record\nclass Invoice(Record):\n total = 0\n def before_store(self): ...\n"
        "def use():\n Invoice.find(total=3, due=1).void()\n Invoice().store()"
    )
    edges, faults = linked(World({"a.py": source}, Catalog("python", tmp_path)))
    assert {"a.py::use a.py::Invoice.total", "a.py::Invoice a.py::Invoice.before_store"} <= edges
    assert {fault for fault in faults if "module" not in fault} == {"missing-member void", "stale-string due"}
