"""A bare name is looked up from the innermost scope outwards."""

from tests.resolve.world import World


def test_a_method_of_python_does_not_see_its_class_body():
    world = World({"a.py": "def f(): ...\nclass A:\n  def f(self): ...\n  def g(self): «f»()"})
    assert world.targets() == ["a.py::f"]


def test_a_method_of_java_sees_its_own_class_before_the_one_around_it():
    world = World({"A.java": "class A { void f() {} void g() {} class B { void f() {} void h() { «f»(); «g»(); } } }"})
    assert world.targets() == ["A.java::A.B.f", "A.java::A.g"]


def test_a_parameter_hides_a_name_of_the_file():
    source = (
        "class A:\n  def m(self): ...\nclass B:\n  def m(self): ...\nx = A()\ndef f(x: B): x.«m»()\ndef g(): x.«m»()"
    )
    assert World({"a.py": source}).targets() == ["a.py::B.m", "a.py::A.m"]


def test_an_alias_is_followed_through_files():
    files = {"a.py": "def f(): ...", "b.py": "from a import f as g", "c.py": "from b import g as h\n«h»()"}
    assert World(files).targets() == ["a.py::f"]


def test_a_name_of_another_file_needs_an_import():
    assert World({"a.py": "def f(): ...", "b.py": "«f»()"}).targets() == ["absent"]


def test_the_files_of_a_go_package_share_a_scope():
    files = {"a/x.go": "package a\nfunc f() {}", "a/y.go": "package a\nfunc g() { «f»() }"}
    assert World(files | {"b/z.go": "package b\nfunc f() {}"}).targets() == ["a/x.go::f"]


def test_an_outside_name_keeps_its_dots():
    assert World({"a.py": "import requests\nx = requests.«get»"}).values() == ["outside requests.get"]
