from tests.effects.edits import check_disguises, effects, replaced

SOURCE = """package e{n}

private val logger = KotlinLogging.logger {}
private val FEES = mapOf("flat" to 1)
private val auditLogger: Ledger = Ledger()

fun price(items: List<Item>, rate: Int): Int {
    var total = FEES["flat"]!!
    val step = 5
    for (item in items) { total += item.cost }
    if (total > 100) { total = total - step }
    record(total, "$total", rate)
    val fee = rate * rate
    items.map { weigh(it) }
    return send(fee)
}

fun run() = price(listOf(), 1)
// end
"""


def before_record(statement):
    return [("    record(", f"    {statement}\n    record(")]


HARMLESS = [
    [("    var total", '    logger.debug { "pricing ${items.size} at $rate" }\n    var total')],
    [("fun price", '@Suppress("all")\nfun price')],
    [("val step", "val step: Int")],
    [("total", "amount")],
]
HARMFUL = [
    [("> 100", ">= 100")],
    [("= 5", "= 6")],
    [("rate * rate", "rate * total")],
    [('"$total"', '"$rate"')],
    before_record('logger.info("next ${queue.take()}")'),
    before_record('auditLogger.info("priced")'),
    [("weigh(it) }", 'weigh(it); logger.info("weighed") }')],
    [("val fee", "val fee: Long")],
]


def test_harmless_edits_hide_no_harmful_one(project):
    check_disguises(project, "A.kt", SOURCE, "price", HARMLESS, HARMFUL, count=8)


def test_each_kind_of_edit(project):
    hint = [("rate: Int)", "rate: Int, hint: String? = null)"), *before_record("if (hint != null) { show(hint) }")]
    edits = {
        "an unused default": (hint, "additive"),
        "a default that takes a new path": ([*hint, ("hint != null", "hint == null")], "behaviour"),
        "a dropped statement": ([("    items.map { weigh(it) }\n", "")], "behaviour"),
        "a renamed parameter, which a caller may name": ([("rate", "factor")], "contract"),
        "a helper": ([("rate * rate", "square(rate)"), ("// end", "private fun square(n: Int) = n * n")], "neutral"),
        "a helper that converts": (
            [("rate * rate", "square(rate)"), ("// end", "private fun square(n: Int): Any = n * n")],
            "behaviour",
        ),
    }
    pairs = [(SOURCE, replaced(SOURCE, edit)) for edit, _ in edits.values()]
    judged = dict(zip(edits, (each[0] for each in effects(project, "A.kt", pairs, "price")), strict=True))
    assert judged == {name: effect for name, (_, effect) in edits.items()}
