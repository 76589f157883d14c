"""What the model keeps of C# source: null, literals, attributes, defaults, usage and outside names."""

import pytest

from gate.facts import exprs as x
from gate.facts import file as f
from gate.resolve.values import Site
from tests.resolve.world import World, show

SHOP = """using Json = Newtonsoft.Json.JsonConvert;
class Cart { public int Total; public Cart? Next; public Cart Self() => this; }
class RouteAttribute : Attribute { public RouteAttribute(string path) {} public int Order; }
class Shop {
  const string Base = "/api";
  Cart? last; int? size; TimeSpan? wait;
  Cart? Find() {} Cart Make() {} bool Ok() {} int Count() {} Task<bool> Check() {} (int, int) Pair() {} int[] All() {}
  bool TryFind(out Cart? found) {}
  void Put(object? it) {} void Put(Cart it) {} void Put(int it) {}
  [Route(Base + "/carts", Order = 1)]
  async Task<object> Run(Cart? cart, string sort = "asc", Cart other = null) { %s }
}"""


def shop(body):
    return World({"Shop.cs": SHOP % body})


def ref_named(world, name):
    return [ref for ref in world.facts["Shop.cs"].refs if x.last_name(ref.expr) == name][-1]


def shown(world, expr, scope):
    return show(world.resolver.value(expr, Site("Shop.cs", scope)))


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("null", "null"),
        ("null!", "never"),
        ("Find()", "Cart | null"),
        ("other", "Cart | null"),
        ("Find()!", "Cart"),
        ("Find() ?? Make()", "Cart"),
        ("cart?.Self().Self()", "Cart | null"),
        ("cart?.Next ?? Make()", "Cart"),
        ("cart?.Total", "Nullable[Int32]"),
        ("size", "Nullable[Int32]"),
        ("this as Shop", "Shop | null"),
        ('@"a\\b"', '"a\\b"'),
        ('"a\\n"', "String"),
        ('$"{Base}/carts"', '"/api/carts"'),
        ('$"{Base}/{Count()}"', "String"),
        ("nameof(cart.Total)", '"Total"'),
        ('new Dictionary<string, Cart> { ["a"] = Make() }', "{a: Cart}"),
        ('new Dictionary<string, Cart> { { "a", Make() }, { sort, Make() } }', "{a: Cart, ...}"),
        ("new { Id = 1 }", "{Id: Int32}"),
        ("Json.SerializeObject", "outside Newtonsoft.Json.JsonConvert.SerializeObject"),
    ],
)
def test_values(source, value):
    world = shop(f"Take({source});")
    ref = ref_named(world, "Take")
    assert shown(world, ref.expr.args[0], ref.scope) == value


@pytest.mark.parametrize(
    ("body", "is_null"),
    [
        ("Use(cart.Total);", True),
        ("Use(cart?.Total);", False),
        ("Use(cart?.Self().Total);", False),
        ("Use(cart?.Next.Total);", True),
        ("Use(cart?.Next?.Self().Total);", False),
        ("Use(cart?.Next!.Total);", False),
        ("var c = cart?.Self(); Use(c.Total);", True),
        ("Cart? c = Make(); Use(c.Total);", False),
        ("Cart? c = Find(); Use(c.Total);", True),
        ("if (cart is null) return 1; Use(cart.Total);", False),
        ("if (cart is not null) Use(cart.Total);", False),
        ("if (cart is not null) {} else Use(cart.Total);", True),
        ("if (cart is null) {} else if (Ok()) Use(cart.Total);", False),
        ("if (cart is { Next: null }) Use(cart.Total);", False),
        ("if (cart is not Cart) return 1; Use(cart.Total);", False),
        ("if (cart is var any) Use(cart.Total);", True),
        ("if (cart?.Next != null) Use(cart.Next.Total);", False),
        ("Use(cart == null ? 0 : cart.Total);", False),
        ("cart ??= new(); Use(cart.Total);", False),
        ("_ = cart ?? throw new Exception(); Use(cart.Total);", False),
        ("ArgumentNullException.ThrowIfNull(cart); Use(cart.Total);", False),
        ("Debug.Assert(last != null); Use(last.Total);", False),
        ("if (last == null) last = new(); Use(last.Total);", False),
        ("for (var c = Find(); c != null; c = c.Next) Use(c.Total);", False),
        ("if (TryFind(out var c)) Use(c.Total);", False),
    ],
)
def test_null_is_there_until_a_test_takes_it_away(body, is_null):
    world = shop(body)
    ref = ref_named(world, "Total")
    assert shown(world, ref.expr.base, ref.scope) == ("Cart | null" if is_null else "Cart")


@pytest.mark.parametrize(
    ("body", "name", "usage"),
    [
        ("Check();", "Check", f.DROPPED),
        ("_ = Check();", "Check", f.PASSED_ON),
        ("if (await Check()) {}", "Check", f.AWAITED),
        ("var task = Check(); await task;", "Check", f.AWAITED),
        ("cart?.Self();", "Self", f.DROPPED),
        ("while (!Ok()) {}", "Ok", f.TESTED),
        ("Use(Count() > 1);", "Count", f.COMPARED),
        ('Use($"{Count()} carts");', "Count", f.COMPUTED),
        ("var (a, b) = Pair();", "Pair", f.UNPACKED),
        ("Use(All()[0]);", "All", f.INDEXED),
        ("return Make();", "Make", f.RETURNED),
    ],
)
def test_usage(body, name, usage):
    assert ref_named(shop(body), name).usage == usage


def test_null_chooses_the_most_specific_overload_whatever_is_nullable():
    assert shop("«Put»(null); «Put»(null!); «Put»(cart);").targets() == ["Shop.cs::Shop.Put(Cart)"] * 3


def test_attributes_and_defaults():
    world = shop("")
    (decl,) = [each for each in world.facts["Shop.cs"].decls if each.name == "Run"]
    (route,) = decl.decorators
    parts = [shown(world, each, decl.scope) for each in (route.callee, *route.args)]
    assert (parts, route.keywords) == (["type[RouteAttribute]", '"/api/carts"', "Int32"], ("Order",))
    assert [each.default and shown(world, each.default, decl.scope) for each in decl.params] == [None, '"asc"', "null"]
