import pytest

from tests.effects.edits import check_disguises, effects, replaced

SOURCE = """import { record } from "../record";

let count = 0;

export function price(items: number[], rate: number) {
  let total = items.length;
  if (total > 100) {
    total = total - 5;
  }
  record(total, rate);
  const fee = { net: total * rate };
  return fee;
}

export function caller() {
  return price([1], 2);
}
"""
SHARED = {"record.ts": "export function record(...values: unknown[]) {}\n"}
HARMLESS_EFFECTS = ("neutral", "additive")


def before_record(line):
    return ("  record(", f"  {line}\n  record(")


def helper(code):
    return ("export function caller", f"{code}\nexport function caller")


def parameter(code):
    return ("rate: number)", f"rate: number, {code})")


LOG = [("  let total", "  console.warn(`pricing ${items.length}`);\n  let total")]
HARMLESS = [
    [parameter("note?: string"), ("  return fee", "  if (note !== undefined) {\n    alert(note);\n  }\n  return fee")],
    LOG,
    [("let total =", "let total: number =")],
    [("total", "amount")],
    [("fee", "charge")],
]
HARMFUL = [
    [("> 100", ">= 100")],
    [("- 5", "+ 5")],
    [("- 5", "- 6")],
    [("net:", "gross:")],
    [("record(total, rate)", "record(rate, total)")],
    [("  record(total, rate);\n", "")],
    [("  }\n  record(total, rate);\n", "  record(total, rate);\n  }\n")],
    [("* rate", "/ rate")],
]


def judged(project, edits, source=SOURCE, name="a.ts", symbol="price"):
    """An edit is a list of replacements, or a pair of lists: one that makes the base, and one that edits that."""
    pairs = [edit if isinstance(edit, tuple) else ([], edit) for edit in edits]
    texts = [(replaced(source, base), replaced(source, base + edit)) for base, edit in pairs]
    return list(zip(edits, effects(project, name, texts, symbol, SHARED), strict=True))


def proved(project, edits, **where):
    return [edit for edit, (effect, _) in judged(project, edits, **where) if effect in HARMLESS_EFFECTS]


def test_no_harmful_edit_hides_among_harmless_ones(project):
    check_disguises(project, "a.ts", SOURCE, "price", HARMLESS, HARMFUL, shared=SHARED)


def test_each_edit_is_put_into_words(project):
    table = [
        (LOG, ("neutral", ["only a log statement"])),
        ([("total", "amount")], ("neutral", ["only a renamed local"])),
        ([("number) {", "number): { net: number } {")], ("neutral", ["only type annotations"])),
        ([("rate: number", "rate: number | bigint")], ("additive", ["only a wider type for `rate`"])),
        (
            [parameter("limit = 100"), ("> 100", "> limit")],
            ("additive", ["only the optional `limit`, whose default takes the old path"]),
        ),
        (
            [("{ net: total * rate }", "net(total, rate)"), helper("const net = (n, r) => ({ net: n * r });")],
            ("neutral", ["only `net` extracted unchanged"]),
        ),
        ([("function price", "async function price")], ("contract", ["became async"])),
        ([parameter("year: number")], ("contract", ["`year` is a new required parameter"])),
        ([("rate: number", "rate: string")], ("contract", ["`rate` has another type"])),
        (
            [before_record("if (!rate) return null;")],
            ("contract", ["the result may now be null or undefined", "its body changed"]),
        ),
        ([("- 5", "- 6")], ("behaviour", ["its body changed"])),
    ]  # fmt: skip
    assert judged(project, [edit for edit, _ in table]) == table


