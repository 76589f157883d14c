import pytest

from tests.effects.edits import effects, replaced

HARMLESS = ("neutral", "additive")
PRICE = "def price(items, rate):\n    total = sum(items)\n    return total * rate\n"
METHOD = "class Cart:\n    def price(self, rate):\n        return rate * 2\n"


def with_line(line, source=PRICE):
    return source.replace("    return total", f"    {line}\n    return total")


def optional(parameter, source):
    return source.replace("rate):", f"rate, {parameter}):")


def test_what_only_looks_harmless_is_not_proved(project):
    closure = "def price(rate):\n    later = lambda: rate\n    rate = 0\n    return later\n"
    strict = "class Log:\n    def error(self, text):\n        raise ValueError(text)\nlog = Log()\n" + PRICE
    query = with_line('rows.query("a > @total")')
    edits = [
        (PRICE, optional("lazy=False", with_line("if lazy:\n        yield 1"))),
        (with_line("show(locals())"), optional("note=None", with_line("show(locals())"))),
        (with_line("show(-1 ** 2)"), optional("by=-1", with_line("show(by ** 2)"))),
        (PRICE, with_line("log.debug(counts[rate])")),
        (PRICE, with_line("log.debug(total / rate)")),
        (strict, with_line("log.error('a')", strict)),
        (query, replaced(query, [("total =", "amount ="), ("return total", "return amount")])),
        (closure, closure.replace("lambda: rate", "_later(rate)") + "def _later(rate):\n    return lambda: rate\n"),
        (
            with_line("import json\n    show(json)"),
            with_line("_load()\n    show(json)") + "def _load():\n    import json\n",
        ),
    ]
    found = effects(project, "a.py", edits, "price")
    assert [edit for edit, each in zip(edits, found, strict=True) if each[0] in HARMLESS] == []


def test_a_method_is_not_written_out_where_another_is_meant(project):
    helper = "    def _twice(self, rate):\n        return rate * 2\n"
    heir = "class Sale(Cart):\n    def _twice(self, rate):\n        return 0\n"
    counter = "    @property\n    def ticket(self):\n        self.n += 1\n        return self.n\n"
    extracted = METHOD.replace("rate * 2", "self._twice(rate)") + helper
    edits = [
        (METHOD, extracted),
        (METHOD, extracted),
        (METHOD, METHOD.replace("rate * 2", "_twice(rate)") + helper),
        (METHOD + counter, METHOD.replace("return", "log.debug(self.ticket)\n        return") + counter),
    ]
    found = effects(project, "a.py", edits, "Cart.price", {"e1/b.py": f"from .a import Cart\n{heir}"})
    assert [each[0] for each in found] == ["neutral", "behaviour", "behaviour", "behaviour"]


def test_files_as_users_save_them_are_proved_alike(project):
    old = PRICE.replace("    total =", "    é = 'größe'; total =")
    new = with_line("log.debug('é %s', total)", old).replace("total", "größe_2")
    edits = [(old, new), ("\ufeff" + old, "\ufeff" + new), (old, new.replace("\n", "\r\n"))]
    assert {each[0] for each in effects(project, "a.py", edits, "price")} == {"neutral"}


def test_a_long_chain_of_conditions_does_not_crash(project):
    old = "int price(int n) {\n" + "if (n == 1) log_info(1); else " * 600 + "go();\nreturn n; }\n"
    project.commit({"a.c": old})
    project.commit({"a.c": old.replace("go()", "stop()")})
    assert not any(change["effect"] in HARMLESS for change in project.check()["changes"])


def test_a_table_that_nothing_names_may_be_read_by_a_framework(project):
    (found,) = effects(project, "a.py", [('CACHES = {"a": 1}\n', 'CACHES = {"a": 1, "b": 2}\n')], "CACHES")
    assert found[0] == "behaviour"


def test_a_caller_is_updated_only_if_its_call_was_rewritten(project):
    table = [
        ("wrap(a)\n    go(1)", "wrap(a, 2)\n    go(1)", True),
        ("wrap(a, b=1)", "wrap(a, c=1)", True),
        ("wrap(a)", "await wrap(a)", True),
        ("go(1)", "wrap(a, 1, 2, 3)", True),
        ("wrap(a // 2)\n    go(1)", "wrap(a // 2)\n    go(2)", False),
        ("wrap(':(')\n    go(1)", "wrap(':(')\n    go(2)", False),
        ("wrap('x')\n    go(1)", 'wrap(\n        ("x"),  # why\n    )\n    go(2)', False),
        ("b = 1\n    wrap(b)", "c = 2\n    wrap(c)", False),
        ("go(wrap, 1)", "go(wrap, 2)", False),
        ("wrap(a)", "return wrap(a).text", False),
        ("wrap(a, 7, 7)", "_moved(a)\ndef _moved(b):\n    wrap(b, 7, 7)", False),
    ]
    for side in (0, 1):
        files = {f"c{n}.py": f"from w import wrap\nasync def f(a):\n    {row[side]}\n" for n, row in enumerate(table)}
        project.commit(files | {"w.py": f"def wrap(*a, **b):\n    return {side}\n"})
    (change,) = [each for each in project.check()["changes"] if each["id"] == "w.py::wrap"]
    updated = {each["id"].partition("::")[0] for each in change["dependents"] if each.get("updated")}
    assert updated == {f"c{n}.py" for n, row in enumerate(table) if row[2]}


ENUM = "import enum\nclass P(enum.Enum):\n    A = 1\ndef f(): return "
FIELDS = "import dataclasses\n@dataclasses.dataclass\nclass P:\n    a: int = 0\ndef f(): return "
STRUCT = "struct P {int a;};\nint f(void) { struct P p"


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.py", [
            (ENUM + "list(P)\n", "A = 1", "A = 1\n    B = 2", ["P"]),
            (ENUM + "P.A\n", "A = 1", "A = 1\n    B = 2", []),
            (FIELDS + "P(1)\n", "a: int", "b: int = 0\n    a: int", ["P"]),
            (FIELDS + "P(a=1)\n", "a: int", "b: int = 0\n    a: int", []),
            (FIELDS + "bool(P())\n", "a: int", "def __len__(self): return 0\n    a: int", ["P"]),
        ]),
        ("a.c", [
            ("enum P {A, N};\nint f(void) { return N; }\n", "A,", "A, B,", ["P.N"]),
            ("enum P {A, N = 9};\nint f(void) { return N; }\n", "A,", "A, B,", []),
            (STRUCT + " = {1}; }\n", "int a;", "int b; int a;", ["P"]),
            (STRUCT + " = {.a = 1}; }\n", "int a;", "int b; int a;", []),
            (STRUCT + "; write(1, &p, sizeof p); }\n", "int a;", "int a; int b;", ["P"]),
        ]),
    ],
)  # fmt: skip
def test_a_new_member_changes_what_existing_code_sees_of_it(project, name, table):
    project.commit({f"e{n}/{name}": row[0] for n, row in enumerate(table)})
    project.commit({f"e{n}/{name}": replaced(row[0], [row[1:3]]) for n, row in enumerate(table)})
    seen = [each for each in project.check()["changes"] if each["effect"] == "behaviour"]
    assert [each["id"] for each in seen] == [f"e{n}/{name}::{id_}" for n, row in enumerate(table) for id_ in row[3]]
    assert all(each["counts"]["direct"] for each in seen)
