import pytest

from gate.languages.cpp.effects import EFFECTS
from tests.effects.edits import check_disguises, effects, replaced

SOURCE = """#include <stdio.h>

int price(int net, int rate, char *code) {
    int total = net * 2;
    if (total > 100) {
        total = total - 5;
    }
    record(total, rate);
    int fee = total * rate;
    return fee;
}

int caller(void) { return price(1, 2, 0); }
"""
HARMLESS = ("neutral", "additive")


def before_record(statement):
    return [("    record(", f"    {statement}\n    record(")]


def above(code):
    return [("int price", f"{code}\nint price")]


def judged(project, name, edits):
    """Each edit is (what both sides have, what the new one has too)."""
    texts = [(replaced(SOURCE, both), replaced(SOURCE, [*both, *new])) for both, new in edits]
    return effects(project, name, texts, "price")


LOG = [("    return fee", '    fprintf(stderr, "né %d\\n", net);\n    return fee')]
FEE = [("total * rate", "fee_of(total, rate)")]


@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_no_harmful_edit_hides_among_harmless_ones(project, name):
    harmless = [LOG, [("total", "amount")], [("fee", "charge")], [("rate", "factor")]]
    harmful = [
        [("> 100", ">= 100")],
        [("- 5", "- 6")],
        [("record(total, rate)", "record(rate, total)")],
        [("    record(total, rate);\n", "")],
        [("int total", "long total")],
    ]
    check_disguises(project, name, SOURCE, "price", harmless, harmful, count=10)


def test_each_edit_is_put_into_words(project):
    logs = ("neutral", ["only a log statement"])
    optional = [("*code)", "*code, bool loud = false)"), *before_record("if (loud) { show(total); }")]
    table = [
        ([], before_record('std::cerr << "at " << total << std::endl;'), logs),
        ([], before_record('if (total < 0) spdlog::warn("at {}", total);'), logs),
        ([("int price", "API int price")], before_record("LOG(INFO) << total;"), logs),
        (above("#define LOG_INFO(...) fprintf(stderr, __VA_ARGS__)"), before_record('LOG_INFO("a");'), logs),
        (above("void log_info(int n) { for (int i = 0; i < n; i++) put(i); }"), before_record("log_info(1);"), logs),
        ([], optional, ("additive", ["only the optional `loud`, whose default takes the old path"])),
        ([], [*FEE, *above("static int fee_of(int n, int r) { return n * r; }")],
         ("neutral", ["only `fee_of` extracted unchanged"])),
        ([], [("*code)", "*code, int year)")], ("contract", ["`year` is a new required parameter"])),
        ([], [("int price", "long price")], ("contract", ["the result has another type"])),
        ([], [("int price", "static int price")], ("contract", ["became less visible"])),
    ]  # fmt: skip
    assert judged(project, "a.cpp", [row[:2] for row in table]) == [row[2] for row in table]


def test_a_pointer_to_const_is_wider_in_c(project):
    edit = ([], [("char *code", "const char *code")])
    assert judged(project, "a.c", [edit]) == [("additive", ["only a wider type for `code`"])]


def test_what_only_looks_harmless_is_not_proved(project):
    rename = [("int fee =", "int charge ="), ("return fee", "return charge")]
    statements = [
        'printf("%d", total);',
        "std::cout << total;",
        "LOG(FATAL) << total;",
        "LOG(INFO) << total++;",
        "LOG(INFO) << counts[total];",
        "LOG(INFO) << net / rate;",
        "log_info(std::move(code));",
        'fprintf(stderr, "a%n", &total);',
        'fprintf(out, "a");',
        'if (int n = next()) log_info("a");',
    ]
    edits = [
        *[([], before_record(each)) for each in statements],
        ([("return fee", "return errno")], before_record('perror("a");')),
        (before_record("if (net)"), [("if (net)", 'if (net) log_info("a");')]),
        (above("#define LOG_ERROR(text) return -1"), before_record('LOG_ERROR("a");')),
        (above("#define STOP() exit(1)\n#define LOG_ERROR(text) STOP()"), before_record('LOG_ERROR("a");')),
        (above("int failed;\nvoid log_error(int n) { failed = 1; }"), before_record("log_error(1);")),
        (above("int ids;\n#define NEXT ids++"), before_record("log_info(NEXT);")),
        ([*above("int fee;\n#define bump() fee++"), ("    return", "    bump();\n    return")], rename),
        ([*above("#define show(a) puts(#a)"), *before_record("show(total);")], [("total", "amount")]),
        (before_record("FIELD(total);"), [("total", "amount")]),
        (before_record("extern int seen; use(seen);"), [("seen", "other")]),
        (above("int charge;"), [("int fee =", "int charge =")]),
        ([], [("*code)", "*code, double by = 2)"), ("net * 2", "net * by")]),
        (before_record("Guard held;"),
         [("*code)", "*code, bool lock = true)"), ("Guard held;", "if (lock) { Guard held; }")]),
        ([], [*FEE, *above("int fee_of(char n, int r) { return n * r; }")]),
        ([], [*FEE, *above("short fee_of(int n, int r) { return n * r; }")]),
        ([], [("total = total - 5", "cut(total)"), *above("void cut(int total) { total = total - 5; }")]),
        ([], [("char *code", "const char *code")]),
        ([], [("int net", "long net")]),
    ]  # fmt: skip
    found = judged(project, "a.cpp", edits)
    assert [edit for edit, each in zip(edits, found, strict=True) if each and each[0] in HARMLESS] == []


def test_a_key_is_additive_only_where_no_use_sees_it(project):
    table = 'const std::map<std::string, int> RATES = {{"a", 1}};\nint rate() { return USE; }\n'
    olds = [table.replace("USE", use) for use in ('RATES.at("a")', "RATES.size()", 'RATES.count("b")')]
    found = effects(project, "a.cpp", [(old, old.replace("1}}", '1}, {"b", 2}}')) for old in olds], "RATES")
    assert [each[0] for each in found] == ["additive", "behaviour", "behaviour"]


@pytest.mark.parametrize(
    ("source", "does_more"),
    [
        ("void log_it(int n) { Event e = { .level = n, .at = 0 }; e.n = 1; char *p = 0; put(e); }", False),
        ("void log_it(int n) { stats.errors++; }", True),
        ("void log_it(int n) { if (n) ++errors; }", True),
        ("void log_it(int n) { if (n) put(n); else failed = 1; }", True),
        ('void log_it(int n) { puts("exit(1)"); }', False),
        ("void log_it(int n) { throw Full(); }", True),
    ],
)
def test_a_logger_of_the_repository_is_read(source, does_more):
    assert EFFECTS.is_more_than_a_logger(source, False) is does_more