@pytest.mark.parametrize("name", ["a.ts", "a.js"])
def test_harmless_edits_are_proved(project, name):
    source = SOURCE if name == "a.ts" else replaced(SOURCE, [(": number[]", ""), (": number", "")])
    edits = [
        [before_record("logger.child({ rate }).info({ total, ...items[0] }, 'priced');")],
        [before_record("if (total > 3) console.log(JSON.stringify(items, null, 2), rate?.toFixed(2));")],
        [("rate", "factor")],
        ([("net: total * rate", "total")], [("total", "amount"), ("{ amount }", "{ total: amount }")]),
        [(") {\n  let", ", { limit = 100 } = {}) {\n  let"), ("> 100", "> limit")],
        [(") {\n  let", ", skip = false) {\n  let"), before_record("if (skip && rate) return fee;")],
        [("  record(total, rate);", "go(total, rate);"), helper("function go(total, rate) { record(total, rate); }")],
        ([("export function price", "export const price = "), (") {\n  let", ") => {\n  let")], [*LOG, ("fee", "sum")]),
        ([before_record("for (const [a, b] of items) record(a, b);")], [("a, b", "key, value")]),
    ]  # fmt: skip
    assert proved(project, edits, source=source, name=name) == edits


def test_what_only_looks_harmless_is_not_proved(project):
    logged = ["items.pop()", "total++", "total = 1", "delete items[0]", "...items", "record`a`", "fee", "new Job()"]
    edits = [
        *([before_record(f"console.log({each});")] for each in logged),
        [before_record("logger.fatal('a');")],
        [before_record("logger.child(items.pop()).info('a');")],
        [before_record("if (items.pop()) console.log('a');")],
        [before_record("if (rate) console.log('a'); else")],
        ([helper("const ids = { get next() { return count++; } };")], [before_record("console.log(ids.next);")]),
        ([helper("record(process.argv);")], [before_record("console.log(total);")]),
        ([before_record("if (rate)")], [("if (rate)", "if (rate) console.log('a');")]),
        ([("net: total * rate", "total")], [("total", "amount")]),
        ([before_record("const { size } = items; record(size);")], [("size", "length2")]),
        ([before_record("eval('tot' + 'al');")], [("total", "amount")]),
        ([before_record("{ let seen = 1; } seen = 2;")], [("seen", "known")]),
        ([before_record("count = 1;")], [("count = 1", "other = 1")]),
        ([before_record("const f = () => 1; record(f.name);")], [("f =", "g ="), ("f.name", "g.name")]),
        [("const fee", "const charge")],
        [("total", "record")],
        [parameter("record?: any")],
        [parameter("limit = 99"), ("> 100", "> limit")],
        [parameter("skip = true"), before_record("if (skip) return 0;")],
        [parameter("note = null"), before_record("if (note !== undefined) return 0;")],
        ([before_record("record(arguments.length);")], [parameter("note = 1")]),
        ([("[1], 2", "[1], 2, 3")], [parameter("limit = 100"), ("> 100", "> limit")]),
        ([helper("[[1]].map(price);")], [parameter("limit = 100"), ("> 100", "> limit")]),
        (
            [before_record("const count = 1; record(count);")],
            [parameter("skip = false"), ("const count = 1;", "if (!skip) { const count = 1; }")],
        ),
        ([("rate: number", "rate: number | string")], [("number | string", "number")]),
        [("number) {", "number): object | null {")],
        [("    total = total - 5;", "    cut(total);"), helper("function cut(total) { total = total - 5; }")],
        [("total * rate", "net(total, rate)"), helper("async function net(a, b) { return a * b; }")],
        [("total * rate", "net(total, rate)"), helper("function net(a, b = 1) { return a * b; }")],
        [("total * rate", "net(total, rate)"), helper("function net(b, a) { return a * b; }")],
        (
            [("  if (total >", "  record(() => total);\n  if (total >")],
            [("() => total", "later(total)"), helper("function later(n) { return () => n; }")],
        ),
        (
            [before_record("const { count } = items; record(count);")],
            [("const { count } = items;", "take(items);"), helper("function take(items) { const { count } = items; }")],
        ),
    ]
    assert proved(project, edits) == []


def test_a_new_key_is_additive_only_where_nothing_sees_it(project):
    source = 'export const WORDS = { ok: "Fine" } as const;\nexport const say = (key: string) => USE;\n'
    unseen = ["WORDS.ok", 'WORDS["ok"]']
    seen = [
        "WORDS[key]",
        "key in WORDS",
        "Object.keys(WORDS)",
        "({ ...WORDS })",
        "WORDS.hasOwnProperty(key)",
        "WORDS.no",
    ]
    edits = [([("USE", use)], [('"Fine"', '"Fine", no: "Refused"')]) for use in unseen + seen]
    found = judged(project, edits, source, symbol="WORDS")
    assert [each[0] if each else "additive" for _, each in found] == ["additive"] * 2 + ["behaviour"] * len(seen)


