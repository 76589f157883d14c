from tests.effects.edits import check_disguises, effects, replaced

SOURCE = """import logging

log = logging.getLogger(__name__)

def price(items, rate):
    total = sum(items)
    if total > 100:
        total = total - 5
    record(total, rate)
    fee = {"net": total * rate}
    return fee

def caller():
    return price([1], 2)
"""
LOG = [("    total = sum(items)\n", '    log.debug("pricing %d", len(items))\n    total = sum(items)\n')]
HINTS = [("(items, rate", "(items: list[int], rate: float")]
HELPER = 'def _fee(n, r):\n    return {"net": n * r}\n\n'
HARMLESS = [
    [
        ("rate):\n", "rate, note=None):\n"),
        ("    return fee\n", "    if note is not None:\n        show(note)\n    return fee\n"),
    ],
    LOG,
    HINTS,
    [("total", "amount")],
    [("fee", "charge")],
]
HARMFUL = [
    [("> 100", ">= 100")],
    [("- 5", "+ 5")],
    [("- 5", "- 6")],
    [('"net"', '"gross"')],
    [("record(total, rate)", "record(rate, total)")],
    [("    record(total, rate)\n", "")],
    [("    record(total, rate)\n", "        record(total, rate)\n")],
    [("* rate", "/ rate")],
]


def test_no_harmful_edit_hides_among_harmless_ones(project):
    check_disguises(project, "a.py", SOURCE, "price", HARMLESS, HARMFUL)


def judged(project, table, source=SOURCE):
    found = effects(project, "a.py", [(source, replaced(source, edit)) for edit, _ in table], "price")
    return [(edit, each) for (edit, _), each in zip(table, found, strict=True)]


def test_each_edit_is_put_into_words(project):
    table = [
        (LOG, ("neutral", ["only a log statement"])),
        ([("total", "amount")], ("neutral", ["only a renamed local"])),
        (HINTS, ("neutral", ["only type annotations"])),
        (
            [("rate):", "rate, limit=100):"), ("> 100", "> limit")],
            ("additive", ["only the optional `limit`, whose default takes the old path"]),
        ),
        (
            [('{"net": total * rate}', "_fee(total, rate)"), ("def caller", HELPER + "def caller")],
            ("neutral", ["only `_fee` extracted unchanged"]),
        ),
        ([("def price", "async def price")], ("contract", ["became async"])),
        ([("rate):", "rate, year):")], ("contract", ["`year` is a new required parameter"])),
        ([("items, rate):", "rate, items):")], ("contract", ["its parameters take other positions"])),
        ([("- 5", "- 6")], ("behaviour", ["its body changed"])),
    ]  # fmt: skip
    assert judged(project, table) == table


def test_what_only_looks_harmless_is_not_proved(project):
    edits = [
        [("    record(", "    log.debug(items.pop())\n    record(")],
        [("    record(", "    if items.pop():\n        log.debug('a')\n    record(")],
        [("rate", "factor")],
        [("    fee = {", "    charge = {")],
        [("total", "record")],
        [("rate):", "rate, record=None):")],
        [("rate):", "rate, limit=99):"), ("> 100", "> limit")],
        [("(items, rate)", "(items, note=None, rate=2)")],
        [("rate):", "rate, skip=True):"), ("    record(", "    if skip:\n        return 0\n    record(")],
        [*LOG, ("import logging\n", "import logging\nfrom numpy import sum\n")],
        [
            ("        total = total - 5\n", "        _cut(total)\n"),
            ("def caller", "def _cut(total):\n    total = total - 5\n\ndef caller"),
        ],
    ]
    found = effects(project, "a.py", [(SOURCE, replaced(SOURCE, edit)) for edit in edits], "price")
    assert [edit for edit, each in zip(edits, found, strict=True) if each[0] in ("neutral", "additive")] == []


def test_a_new_method_is_an_addition_only_where_every_base_is_known(project):
    classes = ["class Boat:\n    size = 1\n", "from orm import Model\nclass Boat(Model):\n    size = 1\n"]
    edits = [(each, each + "    def save(self):\n        return None\n") for each in classes]
    assert [effect for effect, _ in effects(project, "a.py", edits, "Boat.save")] == ["additive", "behaviour"]
