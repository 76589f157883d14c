- name: csharp/property-now-generated
  why: An attribute in a partial class may make a source generator write the member.
  base:
    Model.cs: "partial class Model { public string Name { get; set; } }"
    Use.cs: "class Use { string Run(Model model) => model.Name; }"
  head:
    Model.cs: "partial class Model { [ObservableProperty] string _name; }"
  changes: {Model.cs::Model.Name: removed}
  reaches: {Use.cs::Use.Run: 1}
  broken: {}

- name: csharp/real-break-beside-generated-code
  why: The schema supplies Order, and not Invoice.
  base:
    App/App.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <Protobuf Include="../protos/shop.proto" />
        </ItemGroup>
      </Project>
    App/Wire.cs: |
      namespace Shop.V1;
      public class Order { }
      public class Invoice { }
    App/Keep.cs: |
      namespace Shop.V1;
      class Keep { }
    App/Use.cs: |
      using Shop.V1;
      class User
      {
          Order order;
          Invoice invoice;
      }
  head:
    App/Wire.cs: null
    protos/shop.proto: |
      syntax = "proto3";
      package shop.v1;
      message Order { }
  broken:
    App/Use.cs:5: missing-name

- name: csharp/component-outlives-its-code-behind
  why: A component whose code-behind was folded into its markup is still a type in its namespace.
  base:
    Kiosk/Kiosk.csproj: |
      <Project Sdk="Microsoft.NET.Sdk.Razor" />
    Kiosk/Widgets/Clock.razor: |
      <p>@Hour</p>
    Kiosk/Widgets/Clock.razor.cs: |
      namespace Kiosk.Widgets;

      public partial class Clock
      {
          public int Hour { get; set; }
      }
    Kiosk/Registry.cs: |
      using Kiosk.Widgets;

      namespace Kiosk;

      public static class Registry
      {
          public static System.Type First() => typeof(Clock);
      }
  head:
    Kiosk/Widgets/Clock.razor.cs: null
    Kiosk/Widgets/Clock.razor: |
      <p>@Hour</p>

      @code {
          public int Hour { get; set; }
      }
  broken: {}
