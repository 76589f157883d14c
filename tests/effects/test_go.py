from tests.effects.edits import check_disguises, effects, replaced

SHARED = {"go.mod": "module example.org/shop\n\ngo 1.22\n"}
SOURCE = """package shop

import "log"

type bill struct{ total, net int }

var left, right bill

func price(items []int, rate int, b bill) int {
	total := sum(items)
	if total > 100 {
		total = total - 5
	}
	record(total, rate)
	fee := total * rate
	return fee
}

func caller() int { return price(nil, 2, left) }
"""


def first(statement):
    return [("\ttotal := sum", f"\t{statement}\n\ttotal := sum")]


def helper(code, call, definition):
    return [(code, call), ("func caller", f"{definition}\n\nfunc caller")]


def judged(project, edits, source=SOURCE, symbol="price"):
    return effects(project, "a.go", [(source, replaced(source, edit)) for edit in edits], symbol, SHARED)


def proved(project, pairs, symbol="price"):
    found = effects(project, "a.go", pairs, symbol, SHARED)
    return [new for (_, new), each in zip(pairs, found, strict=True) if each[0] in ("neutral", "additive")]


def test_no_harmful_edit_hides_among_harmless_ones(project):
    harmless = [first('log.Printf("%d", len(items))'), [("fee", "charge")], [("items", "prices")]]
    harmful = [
        [("> 100", ">= 100")], [("- 5", "- 6")], [("(total, rate)", "(rate, total)")], [("\trecord(total, rate)\n", "")]
    ]  # fmt: skip
    check_disguises(project, "a.go", SOURCE, "price", harmless, harmful, count=12, shared=SHARED)


def test_each_edit_is_put_into_words(project):
    log = ("neutral", ["only a log statement"])
    table = [
        (first('slog.Info("pricing", slog.Int("rate", rate))'), log),
        (first('log.Debug().Int("rate", rate).Msg("pricing")'), log),
        (first('s.logger.WithFields(logrus.Fields{"rate": rate}).Warnf("%v", b.net)'), log),
        (first('if rate > 1 { log.Println("high") }'), log),
        ([("rate", "factor")], ("neutral", ["only a renamed local"])),
        (
            helper("total * rate", "times(total, rate)", "func times(a, b int) int { return a * b }"),
            ("neutral", ["only `times` extracted unchanged"]),
        ),
        (
            helper("record(total, rate)", "note(total, rate)", "func note(total, rate int) { record(total, rate) }"),
            ("neutral", ["only `note` extracted unchanged"]),
        ),
        (
            [("b bill)", "b bill, caps ...int)"), *first("if len(caps) > 0 { return caps[0] }")],
            ("additive", ["only the optional `caps`, whose default takes the old path"]),
        ),
        ([("b bill)", "b bill, year int)")], ("contract", ["`year` is a new required parameter"])),
        ([("rate int", "rate int64")], ("contract", ["`rate` has another type"])),
        ([("bill) int", "bill) (int, error)")], ("contract", ["the result has another type"])),
        ([("- 5", "- 6")], ("behaviour", ["its body changed"])),
    ]
    assert judged(project, [edit for edit, _ in table]) == [words for _, words in table]


def test_edits_that_only_look_harmless(project):
    logs = [
        'log.Fatalf("no")', 'log.Panicln("no")', 'log.Fatal().Msg("no")', 'fmt.Println("out")', "log.Print(next())",
        "log.Print(<-done)", "log.Print(items[0])", "log.Print(1 / rate)", "log.SetOutput(nil)", 'catalog.Print("a")',
        'log.With(next()).Info("a")', 'if next(); rate > 1 { log.Print("a") }', 'if rate > 1 { log.Print("a"); f() }',
    ]  # fmt: skip
    edits = [
        *map(first, logs),
        [("total = total", "total := total")],
        helper("record(total, rate)", "note(total, rate)", "func note(total, rate any) { record(total, rate) }"),
        helper("total = total - 5", "cut(total)", "func cut(total int) { total = total - 5 }"),
        helper("100", "limit()", "func limit() int8 { return 100 }"),
    ]
    pairs = [(SOURCE, replaced(SOURCE, edit)) for edit in edits]
    for code, edit in [
        ("defer record(rate)", helper("defer record(rate)", "end(rate)", "func end(rate int) { defer record(rate) }")),
        ("defer record(rate)", helper("defer record(rate)", "defer end(rate)", "func end(rate int) { record(rate) }")),
        ("b.net = 1", helper("b.net = 1", "set(b)", "func set(b bill) { b.net = 1 }")),
        ("b.reset()", helper("b.reset()", "set(b)", "func set(b bill) { b.reset() }")),
        ("record(1 / 2)", helper("1 / 2", "half(1)", "func half(n float64) float64 { return n / 2 }")),
        (
            "net := 1; record(other.T{net: net})",
            [("net := 1; record(other.T{net: net})", "a := 1; record(other.T{a: a})")],
        ),
        ("right := right.net; record(right)", [("right := right.net; record(right)", "top := top.net; record(top)")]),
    ]:
        source = replaced(SOURCE, first(code)) + "var top bill\n"
        pairs.append((source, replaced(source, edit)))
    assert proved(project, pairs) == []


def test_a_new_key_is_additive_only_where_other_keys_are_read(project):
    source = 'package shop\n\nvar words = map[string]int{"a": 1}\n\nfunc f(k string) int { USE }\n'
    uses = ['return words["a"]', 'return words["b"]', "return words[k]", "return len(words)"]
    pairs = [(old := source.replace("USE", use), old.replace('"a": 1', '"a": 1, "b": 2')) for use in uses]
    assert proved(project, pairs, "words") == [pairs[0][1]]


def test_fields_can_be_reordered_only_where_nothing_sees_their_order(project):
    source = (
        "package shop\n\ntype span struct{ a, b int }\n\nfunc width(s span) int { return s.b }\n\nfunc f() { USE }\n"
    )
    uses = [
        "s := span{a: 1}; width(s)", "width(span{1, 2})", "_ = []span{{1, 2}}", "s := span{a: 1}; fmt.Print(s)",
        "json.Marshal(&span{a: 1})", "var s span; _ = other(s)",
    ]  # fmt: skip
    pairs = [(old := source.replace("USE", use), old.replace("a, b", "b, a")) for use in uses]
    assert proved(project, pairs, "span") == [pairs[0][1]]


def test_a_new_field_changes_a_struct_that_is_serialised(project):
    source = "package shop\n\ntype User struct {\n\tName string\n}\n\nfunc f(u User) { USE(u) }\n"
    table = [("json.Marshal", "Hash"), ("json.Marshal", "hash"), ("show", "Hash")]
    pairs = [(old := source.replace("USE", use), old.replace("string", f"string\n\t{name} int")) for use, name in table]
    seen = ("behaviour", ["existing code can see its new member"])
    assert effects(project, "a.go", pairs, "User", SHARED) == [seen, None, None]
