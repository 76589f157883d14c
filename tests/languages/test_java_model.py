"""What the model keeps of Java source: null, literals, annotations, usage and outside names."""

import pytest

from gate.facts import exprs as x
from gate.facts import file as f
from gate.resolve.link import link
from gate.resolve.values import Site
from tests.resolve.world import World, show

SHOP = """import java.util.Map; import org.slf4j.Logger; import static org.junit.Assert.assertEquals;
class Cart { int total; @Nullable Cart next; }
class Shop {
  static final String BASE = "/api", CARTS = BASE + "/carts";
  @Nullable Cart last; Logger log; int[] sizes() {} boolean ok() {} int count() {}
  @Nullable Cart find() {} Cart make() {}
  void put(@Nullable Object it) {} void put(Cart it) {} void put(int it) {}
  Object run(@Nullable Cart cart) { %s }
}"""


def shop(body):
    return World({"Shop.java": SHOP % body})


def ref_named(world, name):
    return [ref for ref in world.facts["Shop.java"].refs if x.last_name(ref.expr) == name][-1]


def value_of(world, expr, scope):
    return world.resolver.value(expr, Site("Shop.java", scope))


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("null", "null"),
        ("find()", "Cart | null"),
        ("cart", "Cart | null"),
        ("make().next", "Cart | null"),
        ("ok() ? make() : null", "Cart | null"),
        ("cart != null ? cart : make()", "Cart"),
        ('"a"', '"a"'),
        ('"a\\n"', "String"),
        ('CARTS + "/1"', '"/api/carts/1"'),
        ('"n" + count()', "String"),
        ("count() * 2.0", "outside double"),
        ('Map.of("id", make())', "{id: Cart}"),
        ('Map.of("id", make(), log.getName(), make())', "{id: Cart, ...}"),
    ],
)
def test_values(source, value):
    world = shop(f"take({source});")
    ref = ref_named(world, "take")
    assert show(value_of(world, ref.expr.args[0], ref.scope)) == value


@pytest.mark.parametrize(
    ("body", "is_null"),
    [
        ("use(cart.total);", True),
        ("Cart c = find(); use(c.total);", True),
        ("Cart c = make(); use(c.total);", False),
        ("@Nullable Cart c = make(); use(c.total);", False),
        ("if (cart != null) use(cart.total);", False),
        ("if (cart != null) {} use(cart.total);", True),
        ("if (cart == null) use(cart.total);", True),
        ("if (null == cart) {} else use(cart.total);", False),
        ("if (ok()) return 1; else if (cart == null) return 2; use(cart.total);", False),
        ("if (cart == null || ok()) { throw new Error(); } use(cart.total);", False),
        ("if (cart == null && ok()) return 1; use(cart.total);", True),
        ("if (!(cart instanceof Cart)) return 1; use(cart.total);", False),
        ("use(cart != null && cart.total > 0);", False),
        ("use(cart != null || cart.total > 0);", True),
        ("if (cart == null) cart = make(); use(cart.total);", False),
        ("if (ok()) cart = make(); else cart = make(); use(cart.total);", False),
        ("for (Cart c = find(); c != null; c = c.next) use(c.total);", False),
        ("while ((cart = find()) != null) use(cart.total);", False),
        ("for (int n : sizes()) { if (cart == null) continue; } use(cart.total);", True),
        ("assert cart != null; use(cart.total);", False),
        ("java.util.Objects.requireNonNull(cart); use(cart.total);", False),
        ("use(last.total);", True),
        ("if (this.last != null) use(last.total);", False),
        ("if (last == null) last = make(); use(this.last.total);", False),
        ("if (last == null) return 1; last = null; use(last.total);", True),
        ("if (find() != null) use(find().total);", False),
    ],
)
def test_null_is_there_until_a_test_takes_it_away(body, is_null):
    world = shop(body)
    ref = ref_named(world, "total")
    assert show(value_of(world, ref.expr.base, ref.scope)) == ("Cart | null" if is_null else "Cart")


@pytest.mark.parametrize(
    ("body", "name", "usage"),
    [
        ("ok();", "ok", f.DROPPED),
        ("if (ok()) {}", "ok", f.TESTED),
        ("return !ok();", "ok", f.TESTED),
        ("use(true && ok());", "ok", f.TESTED),
        ("use(count() == 1);", "count", f.COMPARED),
        ("use(1 + count());", "count", f.COMPUTED),
        ("use(sizes()[0]);", "sizes", f.INDEXED),
        ("for (int n : sizes()) {}", "sizes", f.UNPACKED),
        ("Cart c = make(); return c;", "make", f.RETURNED),
        ("last = make();", "make", f.PASSED_ON),
    ],
)
def test_usage(body, name, usage):
    assert ref_named(shop(body), name).usage == usage


def test_null_chooses_the_most_specific_overload_whatever_is_nullable():
    assert shop("«put»(null); «put»(cart);").targets() == ["Shop.java::Shop.put(Cart)"] * 2


def test_annotations_resolve_and_keep_their_arguments():
    world = World(
        {"Shop.java": 'import web.*; import web.Get; class Shop { @Get(path = {"/a"}) @Override void f() {} }'}
    )
    (decl,) = [each for each in world.facts["Shop.java"].decls if each.name == "f"]
    route, override = decl.decorators
    shown = [show(value_of(world, each, decl.scope)) for each in (route.callee, *route.args, override)]
    assert (shown, route.keywords) == (["outside web.Get", '("/a")', "outside java.lang.Override"], ("path",))


def test_outside_names_are_whole():
    world = shop('log.info("a");\nRuntime.getRuntime();\nassertEquals(1, 2);')
    links = link(world.resolver, "Shop.java", world.facts["Shop.java"])
    assert {each.name for each in links.outside if each.kind == f.CALLS} == {
        "org.slf4j.Logger.info",
        "java.lang.Runtime.getRuntime",
        "org.junit.Assert.assertEquals",
    }
