- name: csharp/member-gone-under-markup
  why: A page's markup calls a method that its injected service lost.
  base:
    Web/Web.csproj: |
      <Project Sdk="Microsoft.NET.Sdk.Web" />
    Web/Services/Basket.cs: |
      namespace Web.Services;

      public class Basket
      {
          public int Count => 1;
          public decimal Total() => 0m;
      }
    Web/Components/Summary.razor: |
      @using Web.Services
      @inject Basket Basket

      <p>@Basket.Total()</p>
  head:
    Web/Services/Basket.cs: |
      namespace Web.Services;

      public class Basket
      {
          public int Count => 1;
      }
  changes:
    Web/Services/Basket.cs::Basket.Total: removed
  broken: {}
  suspect:
    Web/Components/Summary.razor:4: missing-member

- name: csharp/razor-through-imports-models-and-code-behind
  why: A stale use in a block of code is broken. One in markup is a suspect, and so is a parameter of a component.
  base:
    Web/Web.csproj: <Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><RootNamespace>Shop</RootNamespace></PropertyGroup></Project>
    Web/Line.cs: "namespace Shop.Model;\npublic class Line { public int Id; public int Price; }\n"
    Web/_Imports.razor: "@using Shop.Model\n@using Shop.Parts\n"
    Web/Parts/Row.razor: "<p>@Count</p>\n@code { [Parameter] public int Count { get; set; } }\n"
    Web/Parts/Dial.razor: "<p @onclick=\"Spin\">write to dial@example.org @@Spin</p>\n"
    Web/Parts/Dial.razor.cs: |
      namespace Shop.Parts;
      public partial class Dial { [Parameter] public int Angle { get; set; } private void Spin() {} }
    Web/Pages/Cart.razor: |
      @page "/cart"
      @foreach (var line in lines)
      {
          <Row Count="line.Id" class="wide" />
          if (line.Id > 1) { <text>It's @line.Price.</text> }
      }
      <Dial @bind-Angle="angle" />
      @* @lines[0].Price *@
      @code {
          List<Line> lines = new();
          int angle;
          int First() => lines[0].Price;
      }
    Web/Pages/Edit.cshtml: |
      @model Shop.Model.Line
      <input asp-for="Price" />
  head:
    Web/Line.cs: "namespace Shop.Model;\npublic class Line { public int Id; }\n"
    Web/Parts/Row.razor: "<p>@Amount</p>\n@code { [Parameter] public int Amount { get; set; } }\n"
    Web/Parts/Dial.razor.cs: |
      namespace Shop.Parts;
      public partial class Dial { [Parameter] public int Degrees { get; set; } }
  broken:
    Web/Pages/Cart.razor:12: missing-member
  suspect:
    Web/Pages/Cart.razor:4: missing-member
    Web/Pages/Cart.razor:5: missing-member
    Web/Pages/Cart.razor:7: missing-member
    Web/Pages/Edit.cshtml:2: missing-member
    Web/Parts/Dial.razor:1: missing-name

- name: csharp/razor-component-deleted
  why: Its tag and its class name nothing now, unless a package has a component of that name.
  base:
    Web/Web.csproj: <Project Sdk="Microsoft.NET.Sdk.Web" />
    Web/Parts/Clock.razor: <p>Now</p>
    Web/Parts/Size.cs: "namespace Web.Parts;\nenum Size { Small }\n"
    Web/Views/Shared/_Row.cshtml: <p>Row</p>
    Web/Views/Cart/Index.cshtml: "<partial name=\"_Row\" />\n@await Html.PartialAsync(\"_Row\")\n<partial name=\"_OfAPackage\" />\n"
    Web/Parts/Home.razor: <Clock />
    Web/Registry.cs: "using Web.Parts;\nclass Registry { object First() => typeof(Clock); }\n"
  head:
    Web/Parts/Clock.razor: null
    Web/Views/Shared/_Row.cshtml: null
  broken: {}
  suspect:
    Web/Registry.cs:2: missing-template
    Web/Parts/Home.razor:1: missing-template
    Web/Views/Cart/Index.cshtml:1: missing-template
    Web/Views/Cart/Index.cshtml:2: missing-template

- name: csharp/razor-edits-that-count
  why: Text counts, in a member's own markup too. Comments and indentation do not, and an open block is a gap.
  base:
    Text.razor: <p>Save</p>
    Inner.razor: "@code {\n  RenderFragment Hint => @<p>Save</p>;\n}\n"
    Same.razor: "<p>\n@Count\n</p>\n@code {\n  int Count;\n}\n"
    Torn.cshtml: "@if (ok) { <p>a</p> }\n"
  head:
    Text.razor: <p>Send</p>
    Inner.razor: "@code {\n  RenderFragment Hint => @<p>Send</p>;\n}\n"
    Same.razor: "<p>@* why *@\n  @Count\n</p>\n@code {\n  int  Count; // why\n}\n"
    Torn.cshtml: "@if (ok) { <p>a</p>\n"
  changes: {Text.razor: body, Inner.razor::Hint: body, Torn.cshtml: body}
  broken: {}
  gaps: [Torn.cshtml]
