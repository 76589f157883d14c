from tests.effects.edits import check_disguises, effects, replaced

SOURCE = """use log::info;

fn price(items: &Vec<u32>, rate: u32, lock: Guard) -> u32 {
    let mut total = sum(items);
    if total > 100 {
        total = total - 5;
    }
    record(total, rate);
    let fee = total * rate;
    fee
}

fn caller() -> u32 { price(&vec![1], 2, take()) }
"""


def first(statement):
    return [("    let mut total", f"    {statement}\n    let mut total")]


def helper(code, call, definition):
    return [(code, call), ("fn caller", f"{definition}\n\nfn caller")]


def proved(project, pairs, symbol="price"):
    found = effects(project, "lib.rs", pairs, symbol)
    return [new for (_, new), each in zip(pairs, found, strict=True) if not each or each[0] in ("neutral", "additive")]


def test_no_harmful_edit_hides_among_harmless_ones(project):
    harmless = [first('info!("{}", items.len());'), [("fee", "charge")], [("&Vec<u32>", "&[u32]")], [("rate", "by")]]
    harmful = [
        [("> 100", ">= 100")], [("- 5", "- 6")], [("(total, rate)", "(rate, total)")], [("record(total, rate);", "")]
    ]  # fmt: skip
    check_disguises(project, "lib.rs", SOURCE, "price", harmless, harmful, count=12)


def test_each_edit_is_put_into_words(project):
    log = ("neutral", ["only a log statement"])
    table = [
        (first('log::debug!(target: "shop", "{rate} {:?}", &items);'), log),
        (first('tracing::warn!(id = %lock.id, ?items, n = items.len(), "pricing");'), log),
        (first('if items.is_empty() { warn!("none") }'), log),
        ([("total", "amount")], ("neutral", ["only a renamed local"])),
        ([("&Vec<u32>", "&[u32]")], ("additive", ["only a wider type for `items`"])),
        (
            helper("total * rate", "times(total, rate)", "fn times(a: u32, b: u32) -> u32 { a * b }"),
            ("neutral", ["only `times` extracted unchanged"]),
        ),
        (
            helper(
                "record(total, rate)", "note(total, rate)", "fn note(total: u32, rate: u32) { record(total, rate); }"
            ),
            ("neutral", ["only `note` extracted unchanged"]),
        ),
        ([("fn price", "async fn price")], ("contract", ["became async"])),
        ([("fn price", "pub fn price")], ("behaviour", ["became more visible"])),
        ([("Guard)", "Guard, year: u32)")], ("contract", ["`year` is a new required parameter"])),
        ([("rate: u32", "rate: u64")], ("contract", ["`rate` has another type"])),
        ([("Guard) -> u32", "Guard) -> Option<u32>")], ("contract", ["the result has another type"])),
        ([("- 5", "- 6")], ("behaviour", ["its body changed"])),
    ]
    found = effects(project, "lib.rs", [(SOURCE, replaced(SOURCE, edit)) for edit, _ in table], "price")
    assert found == [words for _, words in table]