COMPONENT = """export function Row({ label }: { label: string }) {
  return (
    <div className={clsx("row")}>
      <b>{label}</b>
    </div>
  );
}

export const Page = (props: any) => <Row label="a" />;
"""
PROP = [("{ label }:", "{ label, wide = false }:"), ("string }", "string; wide?: boolean }")]
HINT = [*PROP, ("</b>\n", "</b>\n      {wide && <i>more</i>}\n")]


def test_an_optional_prop_is_additive_where_its_default_takes_the_old_path(project):
    harmless = [
        HINT,
        [*HINT, ("wide = false", "wide")],
        [*HINT, ('"a" />', '"a" wide />')],
        [*PROP, ('"row"', '"row", wide && "wide"')],
        [*PROP, ("<b>{label}", "<b>{wide ? label.repeat(2) : label}")],
        ([("function Row(", "const Row = memo(("), ("}) {", "}) => {"), ("  );\n}", "  );\n});")], HINT),
    ]
    harmful = [
        [*HINT, ("= false", "= true")],
        [*HINT, ("wide &&", "!wide &&")],
        [*HINT, ("wide &&", "wide ||")],
        [*HINT, ("wide?:", "wide:")],
        [*HINT, ("wide", "disabled")],
        [*PROP, ('clsx("row")', '`row ${wide && "wide"}`')],
        ([("div", "Tabs")], HINT),
        ([('"a" />', '"a" {...props} />')], HINT),
        ([('"a" />', '"a" wide />')], HINT),
        ([('<Row label="a" />', "Row(props)")], HINT),
        ([('<Row label="a" />', "props.rows.map(Row)")], HINT),
    ]
    assert proved(project, harmless + harmful, source=COMPONENT, name="a.tsx", symbol="Row") == harmless


def test_an_optional_prop_may_be_declared_in_a_named_type(project):
    source = "interface Props {\n  label: string;\n}\n" + COMPONENT.replace("{ label: string }", "Props")
    optional = [HINT[0], HINT[2], ("string;", "string;\n  wide?: boolean;")]
    assert proved(project, [optional], source=source, name="a.tsx", symbol="Row") == [optional]


def test_a_new_member_changes_its_holder_where_existing_code_sees_it(project):
    words, numbers = "enum T { A = 'a', /**/ B = 'b' }", "enum T { A, /**/ B }"
    table, class_ = "const T = { a: () => 1, /**/ }", "class T { a = 1; /**/ }"
    rows = [
        (words, "C = 'c',", "Object.values(T)", "behaviour"),
        (words, "C = 'c',", "T.B", None),
        (numbers, "C,", "T.B", "behaviour"),
        (table, "b: () => 2", "Object.keys(T)", "behaviour"),
        (table, "b: () => 2", "T.a()", None),
        (class_, "b = 2;", "JSON.stringify(new T())", "behaviour"),
        (class_, "b = start();", "new T()", "behaviour"),
        (class_, "toJSON() {}", "new T()", "behaviour"),
        (class_, "b = 2;", "new T()", None),
        (class_, "b() {}", "JSON.stringify(new T())", None),
    ]
    texts = [(f"export {holder}\nexport const use = () => {use};\n", member) for holder, member, use, _ in rows]
    found = effects(project, "a.ts", [(old, old.replace("/**/", member)) for old, member in texts], "T")
    assert [each and each[0] for each in found] == [row[-1] for row in rows]


def test_order_is_free_in_an_interface_and_not_in_a_class(project):
    swap = [("a?: A; b?: B;", "b?: B; a?: A;")]
    edits = [swap, ([("interface", "class")], swap)]
    assert proved(project, edits, source="export interface T { a?: A; b?: B; }\n", symbol="T") == [swap]
