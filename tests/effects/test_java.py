from tests.effects.edits import check_disguises, effects, replaced

SOURCE = """package e{n};

import java.util.*;

class A {
    private static final Logger log = LoggerFactory.getLogger(A.class);
    private static final Map<String, Integer> FEES = Map.of("flat", 1);
    private int count;
    private int spent;
    private Ledger auditLogger;

    static int price(List<Item> items, int rate) {
        int total = FEES.get("flat");
        StringBuilder note = new StringBuilder();
        for (Item item : items) { total += item.cost; }
        if (total > 100) { total = total - 5; }
        record(total, rate);
        long fee = total * rate;
        return send(fee, note, count);
    }

    int nextId() { return count++; }
    int counted() { return count; }
    // end
}
"""


def before_record(statement):
    return [("        record(", f"        {statement}\n        record(")]


def helper(call, definition, old="total * rate"):
    return [(old, call), ("// end", definition)]


LOG = [("        int total =", '        log.debug("pricing {}", items.size());\n        int total =')]
HARMLESS = [
    LOG,
    [("static int price", '@SuppressWarnings("all") static int price'), ("int rate", "final int rate")],
    [("StringBuilder note", "var note")],
    [("total", "amount")],
    [("rate", "factor")],
]
HARMFUL = [
    [("> 100", ">= 100")],
    [("- 5", "+ 5")],
    [("- 5", "- 6")],
    [("record(total, rate)", "record(rate, total)")],
    [("record(total, rate);", "")],
    [("long fee", "int fee")],
]


def judged(project, edits, symbol="A.price", source=SOURCE):
    return effects(project, "A.java", [(source, replaced(source, edit)) for edit in edits], symbol)


def test_no_harmful_edit_hides_among_harmless_ones(project):
    check_disguises(project, "A.java", SOURCE, "A.price", HARMLESS, HARMFUL, count=18)


def test_each_edit_is_put_into_words(project):
    logged = ("neutral", ["only a log statement"])
    table = [
        (LOG, logged),
        (before_record('log.atInfo().addKeyValue("n", counted()).log("priced");'), logged),
        (before_record('if (log.isDebugEnabled()) { log.debug(() -> "at " + rate); }'), logged),
        ([("rate", "factor")], ("neutral", ["only a renamed local"])),
        ([("StringBuilder note", "final var note")], ("neutral", ["only type annotations"])),
        ([("List<Item>", "Collection<Item>")], ("additive", ["only a wider type for `items`"])),
        (
            helper("times(total, rate)", "private static int times(int a, int b) { return a * b; }"),
            ("neutral", ["only `times` extracted unchanged"]),
        ),
        (
            helper("keep(total, rate)", "private static void keep(int total, int rate) { record(total, rate); }",
                   "record(total, rate)"),
            ("neutral", ["only `keep` extracted unchanged"]),
        ),
        ([("int rate)", "int rate, int year)")], ("contract", ["`year` is a new required parameter"])),
        ([("int rate)", "long rate)")], ("contract", ["`rate` has another type"])),
        ([("static int price", "private static int price")], ("contract", ["became less visible"])),
        ([("static int price", "static long price")], ("contract", ["the result has another type"])),
        ([("static int price", "int price")], ("contract", ["is no longer static"])),
        ([("- 5", "- 6")], ("behaviour", ["its body changed"])),
    ]  # fmt: skip
    assert judged(project, [edit for edit, _ in table]) == [words for _, words in table]


def test_what_only_looks_harmless_is_not_proved(project):
    edits = [
        before_record('log.debug("{}", total++);'),
        before_record('log.debug("{}", total = 0);'),
        before_record('log.debug("{}", nextId());'),
        before_record('log.debug("{}", counter.getAndIncrement());'),
        before_record('log.debug("{}", items.remove(0));'),
        before_record('log.debug("{}", total / rate);'),
        before_record('auditLogger.info("priced");'),
        before_record('System.out.println("priced");'),
        before_record('if (rate > 1) log.debug("high"); else'),
        [("total", "count")],
        [("note, count)", "note, spent)")],
        [("long fee", "var fee")],
        [("static int price", "@Transactional static int price")],
        [("static int price", "static synchronized int price")],
        [("List<Item>", "Collection<Item>"), *before_record('log.debug("{}", items.get(0));')],
        helper("times(total, rate)", "static long times(long a, long b) { return a * b; }"),
        helper("times(total, rate)", "static float times(int a, int b) { return a * b; }"),
        helper("times(total, rate)", "static synchronized int times(int a, int b) { return a * b; }"),
        helper("times(total, rate)", "public int times(int a, int b) { return a * b; }"),
        helper("times(rate)", "static int total; static int times(int b) { return total * b; }"),
        helper("cut(total);", "static void cut(int total) { total = total - 5; }", "total = total - 5;"),
    ]
    found = judged(project, edits)
    assert [edit for edit, each in zip(edits, found, strict=True) if each[0] in ("neutral", "additive")] == []


def test_a_wider_type_is_not_proved_where_it_may_pick_another_overload(project):
    overloaded = SOURCE.replace("// end", "static int price(Iterable<Item> all, int n) { return 0; }")
    sources = [overloaded, SOURCE.replace("record(total", "record(items")]
    found = effects(project, "A.java", [(each, each.replace("List<", "Collection<")) for each in sources], "A.price")
    assert [effect for effect, _ in found] == ["contract", "contract"]


def test_a_parameter_that_a_framework_binds_keeps_its_name(project):
    source = SOURCE.replace("int rate", "@RequestParam int rate")
    assert judged(project, [[("rate", "factor")]], source=source)[0][0] == "contract"


def test_a_new_key_is_additive_unless_a_use_can_see_it(project):
    added = [('"flat", 1)', '"flat", 1, "rush", 2, "late", 3)')]
    found = judged(
        project, [added, [*added, ('get("flat")', "size()")], [('"flat", 1)', '"flat", 2, "a", 1)')]], "A.FEES"
    )
    assert [effect for effect, _ in found] == ["additive", "behaviour", "behaviour"]


def test_private_fields_can_be_reordered_unless_they_are_serialised(project):
    source = "package e{n};\nclass A {\n  private int x;\n  private int y;\n  // end\n}\n"
    swap = [("int x", "int z"), ("int y", "int x"), ("int z", "int y")]
    shown = source.replace("// end", "String show() { return new Gson().toJson(this); }")
    found = effects(project, "A.java", [(each, replaced(each, swap)) for each in (source, shown)], "A")
    assert [effect for effect, _ in found] == ["neutral", "contract"]


def test_a_new_constant_changes_an_enum_whose_uses_can_see_it(project):
    table = [("K.values().length", "A, B, C"), ("K.B.ordinal()", "C, A, B"), ("K.B.ordinal()", "A, B, C")]
    source = "package e{n};\nenum K { %s }\nclass U { int f() { return %s; } }\n"
    found = effects(project, "K.java", [(source % ("A, B", use), source % (now, use)) for use, now in table], "K")
    assert found == [("behaviour", ["existing code can see its new member"])] * 2 + [None]
