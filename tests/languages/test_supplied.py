"""What excuses a missing Java or C# name. Each row has a name that the files supply, and one that they do not."""

import pytest

from gate.languages import language_of
from gate.languages.generated import Missing


class Files:
    def __init__(self, texts, ignored=()):
        self.memo = {}
        self.paths, self._ignored = texts, set(ignored)

    def text(self, path):
        return self.paths.get(path, "")

    def ignored(self, paths):
        return self._ignored & set(paths)


PROTO = 'syntax = "proto3"; package shop; message Order { int32 user_id = 1; message Line {} } service Till {}'
GRADLE = {"build.gradle": "plugins { id 'org.openapi.generator' }\ninputSpec = 'api.yaml'\nmodelPackage = 'shop'"}


@pytest.mark.parametrize(
    ("files", "supplied", "lacking"),
    [
        ({"a.scala": "package shop\n// class Old\nclass Cart { class Line }"}, "Cart", "Line"),
        ({"a.scala": "package shop\ncase class Order(n: Int)\ntrait Rule"}, "Rule", "Cart"),
        ({"Deploy.groovy": "package shop\nprintln 1"}, "Deploy", "Cart"),
        ({"order.proto": PROTO}, "OrderOuterClass", "Order"),
        ({"a.proto": PROTO + " option java_multiple_files = true;"}, "OrderOrBuilder", "Line"),
        ({"a.proto": PROTO + ' option java_outer_classname = "Wire";'}, "TillGrpc", "A"),
        (
            {
                "a.avsc": '{"type": "record", "name": "shop.A", "fields": ['
                '{"name": "B", "type": {"type": "enum", "name": "C"}}]}'
            },
            "C",
            "B",
        ),
        ({"a.avdl": '@namespace("shop") protocol P { record Order { int n; } }'}, "Order", "Cart"),
        ({"a.thrift": "namespace java shop\nstruct Order { 1: Cart cart }"}, "Order", "Cart"),
        ({"Query.g4": "grammar Query;"}, "QueryBaseVisitor", "QueryCache"),
        ({"pom.xml": "jaxb2-maven-plugin", "a.xsd": '<xs:complexType name="order"/>'}, "Order", "Cart"),
        ({**GRADLE, "api.yaml": "schemas:\n  Order: {}", "other.yaml": "Cart: {}"}, "Order", "Cart"),
        ({"build.gradle": "id 'com.android.library'\nnamespace 'shop'"}, "BuildConfig", "Config"),
        ({"Cart.java": "package shop; @AutoValue abstract class Cart {}"}, "AutoValue_Cart", "CartImpl"),
        (
            {
                "M.java": "package shop; import org.mapstruct.Mapper; @Mapper interface M {}",
                "N.java": "package shop; @Mapper interface N {}",
            },
            "MImpl",
            "NImpl",
        ),
    ],
)
def test_java(files, supplied, lacking):
    tree = Files({**files, "Use.java": "package shop;", "Far.java": "package far;"})

    def excused(name):
        return [
            language_of("java").is_generated(missing, tree)
            for missing in (
                Missing(name, "Use.java", False, "", (), None),
                Missing(name, "Far.java", False, "shop", (), None),
                Missing(f"shop.{name}", "Far.java", True, "", (), None),
            )
        ]

    assert excused(supplied) == [True] * 3
    assert excused(lacking) == [False] * 3


def project(*items):
    return {"Shop/Shop.csproj": f"<Project><ItemGroup>{''.join(items)}</ItemGroup></Project>"}


GENERATOR = '<ProjectReference Include="../Gen/Gen.csproj" OutputItemType="Analyzer" ReferenceOutputAssembly="false" />'


@pytest.mark.parametrize(
    ("files", "supplied", "lacking"),
    [
        ({"Shop/Clock.razor": "", "Shop/Parts/Dial.razor": ""}, "Clock", "Dial"),
        ({"Shop/Parts/Clock.razor": "@namespace Shop", "Other/Dial.razor": "@namespace Shop"}, "Clock", "Dial"),
        ({"Shop/Parts/_Imports.razor": "@namespace Shop", "Shop/Parts/Clock.razor": ""}, "Clock", "Parts"),
        ({"Shop/Pages/Index.cshtml": "@page"}, "Pages", "Index"),
        ({"Shop/a.xaml": '<Window x:Class="Shop.Main" />'}, "Main", "Window"),
        ({**project('<Protobuf Include="../*.proto" />'), "a.proto": PROTO}, "Till", "Line"),
        ({"Shop/a.proto": PROTO, "b.proto": "package shop; message Cart {}"}, "Order", "Cart"),
        (
            {
                **project('<EmbeddedResource Update="Texts.resx" StronglyTypedLanguage="CSharp" />'),
                "Shop/Texts.resx": "",
            },
            "Texts",
            "Words",
        ),
        (
            {"Shop/a.tt": "namespace Shop { class Made {} }", "Shop/b.tt": "class Kept {}", "Shop/b.cs": ""},
            "Made",
            "Kept",
        ),
        (
            {
                **project(GENERATOR),
                "Gen/Gen.csproj": "<Project />",
                "Gen/G.cs": 'class Writer { string s = "class Made {}"; }',
            },
            "Made",
            "Writer",
        ),
        ({**project('<OpenApiReference Include="api.json" ClassName="Client" />')}, "Client", "Server"),
        (
            {
                **project('<ProjectReference Include="../F/F.fsproj" />'),
                "F/F.fsproj": "<Project />",
                "F/a.fs": "namespace Shop\ntype Price = int",
                "G/a.fs": "namespace Shop\ntype Tax = int",
            },
            "Price",
            "Tax",
        ),
    ],
)
def test_csharp(files, supplied, lacking):
    tree = Files({**project(), **files, "Shop/Use.cs": "namespace Shop;"})
    excused = [
        language_of("csharp").is_generated(Missing(name, "Shop/Use.cs", False, "", (), None), tree)
        for name in (supplied, lacking)
    ]
    assert excused == [True, False]


@pytest.mark.parametrize(
    ("files", "supplied"),
    [
        ({"Shop/Order.razor": "<p>@Total</p>\n@code { int UserId; }"}, "UserId"),
        ({"Shop/a.xaml": '<Window x:Class="Shop.Order"><Box x:Name="UserId" /></Window>'}, "UserId"),
        ({"Shop/a.proto": PROTO}, "UserId"),
    ],
)
def test_members_of_a_partial_class(files, supplied):
    tree = Files({**project(), **files})
    excused = [
        language_of("csharp").is_generated(Missing(name, "Shop/Use.cs", False, "Shop/Part.cs::Order", (), None), tree)
        for name in (supplied, "Total")
    ]
    assert excused == [True, False]


@pytest.mark.parametrize("family", ["java", "csharp"])
def test_a_file_that_git_now_ignores(family):
    missing = Missing("Version", "Use", False, "", (), "made/Version::Version")
    assert language_of(family).is_generated(missing, Files({}, ignored=["made/Version"]))
    assert not language_of(family).is_generated(missing, Files({}))