def test_edits_that_only_look_harmless(project):
    logs = [
        'println!("out");', 'panic!("no");', 'info!("{:?}", items.pop());', 'info!("{}", items[0]);',
        'info!("{}", lock.id?);', 'info!("{}", 1 / rate);', 'info!("{}", { next(); 1 });', 'info!("{}", lock.await);',
        'info!("{}", len());', 'info!("{}", next!());', 'info!(n = next(), "a");', 'other::info!("a");',
        'if next() { info!("a"); }', 'if rate > 1 { info!("a"); return 0; }',
    ]  # fmt: skip
    pairs = [(SOURCE, replaced(SOURCE, first(each))) for each in logs]
    for top in ("macro_rules! error { ($a:expr) => { return 0 }; }\n", "use crate::fail::error;\n"):
        pairs.append((top + SOURCE, top + replaced(SOURCE, first('error!("no");'))))
    for code, edit in [
        ("#[cfg(test)] reset();", [("reset();", 'info!("a"); reset();')]),
        ("let from = 1; show(Span { from });", [("from", "to")]),
        ("let Span { from, .. } = get(); show(from);", [("from", "to")]),
        ("let from = 1; show(vec![Span { from }]);", [("from", "to")]),
        ("let from = 1; show(stringify!(from));", [("from", "to")]),
        ('let from = 1; show(format!("{}", stringify!(from)));', [("from", "to")]),
        ("let _held = take();", [("_held", "_")]),
        ("let n: u8 = get();", [("n: u8", "n")]),
        ("match rate { LOW => show(), _ => {} }", [("LOW", "HIGH")]),
        ("lock.touch();", helper("lock.touch();", "end(lock);", "fn end(lock: Guard) { lock.touch(); }")),
        ("let _held = take();", helper("let _held = take();", "hold();", "fn hold() { let _held = take(); }")),
        ("bail!();", helper("bail!();", "end();", "fn end() { bail!(); }")),
        (
            'let n = get(); show(format!("{rate}"));',
            helper('format!("{rate}")', "word(n)", 'fn word(rate: u32) -> String { format!("{rate}") }'),
        ),
    ]:
        source = replaced(SOURCE, first(code))
        pairs.append((source, replaced(source, edit)))
    route = SOURCE.replace("fn price", '#[get("/")]\nfn price')
    assert proved(project, [*pairs, (route, route.replace("rate", "by"))]) == []


def test_fields_can_be_reordered_only_where_nothing_sees_their_order(project):
    source = "TOP\nstruct Span { a: A, b: B }\n\nfn f(s: Span) { show(s.a) }\n"
    kinds = [
        ("#[derive(Clone, PartialEq)]", "u8"), ("#[derive(PartialOrd)]", "u8"), ("#[derive(Serialize)]", "u8"),
        ("#[repr(C)]", "u8"), ("", "Guard"),
    ]  # fmt: skip
    pairs = [
        tuple(replaced(source, [("TOP", top), ("a: A, b: B", f"{x}: {type_}, {y}: {type_}")]) for x, y in ("ab", "ba"))
        for top, type_ in kinds
    ]
    assert proved(project, pairs, "Span") == [pairs[0][1]]


def test_a_new_member_changes_a_type_whose_members_are_listed(project):
    seen = ("behaviour", ["existing code can see its new member"])
    table = [
        ("#[derive(Clone, Serialize)]\npub struct T { a: u8, NEW }", "b: u8", seen),
        ("#[derive(Serialize)]\nstruct U;\nstruct T { a: u8, NEW }", "b: u8", None),
        ("#[derive(EnumIter)]\nenum T { A, NEW }", "B", seen),
        ("enum T { NEW A }\nfn f(t: T) -> u8 { t as u8 }", "B,", seen),
        ("enum T { A, NEW }\nfn f(t: T) -> u8 { t as u8 }", "B", None),
    ]
    pairs = [(source.replace("NEW", ""), source.replace("NEW", member)) for source, member, _ in table]
    assert effects(project, "lib.rs", pairs, "T") == [expected for _, _, expected in table]


def test_lints_and_limits_of_the_compiler(project):
    source = '#![recursion_limit = "165"]\nmod a;\n'
    edits = {
        '#![recursion_limit = "192"]\n#![allow(dead_code)]\nmod a;\n': "neutral",
        '#![recursion_limit = "192"]\n#![no_std]\nmod a;\n': "behaviour",
        '#![recursion_limit = "192"]\n#[cfg(unix)]\nmod a;\n': "behaviour",
    }
    project.commit({"src/lib.rs": source, "src/a.rs": "", "Cargo.toml": '[package]\nname = "shop"\n'})
    for edited, effect in edits.items():
        project.write({"src/lib.rs": edited})
        changes = project.gate("check", "--base", "HEAD", "--format", "json").json["changes"]
        assert [(change["id"], change["effect"]) for change in changes] == [("src/lib.rs", effect)]
