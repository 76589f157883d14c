from tests.effects.edits import check_disguises, effects, replaced

SOURCE = """namespace E{n};

class A {
    private readonly ILogger<A> _logger;
    private static readonly Dictionary<string, int> Fees = new() { ["flat"] = 1 };
    private int count;
    int Next => ++count;

    public int Price(List<Item> items, int rate) {
        int total = Fees["flat"];
        StringBuilder note = new StringBuilder();
        foreach (var item in items) { total += item.Cost; }
        if (total > 100) { total = total - 5; }
        Record(total, rate);
        long fee = total * rate;
        var kind = Kind(); var size = Size(); var cart = Cart();
        ArgumentNullException.ThrowIfNull(cart);
        return Send(fee, note, count, new { kind }, (size, 1));
    }
    // end
}
"""


def before_record(statement):
    return [("        Record(", f"        {statement}\n        Record(")]


def helper(call, definition, old="total * rate"):
    return [(old, call), ("// end", definition)]


def optional(parameter):
    return [("int rate)", f"int rate, {parameter})")]


LOG = [("        int total =", '        _logger.LogDebug("pricing {N}", items.Count);\n        int total =')]
HARMLESS = [
    LOG,
    [*optional("string? hint = null"), ("        return", "        if (hint != null) { Show(hint); }\n        return")],
    [("StringBuilder note", "var note")],
    [("total", "amount")],
]
HARMFUL = [
    [("> 100", ">= 100")],
    [("- 5", "+ 5")],
    [("- 5", "- 6")],
    [("Record(total, rate)", "Record(rate, total)")],
    [("Record(total, rate);", "")],
    [("long fee", "int fee")],
]


def judged(project, edits, symbol="A.Price", source=SOURCE):
    return effects(project, "A.cs", [(source, replaced(source, edit)) for edit in edits], symbol)


def test_no_harmful_edit_hides_among_harmless_ones(project):
    check_disguises(project, "A.cs", SOURCE, "A.Price", HARMLESS, HARMFUL, count=18)


def test_each_edit_is_put_into_words(project):
    logged = ("neutral", ["only a log statement"])
    table = [
        (LOG, logged),
        (before_record('_logger?.LogWarning($"{nameof(Price)} at {rate,3:F}");'), logged),
        (before_record('Log.ForContext<A>().Information("priced");'), logged),
        (before_record('if (_logger.IsEnabled(LogLevel.Debug)) { Debug.WriteLine(rate.ToString()); }'), logged),
        ([("total", "amount")], ("neutral", ["only a renamed local"])),
        ([("StringBuilder note", "var note")], ("neutral", ["only type annotations"])),
        ([("List<Item>", "IEnumerable<Item>")], ("additive", ["only a wider type for `items`"])),
        (
            [*optional("int limit = 100, bool loud = false"), ("> 100", "> limit"),
             *before_record("if (loud) Shout();")],
            ("additive", ["only the optional `limit`, `loud`, whose defaults take the old path"]),
        ),
        (
            helper("Times(total, rate)", "private static int Times(int a, int b) => a * b;"),
            ("neutral", ["only `Times` extracted unchanged"]),
        ),
        (optional("int year"), ("contract", ["`year` is a new required parameter"])),
        ([("rate", "factor")], ("contract", ["`rate` is now called `factor`", "its body changed"])),
        ([("public int Price", "public async Task<int> Price")], ("contract", ["became async"])),
        ([("public int Price", "public long Price")], ("contract", ["the result has another type"])),
        ([("public int Price", "internal int Price")], ("contract", ["became less visible"])),
        ([("int rate)", "ref int rate)")], ("contract", ["its signature changed"])),
    ]  # fmt: skip
    assert judged(project, [edit for edit, _ in table]) == [words for _, words in table]


def test_what_only_looks_harmless_is_not_proved(project):
    edits = [
        before_record('_logger.LogDebug("{N}", total++);'),
        before_record('_logger.LogDebug($"{--total}");'),
        before_record('_logger.LogDebug("{N}", Next);'),
        before_record('_logger.LogDebug("{N}", queue.Dequeue());'),
        before_record('_logger.LogDebug("{N}", await task);'),
        before_record('Console.WriteLine("priced");'),
        before_record("Debug.Assert(rate > 0);"),
        [("kind", "sort")],
        [("size", "extent")],
        [("cart", "basket")],
        [("total", "count")],
        [("long fee", "var fee")],
        [("public int Price", "[Authorize] public int Price")],
        [*optional("int limit = 99"), ("> 100", "> limit")],
        [*optional("double limit = 100"), ("> 100", "> limit")],
        [*optional("bool skip = true"), *before_record("if (skip) return 0;")],
        [*optional("[CallerMemberName] string by = null"), *before_record("if (by != null) Show(by);")],
        [*optional("bool on = true"), ("Record(total, rate);", "if (on) { using var a = b; Record(total, rate); }")],
        optional("int count = 0"),
        helper("Times(total, rate)", "static long Times(long a, long b) => a * b;"),
        helper("Times(total, rate)", "public virtual int Times(int a, int b) => a * b;"),
        helper("Times(b: total, a: rate)", "static int Times(int a, int b) => a * b;"),
        helper("Cut(total);", "void Cut(int total) { total = total - 5; }", "total = total - 5;"),
        helper("Keep(total, rate)", '[Conditional("DEBUG")] void Keep(int total, int rate) { Record(total, rate); }',
               "Record(total, rate)"),
    ]  # fmt: skip
    found = judged(project, edits)
    assert [edit for edit, each in zip(edits, found, strict=True) if each[0] in ("neutral", "additive")] == []


def test_a_private_parameter_can_be_renamed_unless_something_names_it(project):
    private = SOURCE.replace("public int", "private int")
    sources = [private, private.replace("// end", 'void Map() => app.MapGet("/", Price);')]
    found = effects(project, "A.cs", [(each, each.replace("rate", "factor")) for each in sources], "A.Price")
    assert [effect for effect, _ in found] == ["neutral", "contract"]


def test_a_new_key_is_additive_unless_a_use_can_see_it(project):
    added = [("= 1 }", '= 1, ["rush"] = 2 }')]
    found = judged(project, [added, [*added, ('Fees["flat"]', "Fees.Count")]], "A.Fees")
    assert [effect for effect, _ in found] == ["additive", "behaviour"]


def test_a_new_member_changes_an_enum_whose_uses_can_see_it(project):
    table = [
        ("Enum.GetValues<K>()", "A, B", "A, B, C"),
        ("K.B", "A, B", "C, A, B"),
        ("K.B", "A, B", "A, B, C"),
        ("K.B", "A = 1, B = 2", "C = 0, A = 1, B = 2"),
    ]
    source = "namespace E{n};\nenum K { %s }\nclass U { object F() => %s; }\n"
    found = effects(project, "K.cs", [(source % (was, use), source % (now, use)) for use, was, now in table], "K")
    assert found == [("behaviour", ["existing code can see its new member"])] * 2 + [None] * 2


def test_a_result_that_may_now_be_null_is_said_so(project):
    source = "#nullable enable\nnamespace E{n};\nclass A { public %s Find() => default; }\n"
    edits = [(source % each, source % f"{each}?") for each in ("A", "string")]
    assert effects(project, "A.cs", edits, "A.Find") == [("contract", ["the result may now be null"])] * 2
