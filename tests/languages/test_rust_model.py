"""What the facts of Rust keep: strings, keys, attributes, how a result is used, and outside names."""

import pytest

from gate.facts import exprs as x
from gate.facts.file import AWAITED, CALLS, COMPARED, COMPUTED, DROPPED, INDEXED, PASSED_ON, RETURNED, TESTED, UNPACKED
from gate.resolve.link import link
from gate.resolve.values import Site
from tests.resolve.world import World, show

PATH = "src/lib.rs"
DECLARED = 'struct Size { unit: &str, width: u8 }\nconst ROOT: &str = "/v1";\nstatic mut HOST: &str = "local";\n'


def _world(body):
    return World({PATH: f"{DECLARED}fn run(id: &str, up: bool, size: Size) {{ {body} }}\n"})


def _call(world, name):
    (ref,) = [ref for ref in world.facts[PATH].refs if ref.kind == CALLS and x.last_name(ref.expr) == name]
    return ref


def _shown(world, expr, scope):
    """A call or a concatenation is shown by its parts."""
    if type(expr) is x.Concat:
        return " + ".join(_shown(world, part, scope) for part in expr.parts)
    if type(expr) is x.Call:
        labels = [""] * (len(expr.args) - len(expr.keywords)) + [f"{name}=" for name in expr.keywords]
        args = [label + _shown(world, arg, scope) for label, arg in zip(labels, expr.args, strict=True)]
        return f"{_shown(world, expr.callee, scope)}({', '.join(args)})"
    return show(world.resolver.value(expr, Site(PATH, scope))).removeprefix("outside ")


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ('see("a")', '"a"'),
        (r'see(r#"a\b"#)', r'"a\b"'),
        (r'see("a\n")', "str"),
        ("see(ROOT)", '"/v1"'),
        ("see(HOST)", "str"),
        ("see(&ROOT[1..])", "str"),
        ('let order: &str = "asc"; see(order)', '"asc"'),
        ('let mut order = "asc"; order = id; see(order)', "str"),
        ("let mut path = ROOT; see(path)", "str"),
        ('see(if up { "asc" } else { "desc" })', '"asc" | "desc"'),
        ('see(if up { "asc" } else { id })', "str"),
        ("see(if up { ROOT } else { unknown!() })", "str"),
        ('see(["a", "b"])', "slice[str]"),
        ('see(concat!("a", "b"))', '"a" + "b"'),
        ('see(format!("{ROOT}/boats/{}", id))', '"/v1" + "/boats/" + str'),
        ('see(format!("{{{1}{0:?}", "a", "b"))', '"{" + "b" + ?'),
        ('see(format!("/{ROOT}", ROOT = id))', '"/" + ?'),
        ('see(Size { unit: "cm", width: 1 })', '{unit: "cm", width: outside {number}}'),
        ('see(Size { unit: "cm", ..size })', '{unit: "cm", ...}'),
        ("see(None)", "Option[T]"),
    ],
)
def test_values(body, shown):
    world = _world(body)
    ref = _call(world, "see")
    assert _shown(world, ref.expr.args[0], ref.scope) == shown


def test_a_literal_key_is_the_argument_of_index():
    world = _world('size["unit"];')
    ref = _call(world, "index")
    assert _shown(world, ref.expr.args[0], ref.scope) == '"unit"'


@pytest.mark.parametrize(
    ("body", "usage"),
    [
        ("f();", DROPPED),
        ("let _ = f();", PASSED_ON),
        ("f()?;", UNPACKED),
        ("g(f());", PASSED_ON),
        ("f().await;", AWAITED),
        ("if f().await {}", AWAITED),
        ("let ok = f(); while !ok {}", TESTED),
        ("if up && f() {}", TESTED),
        ("assert!(f());", TESTED),
        ("if 1 == f() {}", COMPARED),
        ("g(f() + 1);", COMPUTED),
        ("let (a, b) = f();", UNPACKED),
        ("if let Some(a) = f() {}", UNPACKED),
        ("for a in f() {}", UNPACKED),
        ("g(f()[0]);", INDEXED),
        ("return f();", RETURNED),
        ("if up { f() } else { g() }", RETURNED),
    ],
)
def test_usage(body, usage):
    assert _call(_world(body), "f").usage == usage


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ('#[inline] #[doc = "a"] #[tokio::main] fn it() {}', ["inline", "tokio.main"]),
        ('use web::get as on; #[on("/a", wrap = "B",)] fn it() {}', ['web.get("/a", wrap="B")']),
        ("#[derive(Clone, serde::Serialize)] enum it {}", ["derive(Clone, serde.Serialize)"]),
        ('struct S { #[cfg(all(os = "a"))] it: u8 }', ['cfg(all(os="a"))']),
        ('enum E { #[deprecated = "old"] it }', ['deprecated("old")']),
        ("trait T { #[must_use] fn it(); }", ["must_use"]),
    ],
)
def test_attributes_are_decorators(source, shown):
    world = World({PATH: source})
    (decl,) = [each for each in world.facts[PATH].decls if each.name == "it" and each.kind != "marker"]
    assert [_shown(world, each, decl.scope) for each in decl.decorators] == shown


def test_outside_names():
    manifest = '[package]\nname = "a"\nedition = "2021"\n[dependencies]\njson = { package = "serde-json" }\nlog = "1"\n'
    source = """mod web { pub use reqwest::Client as Agent; }
use log::info;
fn f(agent: web::Agent) { json::from_str(""); agent.get(""); info!(""); std::fs::read(""); }
"""
    world = World({"Cargo.toml": manifest, PATH: source})
    called = [each.name for each in link(world.resolver, PATH, world.facts[PATH]).outside if each.kind == CALLS]
    assert sorted(called) == ["log.info", "reqwest.Client.get", "serde_json.from_str", "std.fs.read"]
