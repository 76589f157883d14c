"""A helper of several statements that ends in its result."""

from tests.effects.edits import effects

PYTHON = "def price(items):\n    total = sum(items)\n    total += 1\n    fee = total * 2\n    return [fee]\n"
PYTHON_HELPER = "def _fee(items):\n    total = sum(items)\n    total += 1\n    return total * 2\n"
PYTHON_EXTRACTED = "def price(items):\n    fee = _fee(items)\n    return [fee]\n" + PYTHON_HELPER
SCRIPT = "export function price(n) {\n  let total = n + 1;\n  total *= 2;\n  return total - 3;\n}\n"
SCRIPT_EXTRACTED = SCRIPT.replace("export function price", "function fee") + (
    "export function price(n) {\n  return fee(n);\n}\n"
)


def test_python(project):
    def with_total(source):
        return source.replace("[fee]", "[fee, total]")

    def with_items(source):
        return source.replace("total += 1", "items = []").replace("[fee]", "[fee, items]")

    edits = [
        (PYTHON, PYTHON_EXTRACTED),
        (PYTHON_EXTRACTED, PYTHON),
        (PYTHON, PYTHON_EXTRACTED.replace("+= 1", "+= 2")),
        (with_total(PYTHON), with_total(PYTHON_EXTRACTED)),
        (with_items(PYTHON), with_items(PYTHON_EXTRACTED)),
        tuple(each.replace("total += 1", "if total: return 0") for each in (PYTHON, PYTHON_EXTRACTED)),
    ]
    found = [effect for effect, _ in effects(project, "a.py", edits, "price")]
    assert found == ["neutral"] * 2 + ["behaviour"] * 4


def test_javascript(project):
    edits = [
        (SCRIPT, SCRIPT_EXTRACTED),
        (SCRIPT, SCRIPT_EXTRACTED.replace("- 3", "- 4")),
        (SCRIPT, SCRIPT_EXTRACTED.replace("return fee(n)", "return fee(1)")),
        (SCRIPT, SCRIPT_EXTRACTED.replace("return fee(n)", "if (n) return fee(n)")),
        (SCRIPT, SCRIPT_EXTRACTED.replace("function fee", "async function fee")),
    ]
    found = [effect for effect, _ in effects(project, "a.js", edits, "price")]
    assert found == ["neutral"] + ["behaviour"] * 4
